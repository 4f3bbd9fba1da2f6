"""WordNet as a corpus, with an article for each synset."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from spacy_msa.corpora.article import Article

Synset = Any  # NLTK's, which is needed only when the package is built.

_RELATIONS = [
    "hypernyms",
    "instance_hypernyms",
    "similar_tos",
    "attributes",
    "verb_groups",
    "also_sees",
    "entailments",
    "causes",
    "topic_domains",
    "part_holonyms",
    "member_holonyms",
    "substance_holonyms",
    "part_meronyms",
    "substance_meronyms",
    "hyponyms",
    "member_meronyms",
    "instance_hyponyms",
]
_WORD_RELATIONS = ("derivationally_related_forms", "pertainyms")


def articles(wordnet: Any) -> Iterator[Article]:
    """A synset's text is its own words and gloss and its neighbours'; "See also" is the latter."""
    synsets = list(wordnet.all_synsets())
    titles = _titles(synsets)
    for synset in synsets:
        neighbours = _neighbours(synset)
        text = [_words(synset)] * 3 + [synset.definition()] * 2 + synset.examples()
        for neighbour in neighbours[:12]:
            text += [_words(neighbour), neighbour.definition()]
        related = tuple(titles[neighbour] for neighbour in neighbours)
        yield Article(titles[synset], "\n".join(text), related[:12], related)


def _neighbours(synset: Synset) -> list[Synset]:
    groups = [getattr(synset, relation)() for relation in _RELATIONS]
    for relation in _WORD_RELATIONS:
        words = [word for lemma in synset.lemmas() for word in getattr(lemma, relation)()]
        groups.insert(2, [word.synset() for word in words])
    # NLTK gives each group in the order of a set.
    return list(dict.fromkeys(other for group in groups for other in sorted(group)))


def _words(synset: Synset) -> str:
    return " ".join(synset.lemma_names()).replace("_", " ")


def _name(synset: Synset) -> str:
    return synset.lemma_names()[0].replace("_", " ")


def _titles(synsets: list[Synset]) -> dict[Synset, str]:
    """Unique titles in Wikipedia's manner: "bank (slope)"."""
    names = Counter(map(_name, synsets))
    taken: Counter[str] = Counter()
    titles = {}
    for synset in synsets:
        title = _name(synset)
        if names[title] > 1:
            hints = [*sorted(synset.hypernyms() + synset.instance_hypernyms())]
            title += f" ({_name(hints[0]) if hints else synset.pos()})"
        taken[title] += 1
        titles[synset] = title if taken[title] == 1 else f"{title[:-1]} {taken[title]})"
    return titles
