"""The bundled concept space, with an article for each synset.

The weights and parameters here were chosen on MEN dev and STS-B dev.
"""

from collections import Counter
from itertools import chain
from pathlib import Path

import numpy as np
from nltk.corpus.reader.wordnet import Synset, WordNetCorpusReader

from spacy_msa.concepts.analyzer import WORD_KEYS, phrase_keys
from spacy_msa.concepts.catalogue import Entry
from spacy_msa.concepts.folder import NOTICE
from spacy_msa.concepts.parameters import Parameters
from spacy_msa.concepts.postings import as_postings
from spacy_msa.concepts.writer import ArrayWriter, drafting
from spacy_msa.garbage import collector_paused

from .princeton import licence, open_wordnet

PARAMETERS = Parameters(idf_power=1.5, max_expanded=40, weighting="inherit", damping=0.4)
MAX_NEIGHBOURS = 12
# Added to every length. Otherwise obscure synsets, having few neighbours, outrank the usual ones.
LENGTH_PADDING = 150

Keys = tuple[int, ...]

# In the order in which neighbours are kept: broader, then beside, then narrower.
_RELATIONS = """
    hypernyms instance_hypernyms derivationally_related_forms pertainyms similar_tos attributes
    verb_groups also_sees entailments causes antonyms topic_domains part_holonyms member_holonyms
    substance_holonyms part_meronyms substance_meronyms hyponyms member_meronyms instance_hyponyms
""".split()  # noqa: SIM905
_BETWEEN_WORDS = {"derivationally_related_forms", "pertainyms", "antonyms"}
_KINDS = {"n": "noun", "v": "verb", "a": "adjective", "s": "adjective", "r": "adverb"}


def compile_into(folder: Path) -> None:
    (folder / NOTICE).write_text(licence(), "ascii")
    # The collector would walk NLTK's millions of objects again and again.
    with collector_paused(), open_wordnet() as wordnet, drafting(folder) as draft:
        synsets = list(wordnet.all_synsets())
        titles = _titles(synsets)
        shares = _sense_shares(wordnet, synsets)
        glosses = {s: _keys(" ".join([*s.lemma_names(), s.definition()])) for s in synsets}
        index = ArrayWriter(draft, padding=LENGTH_PADDING)
        for number, synset in enumerate(synsets):
            neighbours = _neighbours(synset)
            counts = _own_terms(synset, shares[synset])
            for neighbour in neighbours[:MAX_NEIGHBOURS]:
                counts.update(glosses[neighbour])
            see_also = tuple(titles[neighbour] for neighbour in neighbours[:MAX_NEIGHBOURS])
            entry = Entry(titles[synset], links=len(neighbours), see_also=see_also)
            draft.catalogue.add_article(entry)
            index.add(number, entry, as_postings(counts, list(counts.values())))
        draft.parameters = PARAMETERS
        draft.finish(
            name="wordnet",
            corpus="WordNet 3.0",
            licence="WordNet 3.0 licence, Princeton University",
            **index.finish(),
        )


def _keys(text: str) -> Keys:
    return tuple(chain.from_iterable(map(WORD_KEYS["english"], text.split())))


def _own_terms(synset: Synset, shares: list[tuple[Keys, float]]) -> Counter[int]:
    """A synset's gloss and examples, and its words, each counting most in its usual sense."""
    counts = Counter(_keys(synset.definition()) * 3 + _keys(" ".join(synset.examples())) * 2)
    for word, (keys, share) in zip(synset.lemma_names(), shares, strict=True):
        is_phrase = "_" in word or "-" in word
        counts.update(keys * round(2 + (2 * share if is_phrase else 30 * share**0.75)))
        if len(keys) == 2:
            counts[phrase_keys(np.array(keys, np.uint64)).item()] = 3
    return counts


def _sense_shares(
    wordnet: WordNetCorpusReader, synsets: list[Synset]
) -> dict[Synset, list[tuple[Keys, float]]]:
    """Each word's terms, and the share of their uses in WordNet's tagged texts with this sense."""
    with wordnet.open("cntlist.rev") as file:  # NLTK's `count` would search it for every word.
        tagged = {key: int(count) for key, _, count in map(str.split, file.read().splitlines())}
    uses = {
        synset: [(_keys(word.name()), tagged.get(word.key(), 0) + 0.5) for word in synset.lemmas()]
        for synset in synsets
    }
    totals: dict[Keys, float] = {}
    for words in uses.values():
        for keys, count in words:
            totals[keys] = totals.get(keys, 0) + count
    return {s: [(keys, count / totals[keys]) for keys, count in words] for s, words in uses.items()}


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
