"""How much each term says about a post's story, and which terms mean much the same."""

from collections.abc import Sequence, Set

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack

from spacy_msa.clustering.neighbours import nearest, unit
from spacy_msa.clustering.term_matrix import TermMatrix
from spacy_msa.concepts.inventory import load_inventory
from spacy_msa.concepts.ranking import TunedSpace
from spacy_msa.reading.topics import ANY_NUMBER_ZIPF, is_tag
from spacy_msa.reading.weights import rarity

GATHERED_SHARE = 0.6
RARE_ZIPF = 3.0
CONCEPTS_PER_TERM = 30
RELATED_TERMS = 4
RELATED_COSINE = 0.25


def term_weights(terms: TermMatrix) -> NDArray[np.float64]:
    """Rarity in the language counts for more than rarity here, which punishes a story's words."""
    counts = terms.counts
    rarity_here = np.log((terms.matrix.shape[0] + 10) / counts) ** 0.4
    rarity_in_language = 2 * rarity(_zipfs(terms), RARE_ZIPF, 0.55)
    kind = np.where(counts > 1, 1 + 0.4 * terms.named, 0.7)
    kind[terms.flags(is_tag)] *= 0.75  # Its words count too.
    return rarity_here * rarity_in_language * kind * particularity(terms)


def term_salience(terms: TermMatrix) -> NDArray[np.float64]:
    """0 for an ordinary word, and 1 or more for one that can hold a story together by itself.

    It grows with how much commoner the term is here than elsewhere, and with its use as a name.
    """
    counts = terms.counts
    cautious_counts = np.maximum(counts - np.sqrt(counts), 0.1)
    excess = np.log10(cautious_counts / terms.matrix.nnz / usual_rates(terms))
    return (1.2 * np.maximum(excess - 1.2, 0) + 0.6 * terms.named) * particularity(terms)


def theme_words(terms: TermMatrix, left_out: Set[str]) -> csr_array:
    """Unit rows of the recurring words, by idf. Names count half, as they belong to stories."""
    counts = terms.counts
    is_word = terms.flags(lambda key: not (key in left_out or is_tag(key) or key[0].isdigit()))
    weights = np.log(terms.matrix.shape[0] / counts) * (1 - 0.5 * terms.named)
    return unit(weighted(terms.matrix, weights * (is_word & (counts > 2))))


def weighted(matrix: csr_array, weights: NDArray) -> csr_array:
    """Each column times its weight."""
    entries = (matrix.data * weights[matrix.indices]).astype(np.float32)
    return csr_array((entries, matrix.indices.copy(), matrix.indptr.copy()), shape=matrix.shape)


def related_terms(terms: TermMatrix, spaces: Sequence[TunedSpace]) -> csr_array:
    """How far each term stands for each other: "quake" for "temblor", by their shared concepts.

    The bundled names are left out, as they changed no figure and cost time.
    """
    spaces = [tuned for tuned in spaces if not tuned.space.is_wikinames]
    size = len(terms.keys)
    words = np.flatnonzero(terms.flags(str.isalpha))
    if not spaces or not len(words):
        return csr_array((size, size), dtype=np.float32)
    vectors = [unit(_concepts([terms.words[word] for word in words], space)) for space in spaces]
    concepts = unit(hstack(vectors, format="csr"))
    has_concepts = np.diff(concepts.indptr) > 0
    words, concepts = words[has_concepts], concepts[has_concepts]
    found, cosines = nearest(concepts, concepts, RELATED_TERMS + 1)
    rows, ranks = np.nonzero(
        (cosines >= RELATED_COSINE) & (found != np.arange(len(words))[:, None])
    )
    return csr_array((cosines[rows, ranks], (words[rows], words[found[rows, ranks]])), (size, size))


def usual_rates(terms: TermMatrix) -> NDArray[np.float64]:
    """Each term's share of all terms in the language at large. Half of all words are terms."""
    return 2 * 10 ** (_zipfs(terms) - 9)


def shares_of(terms: TermMatrix) -> NDArray[np.float64]:
    """The share of posts that use each term, taken to be lower where there are few posts."""
    return terms.counts / (terms.matrix.shape[0] + 10)


def _concepts(words: Sequence[str], tuned: TunedSpace) -> csr_array:
    """A row for each word: the odds of its senses in WordNet, or its hits in another space."""
    space = tuned.space
    if not space.is_wordnet:
        return tuned.updated(max_explicit=CONCEPTS_PER_TERM).matrix([[word] for word in words])
    starts, rows = load_inventory().senses_of(words)
    odds = np.sqrt(rows["odds"], dtype=np.float32)
    matrix = csr_array((odds, rows["concept"].copy(), starts), (len(words), len(space)))
    matrix.sum_duplicates()
    return matrix


def particularity(terms: TermMatrix) -> NDArray[np.float64]:
    """1, but nearly 0 for what the collection was gathered by, which would join everything."""
    return np.interp(shares_of(terms), [GATHERED_SHARE, 0.8], [1, 0.01])


def _zipfs(terms: TermMatrix) -> NDArray[np.float64]:
    is_number = terms.flags(lambda key: key[0].isdigit())
    return np.where(is_number, ANY_NUMBER_ZIPF, np.maximum(terms.zipfs, RARE_ZIPF))
