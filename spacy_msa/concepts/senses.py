"""The concepts of the bundled space: one sense for each thing that a post mentions."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from threading import RLock

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.kernels import helper, kernel
from spacy_msa.concepts.concept import Found
from spacy_msa.concepts.inventory import BYTE_SCALE, Inventory
from spacy_msa.concepts.lexicon import LOWER_CASE
from spacy_msa.concepts.mentions import mentions_in
from spacy_msa.concepts.priors import MOST_SENSES, NO_SENSE, Case, likely_senses
from spacy_msa.concepts.term_rows import TermRows
from spacy_msa.reading.batch import Reading
from spacy_msa.vectors.encoder import Embedder

CONTEXT_WEIGHT = 14.0  # What a cosine of 1 between a post and a gloss adds to a sense's log odds.
LEAST_USAGE = 0.14  # The cosine between a capitalised word and the gloss of a rare sense of it.
CAPITAL_SALIENCE = 0.65  # A capital within a sentence may mark a part of some name.
DIFFERENT_GLOSSES, ALIKE_GLOSSES = 0.2, 0.5  # Cosines. Senses as alike as that count as one.
# A factor on a concept's weight, which rises with the cosine of its word and gloss to the post.
UNRELATED_CENTRALITY, CENTRALITY_SLOPE = 0.12, 1.15
LEAST_TOP_WEIGHT = 0.18  # Of the strongest. A post with nothing above it has no concepts.
LEAST_SHARE = 0.42  # Of the strongest concept's weight.
LEAST_WEIGHT = 0.3  # Of any but the strongest.
POST_SCALE = 2**15 - 1  # Vectors are whole numbers, whose sums are the same in any order.
MOST_REMEMBERED = 400_000  # Pieces, words and phrases.

_LOCK = RLock()


def choose_senses(readings: Sequence[Reading], embedder: Embedder) -> list[list[Found]]:
    """Each post's concepts, strongest first. WordNet has none for a post that is not English."""
    posts = np.rint(embedder.vectors(readings) * POST_SCALE).astype(np.int16)
    with _remembered(embedder) as (rows, inventory):
        mentions = mentions_in(*rows.of(readings))
        senses = inventory.senses.rows
        likely, odds = likely_senses(mentions, inventory.entries.rows, senses)
        inventory.embed(senses["synset"][likely[likely != NO_SENSE]], embedder)
        vectors = posts, inventory.word_vectors.rows, inventory.gloss_vectors
        chosen, weights = best_senses(mentions, likely, odds, senses, vectors)
        kept = _strongest(mentions["post"], weights.round(4, weights))
        words = [inventory.words[entry] for entry in mentions["entry"][kept].tolist()]
        owners = mentions["post"][kept]
        return _distinct(len(readings), owners, words, senses.take(chosen[kept]), weights[kept])


@contextmanager
def _remembered(embedder: Embedder) -> Iterator[tuple[TermRows, Inventory]]:
    """What earlier batches looked up. It is dropped when it is full, or if this batch fails."""
    with _LOCK:
        shelf = _shelf(embedder.identity)
        if shelf:
            rows, inventory = shelf.pop()
        else:
            rows = TermRows(inventory := Inventory(embedder.dimensions))
        yield rows, inventory
        if rows.size <= MOST_REMEMBERED:
            shelf.append((rows, inventory))


@lru_cache(2)
def _shelf(encoder: str) -> list[tuple[TermRows, Inventory]]:
    return []


