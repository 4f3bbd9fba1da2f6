"""What a group's posts have in common, where they differ, and which of them are disguised."""

from collections import Counter
from itertools import pairwise

import numpy as np

from spacy_msa.campaigns.disguises import is_disguise, oddness
from spacy_msa.campaigns.grouping import Group
from spacy_msa.campaigns.wordings import WEIGHT, Wordings
from spacy_msa.reading.scripts import has_unspaced

FIXED = 0.75  # The share of the posts that must agree on a word, or else it is in a slot.
MOST_SHOWN = 3
MOST_STUDIED = 200  # Posts whose slots are looked at.


class Template:
    """The words that most of a group's posts have, and the slots between them.

    Attributes:
        words: The WORD records of its fixed part.
        text: That part, with each slot as "{Leeds|York|…}".
        slots: How many slots between fixed words are filled with different words.
        disguised: How many posts disguise a word.
    """

    def __init__(self, group: Group, wordings: Wordings) -> None:
        self._spellings = wordings.spellings
        is_fixed = (group.places >= 0).mean(axis=0) >= FIXED
        self.words, places = group.model[is_fixed], group.places[:, is_fixed]
        starts, records = wordings.words
        spelt = np.where(places < 0, -1, records["spelling"][starts[group.posts, None] + places])
        usual, disguises = [], []
        for column in spelt.T.tolist():
            counts = Counter(spelling for spelling in column if spelling >= 0)
            usual.append(self._usual(counts))
            disguises += [each for each in counts if self._hides(each, usual[-1])]
        self.disguised = int(np.isin(spelt, disguises).any(axis=1).sum())

        step = -(-len(places) // MOST_STUDIED)
        posts = [wordings[post].tolist() for post in group.posts[::step].tolist()]
        bounds = [
            [-1, *row, len(post)] for row, post in zip(places[::step].tolist(), posts, strict=True)
        ]
        parts, self.slots = list[str](), 0
        for gap, word in enumerate([*usual, ""]):
            fillings = [
                post[row[gap] + 1 : row[gap + 1]]
                for post, row in zip(posts, bounds, strict=True)
                if row[gap + 1] >= 0 and (row[gap] >= 0 or not gap)
            ]
            parts += self._slot(fillings), word
            self.slots += 0 < gap < len(usual) and self._is_varied(fillings)
        self.text = _joined(parts)

    def _usual(self, counts: Counter[int]) -> str:
        written = [self._spellings[spelling] for spelling, _ in counts.most_common()]
        return written[0] if len(written) == 1 else min(written, key=oddness)

    def _hides(self, spelling: int, usual: str) -> bool:
        written = self._spellings[spelling]
        return written != usual and is_disguise(written, usual)

    def _slot(self, fillings: list[list[tuple[int, int, int]]]) -> str:
        """Nothing, unless half the posts have something here."""
        filled = list(filter(None, fillings))
        if not filled or 2 * len(filled) < len(fillings):
            return ""
        keys = [tuple(word for word, _, _ in filling) for filling in filled]
        counts, examples = Counter(keys), dict(zip(keys[::-1], filled[::-1], strict=True))
        shown = [
            _joined([self._spellings[spelling] for _, spelling, _ in examples[key]])
            for key, _ in counts.most_common(MOST_SHOWN)
        ]
        if len(counts) == 1:
            return shown[0]
        return "{" + "|".join(shown + ["…"] * (len(counts) > MOST_SHOWN)) + "}"

    def _is_varied(self, fillings: list[list[tuple[int, int, int]]]) -> bool:
        """Numbers do not count, since they are what updates and automatic feeds vary."""
        said = [
            tuple(w for w, s, weight in filling if weight == WEIGHT and self._is_word(s))
            for filling in fillings
        ]
        counts = Counter(filter(None, said))
        is_filled = counts.total() >= FIXED * len(fillings)
        return is_filled and len(counts) > 1 and max(counts.values()) < FIXED * counts.total()

    def _is_word(self, spelling: int) -> bool:
        written = self._spellings[spelling]
        return sum(map(str.isalpha, written)) > sum(map(str.isdigit, written))


def _joined(words: list[str]) -> str:
    """With spaces, except between the characters of a script that has none."""
    pairs = pairwise(["", *filter(None, words)])
    return "".join(
        b if not a or (len(a + b) == 2 and has_unspaced(a + b)) else f" {b}" for a, b in pairs
    )
