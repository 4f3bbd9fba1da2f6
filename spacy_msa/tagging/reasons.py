"""The words of a post that speak for a label."""

import numpy as np
from numpy.typing import NDArray

from spacy_msa.tagging.model import Scored

LEAST_CLOSE = 0.3  # The cosine at which a word is called close to a label.
MOST_SHOWN = 4


def reasons(scored: Scored, posts: NDArray[np.intp], labels: NDArray[np.intp]) -> list[str]:
    """A reason for each pair of a post's row and a label's column, with the strongest word first.

    A word matches if the label's texts have a form of it.
    """
    model, features = scored.model, scored.features
    shared = (scored.stems @ model.word_centres).toarray()
    close = np.maximum(scored.to_directions, scored.to_keys)
    # Examples hold many words that say nothing of their label, so meaning orders the matches too.
    strength = (close + shared).round(6)
    is_shown = (close >= LEAST_CLOSE) | (shared > 0)

    pairs, terms = features.uses[posts].nonzero()
    kept = is_shown[terms, labels[pairs]]
    pairs, terms = pairs[kept], terms[kept]
    words = np.array([term.word for term in features.terms], object)
    # Ties go by spelling, since a word's column depends on the batch.
    shown = np.unique(terms)
    spelling = np.zeros(len(words), int)
    spelling[shown[np.argsort(words[shown])]] = np.arange(len(shown))
    order = np.lexsort((spelling[terms], -strength[terms, labels[pairs]], pairs))
    pairs, terms = pairs[order], terms[order]
    is_first = np.arange(len(pairs)) - np.searchsorted(pairs, pairs) < MOST_SHOWN
    pairs, terms = pairs[is_first], terms[is_first]

    found: list[tuple[list[str], list[str]]] = [([], []) for _ in range(len(posts))]
    is_unshared = shared[terms, labels[pairs]] == 0
    for pair, word, side in zip(pairs.tolist(), words[terms], is_unshared.tolist(), strict=True):
        found[pair][side].append(word)
    return [_sentence(*each) for each in found]


def _sentence(matched: list[str], close: list[str]) -> str:
    if not matched:
        return f"close in meaning: {', '.join(close)}" if close else "close in meaning as a whole"
    return f"matches {', '.join(matched)}" + f"; close in meaning: {', '.join(close)}" * bool(close)
