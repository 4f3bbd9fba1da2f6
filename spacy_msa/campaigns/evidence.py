"""Weighing the signs that a group's accounts did not post apart.

The points are set by judgement, not fitted: no public set says which accounts were coordinated.

Evidence is the sum of these points, times log₂ of the number of accounts, which levels off at 20.
It ranks campaigns, and is no probability.

- One wording: 1.
- No link or "via": up to 2. A share button does not explain it.
- The first person, or a plea: up to 2. It poses as the author's own words.
- Posted within `--within` of another account: up to 2.
- Slots that are filled with different words: 3 for one, 4 for more. Numbers do not count, since
  feeds and updates vary them.
- Disguised words: up to 4. Someone meant to pass a filter.
"""

import math
from datetime import timedelta
from typing import NamedTuple

STOCK_BITS, OWN_BITS = 40, 60
"""Many write a wording of fewer bits than the first by chance, and nobody one of the second."""

MANY_ACCOUNTS = 20  # More add little, since one share button explains any number.


class Signs(NamedTuple):
    """`bits` and `slots` are the template's. The rest count accounts, or else posts."""

    accounts: int
    together: int
    within: timedelta
    posts: int
    shared: int
    personal: int
    disguised: int
    slots: int
    bits: float

    @property
    def is_pasted(self) -> float:
        """From 0 for a stock phrase to 1. Several people do not happen to disguise one."""
        bits = self.bits + (OWN_BITS - STOCK_BITS) * (self.disguised > max(1, self.posts / 10))
        return min(max((bits - STOCK_BITS) / (OWN_BITS - STOCK_BITS), 0), 1)

    @property
    def evidence(self) -> float:
        points = (
            1
            + 2 * (1 - self.shared / self.posts)
            + 2 * self.personal / self.posts
            + 2 * self.together / self.accounts
            + (0, 3, 4)[min(self.slots, 2)]
            + 4 * min((self.disguised - 0.5) / max(self.posts / 5, 1.5), 1) * bool(self.disguised)
        )
        doublings = math.log2(self.accounts / math.hypot(1, self.accounts / MANY_ACCOUNTS))
        return round(self.is_pasted * points * max(doublings, 0), 1)

    def reason(self, has_authors: bool) -> str:
        who = "accounts" if has_authors else "posts"
        parts = {
            f"{self.accounts:,} {who} have one wording": True,
            f"{self.slots} slot{'s' * (self.slots > 1)} filled in": self.slots,
            f"{self.disguised:,} disguised": self.disguised,
            f"{self.together:,} within {spoken(self.within)} of another": self.together,
            "in the first person or as a plea": 2 * self.personal > self.posts,
            "but with a link or credit, as from a share button": 2 * self.shared > self.posts,
            "but it may be a stock phrase": self.is_pasted < 0.5,
        }
        return f"evidence, not proof: {'; '.join(part for part, holds in parts.items() if holds)}"


def spoken(span: timedelta) -> str:
    seconds = span.total_seconds()
    units = (("day", 86_400), ("hour", 3600), ("minute", 60))
    name, size = next((unit for unit in units if seconds % unit[1] == 0), ("second", 1))
    return f"{seconds / size:g} {name}{'s' * (seconds != size)}"
