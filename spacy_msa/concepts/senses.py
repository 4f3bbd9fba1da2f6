"""The concepts of WordNet: one sense for each thing that a post mentions."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.kernels import helper, kernel
from spacy_msa.arrays.keys import Records
from spacy_msa.concepts.concept import Found
from spacy_msa.concepts.inventory import LOWER_CASE, load_inventory
from spacy_msa.concepts.mentions import mentions_in
from spacy_msa.concepts.names.finding import Names
from spacy_msa.concepts.priors import MOST_SENSES, NO_SENSE, Case, likely_senses
from spacy_msa.concepts.text_vectors import BYTE_SCALE, POST_SCALE, dot, scaled
from spacy_msa.reading.batch import Batch, Mask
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


def choose_senses(
    batch: Batch, embedder: Embedder, names: Names | None = None
) -> tuple[list[list[Found]], Records]:
    """Each post's concepts, strongest first, and the mentions that ground them.

    WordNet has none for a post that is not English, or for the words of its `names`.
    """
    inventory = load_inventory()
    entries, senses = inventory.entries, inventory.senses
    mentions = mentions_in(batch, entries)
    has_name = np.zeros(len(batch), bool)
    if names:
        in_name = names.terms()
        has_name[batch.owners[in_name]] = True
        mentions = mentions[~in_name[mentions["first"]] & ~in_name[mentions["last"]]]
    likely, odds = likely_senses(mentions, entries, senses)

    words = entries["text"][mentions["entry"]]
    texts = np.concatenate([words, senses["synset"][likely[likely != NO_SENSE]]])
    known = inventory.vectors(texts, embedder)
    posts = scaled(embedder.vectors(batch), POST_SCALE).astype(np.int16)
    chosen, weights = np.empty(len(words), np.int32), np.zeros(len(words))
    _choose(mentions, words, likely, odds, senses, posts, *known, chosen, weights)

    if names:  # "The Emirates" may be no name that we can tell, but it is no emirate either.
        is_common = senses["spelling"][chosen] == LOWER_CASE
        weights[is_common & names.doubtful[mentions["first"]]] = 0
    owners = mentions["post"]
    kept = _strongest(owners, weights.round(4, weights), has_name)
    spellings = inventory.decoded(words[kept].tolist())
    mentions = mentions.take(kept)
    return _distinct(
        len(batch), mentions, spellings, senses.take(chosen[kept]), weights[kept]
    ), mentions


@kernel(small=2000)
def _choose(
    mentions: Records,
    words: NDArray,
    likely: NDArray,
    odds: NDArray,
    senses: Records,
    posts: NDArray,
    rows: NDArray,
    vectors: NDArray,
    chosen: NDArray,
    weights: NDArray,
) -> None:
    """Fill in each mention's best sense given its post, and its weight, which is 0 if none fits.

    `odds` come to include the post's evidence. A word or gloss has the vector `vectors[rows[it]]`.
    """
    for row in range(len(mentions)):
        mention, chances = mentions[row], odds[row]
        post, word = posts[mention["post"]], vectors[rows[words[row]]]
        best, best_fit, count = 0, 0.0, 0
        while count < MOST_SENSES and likely[row, count] != NO_SENSE:
            sense = senses[likely[row, count]]
            gloss = vectors[rows[sense["synset"]]]
            fit = _cosine(gloss, post)
            chances[count] *= np.exp(CONTEXT_WEIGHT * fit)
            chances[count] *= _is_usual(sense, mention["case"], word, gloss)
            if count == 0 or chances[count] > chances[best]:
                best, best_fit = count, fit
            count += 1
        chosen[row] = likely[row, best]
        if count and chances[best]:
            sense, agreeing, total = senses[chosen[row]], 0.0, 0.0
            for place in range(count):
                other = senses[likely[row, place]]
                total += chances[place]
                agreeing += chances[place] * _agreement(other, sense, rows, vectors)
            closeness = (_cosine(word, post) + best_fit) / 2
            centrality = min(UNRELATED_CENTRALITY + CENTRALITY_SLOPE * closeness, 1.0)
            weights[row] = sense["salience"] * centrality * agreeing / total
            if mention["case"] >= Case.CAPITAL.value and sense["spelling"] == LOWER_CASE:
                weights[row] *= CAPITAL_SALIENCE


@helper
def _agreement(sense: Any, chosen: Any, rows: NDArray, vectors: NDArray) -> float:
    """From 0 to 1. Two senses of "food" leave less doubt than two of "pot" do."""
    if sense["concept"] == chosen["concept"]:
        return 1.0
    product = dot(vectors[rows[sense["synset"]]], vectors[rows[chosen["synset"]]])
    cosine = float(product) / BYTE_SCALE**2
    return min(max((cosine - DIFFERENT_GLOSSES) / (ALIKE_GLOSSES - DIFFERENT_GLOSSES), 0.0), 1.0)


@helper
def _is_usual(sense: Any, case: int, word: NDArray, gloss: NDArray) -> bool:
    """A rare sense that is far from a word's usual meaning does not fit a name, like "ABC"."""
    if sense["is_attested"] or (case == Case.LOWER.value and sense["spelling"] == LOWER_CASE):
        return True
    return float(dot(word, gloss)) >= LEAST_USAGE * BYTE_SCALE**2


@helper
def _cosine(text: NDArray, post: NDArray) -> float:
    return float(dot(text, post)) / (BYTE_SCALE * POST_SCALE)


def _strongest(
    owners: NDArray[np.int32], weights: NDArray[np.float64], has_name: Mask
) -> NDArray[np.intp]:
    """The mentions that are strong enough to keep, by post and then by falling weight."""
    order = np.lexsort((-weights, owners))
    weights, tops = weights[order], owners.searchsorted(owners)
    least = np.maximum(LEAST_SHARE * weights[tops], LEAST_WEIGHT)
    least[tops] = np.where(has_name[owners], LEAST_WEIGHT, LEAST_TOP_WEIGHT)
    return order[weights > least]


def _distinct(
    posts: int, mentions: Records, words: list[str], senses: NDArray, weights: NDArray
) -> list[list[Found]]:
    """A word gets one sense, and words with the same sense ground one concept together.

    Each mention is given its concept.
    """
    found: list[list[Found]] = [[] for _ in range(posts)]
    grounds: dict[int, Found] = {}
    last, concepts = -1, []
    columns = mentions["post"], weights, senses["concept"], senses["name"], senses["lemma"]
    lists = (column.tolist() for column in columns)
    for word, post, weight, concept, name, lemma in zip(words, *lists, strict=True):
        if post != last:
            grounds, last = {}, post
        known = grounds.get(name) or grounds.get(lemma)
        if known is None:
            found[post].append(known := (concept, weight, [word], None))
        elif word not in known[2]:
            known[2].append(word)
        grounds[name] = grounds[lemma] = known
        concepts.append(known[0])
    mentions["concept"] = concepts
    return found
