"""WordNet as a corpus, with an article for each synset."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from spacy_msa.corpora.article import Article

Synset = Any  # NLTK's, which is needed only when the package is built.

MAX_NEIGHBOURS = 12

# In the order in which neighbours are kept: broader, then beside, then narrower.
_RELATIONS = """
    hypernyms instance_hypernyms derivationally_related_forms pertainyms similar_tos attributes
    verb_groups also_sees entailments causes antonyms topic_domains part_holonyms member_holonyms
    substance_holonyms part_meronyms substance_meronyms hyponyms member_meronyms instance_hyponyms
""".split()  # noqa: SIM905
_BETWEEN_WORDS = {"derivationally_related_forms", "pertainyms", "antonyms"}
_KINDS = {"n": "noun", "v": "verb", "a": "adjective", "s": "adjective", "r": "adverb"}


def articles(wordnet: Any) -> Iterator[Article]:
    """A synset's text is its own words and gloss and its neighbours'; "See also" is the latter."""
    synsets = list(wordnet.all_synsets())
    titles = _titles(synsets)
    with wordnet.open("cntlist.rev") as lines:  # NLTK's `count` would search it for every word.
        tagged = {key: int(count) for key, _, count in map(str.split, lines.read().splitlines())}
    words = {synset: _uses(synset, tagged) for synset in synsets}
    uses: Counter[str] = Counter()
    for synset in synsets:
        uses.update(words[synset])
    for synset in synsets:
        text = [synset.definition()] * 3 + synset.examples() * 2
        for word, count in words[synset].items():
            # A word counts most in its usual sense, and least as a part of a phrase.
            text += [word] * (3 + round(6 * count / uses[word] / len(word.split()) ** 2))
        neighbours = _neighbours(synset)
        for neighbour in neighbours[:MAX_NEIGHBOURS]:
            text += [*neighbour.lemma_names(), neighbour.definition()]
        related = tuple(titles[neighbour] for neighbour in neighbours)
        yield Article(titles[synset], "\n".join(text), related[:MAX_NEIGHBOURS], related)


def _uses(synset: Synset, tagged: dict[str, int]) -> dict[str, int]:
    """How often each of its words has this sense in WordNet's tagged texts, plus one."""
    return {
        word.name().lower().replace("_", " "): tagged.get(word.key(), 0) + 1
        for word in synset.lemmas()
    }


def _neighbours(synset: Synset) -> list[Synset]:
    found = []
    for relation in _RELATIONS:
        if relation in _BETWEEN_WORDS:
            group = [to.synset() for word in synset.lemmas() for to in getattr(word, relation)()]
        else:
            group = getattr(synset, relation)()
        found += sorted(group)  # NLTK gives them in the order of a set.
    return list(dict.fromkeys(found))


def _name(synset: Synset) -> str:
    return synset.lemma_names()[0].replace("_", " ")


def _titles(synsets: list[Synset]) -> dict[Synset, str]:
    """Unique titles in Wikipedia's manner: "bank (slope)", "bank (slope 2)"."""
    names = Counter(map(_name, synsets))
    taken: Counter[str] = Counter()
    titles = {}
    for synset in synsets:
        title = _name(synset)
        if names[title] > 1:
            broader = sorted(synset.hypernyms() + synset.instance_hypernyms())
            title += f" ({_name(broader[0]) if broader else _KINDS[synset.pos()]})"
        taken[title] += 1
        titles[synset] = title if taken[title] == 1 else f"{title[:-1]} {taken[title]})"
    return titles
