"""Each word's nearest word in the other text, by the cosine of their vectors."""

import numpy as np

from spacy_msa.arrays.ragged import Ragged
from spacy_msa.measures.batch import Places
from spacy_msa.measures.measure import Scores
from spacy_msa.measures.word_vectors import STEPS
from spacy_msa.vectors.packing import Vectors

_WIDTH_STEP = 4
_ROWS_AT_ONCE = 256


def nearest(bags: Ragged, rows: Vectors) -> tuple[Places, Scores]:
    """For each place in `bags`, the nearest place in the pair's other bag, and their cosine.

    Bags 2i and 2i + 1 are pair i, and hold places in the `rows` of a `WordVectors`. A place with
    no cosine above 0 gets 0 for both. Pairs of about the same size are padded with the last row,
    so as to be multiplied together.
    """
    padding = len(bags.values)
    words = np.append(bags.values, -1)
    partners, products = np.zeros(padding + 1, np.int64), np.zeros(padding + 1)
    starts, sizes = bags.starts[:-1].reshape(-1, 2), np.diff(bags.starts).reshape(-1, 2)
    widths = -(-sizes.max(axis=1) // _WIDTH_STEP) * _WIDTH_STEP * sizes.all(axis=1)
    for width in np.unique(widths[widths > 0]).tolist():
        pairs, steps = np.flatnonzero(widths == width), np.arange(width)
        places = np.where(steps < sizes[pairs, :, None], starts[pairs, :, None] + steps, padding)
        table = np.empty((len(pairs), width, width), np.float32)
        for at in range(0, len(pairs), stride := _ROWS_AT_ONCE // width + 1):
            block = rows[words[places[at : at + stride]]]
            np.matmul(block[:, 0], block[:, 1].mT, out=table[at : at + stride])
        for side, towards in enumerate([table, table.mT]):
            best = towards.argmax(axis=2)
            partners[places[:, side]] = starts[pairs, 1 - side, None] + best
            products[places[:, side]] = np.take_along_axis(towards, best[..., None], 2)[..., 0]
    cosines = np.clip(products[:-1] / STEPS**2, 0, 1)
    return np.where(cosines > 0, partners[:-1], 0), cosines