@kernel(allocates=True)
def best_senses(
    mentions: NDArray, likely: NDArray, odds: NDArray, senses: NDArray, vectors: tuple[NDArray, ...]
) -> tuple[NDArray, NDArray]:
    """Each mention's best sense given its post, and that sense's weight, which is 0 if none fits.

    `vectors` are those of the posts, of the entries' words and of the glosses.
    """
    posts, words, glosses = vectors
    chosen, weights = np.empty(len(mentions), np.int32), np.zeros(len(mentions))
    fits, chances = np.zeros(MOST_SENSES), np.zeros(MOST_SENSES)
    for row in range(len(mentions)):
        mention = mentions[row]
        post, word = posts[mention["post"]], words[mention["entry"]]
        best = count = 0
        while count < MOST_SENSES and likely[row, count] != NO_SENSE:
            sense = senses[likely[row, count]]
            fits[count] = _cosine(glosses[sense["synset"]], post)
            chances[count] = odds[row, count] * np.exp(CONTEXT_WEIGHT * fits[count])
            chances[count] *= _is_usual(sense, mention["case"], word, glosses[sense["synset"]])
            best = count if chances[count] > chances[best] else best
            count += 1
        chosen[row] = likely[row, best]
        if count and chances[best]:
            sense, agreeing, total = senses[chosen[row]], 0.0, 0.0
            for place in range(count):
                total += chances[place]
                agreeing += chances[place] * _agreement(senses[likely[row, place]], sense, glosses)
            closeness = (_cosine(word, post) + fits[best]) / 2
            centrality = min(UNRELATED_CENTRALITY + CENTRALITY_SLOPE * closeness, 1.0)
            weights[row] = sense["salience"] * centrality * agreeing / total
            if mention["case"] >= Case.CAPITAL.value and sense["spelling"] == LOWER_CASE:
                weights[row] *= CAPITAL_SALIENCE
    return chosen, weights


@helper
def _agreement(sense: np.void, chosen: np.void, glosses: NDArray) -> float:
    """From 0 to 1. Two senses of "food" leave less doubt than two of "pot" do."""
    if sense["concept"] == chosen["concept"]:
        return 1.0
    cosine = float(_dot(glosses[sense["synset"]], glosses[chosen["synset"]])) / BYTE_SCALE**2
    return min(max((cosine - DIFFERENT_GLOSSES) / (ALIKE_GLOSSES - DIFFERENT_GLOSSES), 0.0), 1.0)


@helper
def _is_usual(sense: np.void, case: int, word: NDArray, gloss: NDArray) -> bool:
    """A rare sense that is far from a word's usual meaning does not fit a name, like "ABC"."""
    if sense["is_attested"] or (case == Case.LOWER.value and sense["spelling"] == LOWER_CASE):
        return True
    return float(_dot(word, gloss)) >= LEAST_USAGE * BYTE_SCALE**2


@helper
def _cosine(text: NDArray, post: NDArray) -> float:
    return float(_dot(text, post)) / (BYTE_SCALE * POST_SCALE)


@helper
def _dot(a: NDArray, b: NDArray) -> np.int32:
    total = np.int32(0)
    for i in range(len(a)):
        total = np.int32(total + np.int32(a[i]) * b[i])
    return total


def _strongest(owners: NDArray[np.int32], weights: NDArray[np.float64]) -> NDArray[np.intp]:
    """The mentions that are strong enough to keep, by post and then by falling weight."""
    order = np.lexsort((-weights, owners))
    weights, tops = weights[order], owners.searchsorted(owners)
    least = np.maximum(LEAST_SHARE * weights[tops], LEAST_WEIGHT)
    least[tops] = LEAST_TOP_WEIGHT
    return order[weights > least]


def _distinct(
    posts: int, owners: NDArray, words: list[str], senses: NDArray, weights: NDArray
) -> list[list[Found]]:
    """A word gets one sense, and words with the same sense ground one concept together."""
    found: list[list[Found]] = [[] for _ in range(posts)]
    grounds: dict[int, list[str]] = {}
    last = -1
    columns = owners, weights, senses["concept"], senses["name"], senses["lemma"]
    lists = (column.tolist() for column in columns)
    for word, post, weight, concept, name, lemma in zip(words, *lists, strict=True):
        if post != last:
            grounds, last = {}, post
        known = grounds.get(name) or grounds.get(lemma)
        if known is None:
            known = [word]
            found[post].append((concept, weight, known, None))
        elif word not in known:
            known.append(word)
        grounds[name] = grounds[lemma] = known
    return found
