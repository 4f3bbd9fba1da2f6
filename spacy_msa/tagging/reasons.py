"""The words of a post that speak for a label."""

import numpy as np
from numpy.typing import NDArray

from spacy_msa.reading.translation import TRANSLATIONS
from spacy_msa.tagging.model import Scored

LEAST_CLOSE = 0.3  # The cosine at which a word is called close to a label.
MOST_SHOWN = 4


def reasons(scored: Scored, posts: NDArray[np.intp], labels: NDArray[np.intp]) -> list[str]:
    """A reason for each pair of a post's row and a label's column, with the strongest word first.

    A word matches if the label's texts have a form of it. A foreign word follows its English.
    """
    features, uses = scored.features, scored.features.uses.take(posts)
    pairs, terms = uses.owners(), uses.values
    cells = terms, labels[pairs]
    shared = scored.shared[cells]
    close = np.maximum(scored.to_directions[cells], scored.to_keys[cells])
    kept = ((close >= LEAST_CLOSE) | (shared > 0)).nonzero()[0]
    pairs, terms, shared = pairs[kept], terms[kept], shared[kept]
    # Examples hold many words that say nothing of their label, so meaning orders the matches too.
    strengths = close[kept].astype(np.float64) + shared
    # Ties go by spelling, since a word's column depends on the batch.
    shown, places = np.unique(terms, return_inverse=True)
    spellings = features.lexicon.spellings
    rows = features.rows[shown]
    own, english = (
        np.array([spellings[row] for row in rows.tolist()], object),
        TRANSLATIONS(features.lexicon, rows),
    )
    words = np.where((english == "") | (english == own), own, english + " ~ " + own)
    spelling = words.argsort().argsort()[places]
    order = np.lexsort((spelling, -strengths.round(6), pairs))
    order = order[np.arange(len(pairs)) - pairs.searchsorted(pairs) < MOST_SHOWN]
    pairs, words, is_unshared = pairs[order], words[places[order]], shared[order] == 0

    found: list[tuple[list[str], list[str]]] = [([], []) for _ in range(len(posts))]
    for pair, word, side in zip(pairs.tolist(), words, is_unshared.tolist(), strict=True):
        found[pair][side].append(word)
    return [_sentence(*each) for each in found]


def _sentence(matched: list[str], close: list[str]) -> str:
    if not matched:
        return f"close in meaning: {', '.join(close)}" if close else "close in meaning as a whole"
    return f"matches {', '.join(matched)}" + f"; close in meaning: {', '.join(close)}" * bool(close)
