"""Finding the posts that fill one template.

MinHash proposes pairs of posts, and those that align well are neighbours. The post with the most
neighbours gives a template: the words that most of them keep. It then takes in whichever posts it
reaches through neighbours and fit it, so nothing chains.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from spacy_msa.arrays.keys import Records, pair_keys
from spacy_msa.arrays.ragged import Ragged
from spacy_msa.campaigns.alignment import partners, shared_weights
from spacy_msa.campaigns.wordings import WEIGHT, Wordings
from spacy_msa.reading.batch import Mask
from spacy_msa.reading.lexicon import Places

FEWEST_WORDS = 4
BANDS = 32  # Of two hashes each. Posts that share a third of their word pairs meet in 97 of 100.
NEAR = 0.55  # The share of their weight that two neighbours have in common.
KEPT = 0.6  # The share of a post's neighbours that must have a word, for it to be the template's.
FITS = 0.7  # The share of a template that a post must have.
FILLED = 0.4  # The share of a post that the template must make up.


class Group(NamedTuple):
    """`places` has a row for each of the `posts`: where it has each word of the `model`, or -1."""

    posts: Places
    model: Records
    places: NDArray[np.int32]


def groups_of(wordings: Wordings) -> Iterator[Group]:
    """Groups of two posts or more. No post is in several."""
    words = wordings.words
    sizes = np.bincount(words.owners(), words.values["weight"], len(words.starts) - 1)
    graph = _neighbours(words, sizes)
    degrees, is_free = np.diff(graph.indptr), np.ones(len(sizes), bool)
    neighbours = Ragged(graph.indptr, graph.indices)

    def free_near(posts: Places) -> Places:
        near = np.unique(neighbours.take(posts).values).astype(np.int64)
        return near[is_free[near]]

    for centre in np.argsort(-degrees, kind="stable")[: np.count_nonzero(degrees)].tolist():
        if not is_free[centre] or not len(near := free_near(np.array([centre]))):
            continue
        posts = np.append(centre, near)
        is_kept = (partners(posts, wordings[centre], *words) >= 0).mean(axis=0) >= KEPT
        model, members = wordings[centre][is_kept], []
        if np.count_nonzero(model["weight"] == WEIGHT) < FEWEST_WORDS:
            continue
        while len(posts := posts[_fit(posts, model, words, sizes)]):
            members.append(posts)
            is_free[posts] = False
            posts = free_near(posts)
        if sum(map(len, members)) > 1:
            posts = np.sort(np.concatenate(members))
            yield Group(posts, model, partners(posts, model, *words))


def _fit(posts: Places, model: Records, words: Ragged, sizes: NDArray) -> Mask:
    shared = (partners(posts, model, *words) >= 0) @ model["weight"]
    return (shared >= FITS * model["weight"].sum()) & (shared >= FILLED * sizes[posts])


def _neighbours(words: Ragged, sizes: NDArray) -> csr_array:
    firsts, seconds = np.divmod(_candidates(words), len(sizes))
    shared = shared_weights(firsts, seconds, *words)
    is_near = 2 * shared >= NEAR * (sizes[firsts] + sizes[seconds])
    pairs = firsts[is_near], seconds[is_near]
    graph = csr_array((np.ones(len(pairs[0]), bool), pairs), (len(sizes), len(sizes)))
    return graph + graph.T


def _candidates(words: Ragged) -> NDArray[np.int64]:
    """Pairs of posts, each as one number. A post is paired with the first in its bucket and with
    the one before it, so the pairs grow no faster than the posts."""
    count, said = len(words.starts) - 1, words.select(words.values["weight"] == WEIGHT)
    posts = (np.diff(said.starts) >= FEWEST_WORDS).nonzero()[0]
    starts, values = said.take(posts)
    found = [np.zeros(0, np.int64)]
    shingles = pair_keys(values["word"], np.roll(values["word"], -1))
    shingles[starts[1:] - 1] = shingles[starts[1:] - 2]  # A post's last word begins no pair.
    shingles ^= shingles >> 31
    for band in range(BANDS if len(posts) else 0):
        seeds = (np.array([2 * band + row << 20]) for row in (1, 2))
        hashes = (np.minimum.reduceat(pair_keys(shingles ^ s, s), starts[:-1]) for s in seeds)
        keys = pair_keys(*hashes)
        order = keys.argsort(kind="stable")
        opens, ordered = np.diff(keys[order], prepend=-1) != 0, posts[order]
        for earlier in (ordered[opens][opens.cumsum() - 1], np.roll(ordered, 1)):
            found.append((earlier * count + ordered)[~opens])
    return np.unique(np.concatenate(found))
