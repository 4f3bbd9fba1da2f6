"""The accounts that paste the same texts at nearly the same times, again and again."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import timedelta
from numbers import Integral
from statistics import median
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.ragged import spans
from spacy_msa.campaigns.campaign import WITHIN, Campaign, account_of, check_within
from spacy_msa.campaigns.evidence import spoken
from spacy_msa.errors import InputError, SettingError

MOST_PARTNERS = 50  # Otherwise a ring of 5,000 accounts would give 12 million pairs.


@dataclass(frozen=True, slots=True)
class AccountPair:
    """Two accounts that pasted several texts together. It is evidence of a tie, and not proof.

    Attributes:
        account: The first of the two in alphabetical order.
        other: The second.
        campaigns: Those in which they posted near in time to each other.
        gap: The median, over those campaigns, of the least time between their posts.
        reason: The same in words.

    Example:
        >>> from spacy_msa import Post, find_campaigns, pair_accounts
        >>> texts = [
        ...     "Vote no to the ruinous new bypass on Thursday",
        ...     "Our mayor has sold the old harbour to his cousin",
        ... ]
        >>> posts = [Post(t, author=a, time="2025-03-10") for t in texts for a in ("ann", "bo")]
        >>> [pair] = pair_accounts(find_campaigns(posts, min_accounts=2))
        >>> pair.reason
        'evidence, not proof: both pasted 2 texts within 1 hour of each other'
    """

    account: str
    other: str
    campaigns: tuple[Campaign, ...]
    gap: timedelta
    reason: str

    def to_row(self) -> dict[str, Any]:
        """Describe the pair for a table.

        Returns:
            Its row in the file of `dedup --accounts`.
        """
        return {
            "account": self.account,
            "other": self.other,
            "texts": len(self.campaigns),
            "seconds_apart": round(self.gap.total_seconds(), 1),
            "example": self.campaigns[0].template,
            "reason": self.reason,
        }


def pair_accounts(
    campaigns: Iterable[Campaign], *, within: timedelta = WITHIN, min_texts: int = 2
) -> list[AccountPair]:
    """Find the accounts that repeatedly paste the same texts near in time to each other.

    Args:
        campaigns: From `find_campaigns`. With `min_accounts=2`, no shared text is missed.
        within: The most time between the two accounts' posts of one text.
        min_texts: The fewest texts that they must have pasted so.

    Returns:
        The pairs with the most texts first, and then the nearest in time. Of an account with more
        than 50 partners, they hold at least the closest 50.

    Example:
        >>> from spacy_msa import find_campaigns, pair_accounts, read_posts
        >>> pair_accounts(find_campaigns(read_posts("examples/posts.jsonl")))
        []
    """
    check_within(within)
    if not isinstance(min_texts, Integral) or min_texts < 1:
        raise SettingError(f"min_texts is {min_texts!r}. Pass a whole number, from 1.")
    listed = list(campaigns)
    pastes = [
        (text, post.time.timestamp(), account_of(post), str(post.author))
        for text, campaign in enumerate(listed)
        for post in campaign.posts
        if post.time and account_of(post)
    ]
    if listed and not pastes:
        raise InputError("No pasted post has both an author and a time. Name their columns.")
    names = dict(sorted({account: name for *_, account, name in reversed(pastes)}.items()))
    numbers, shown = {name: at for at, name in enumerate(names)}, list(names.values())
    rows = np.array(sorted((text, time, numbers[account]) for text, time, account, _ in pastes))
    found = {}
    for *two, texts, gap in _partners(rows.reshape(-1, 3), within.total_seconds(), min_texts):
        found[min(two), max(two)] = texts, gap
    reason = "evidence, not proof: both pasted {} within " + f"{spoken(within)} of each other"
    pairs = [
        AccountPair(
            shown[one],
            shown[other],
            tuple(listed[text] for text in texts),
            timedelta(seconds=gap),
            reason.format(f"{len(texts):,} text{'s' * (len(texts) > 1)}"),
        )
        for (one, other), (texts, gap) in sorted(found.items())
    ]
    return sorted(pairs, key=lambda pair: (-len(pair.campaigns), pair.gap))


def _partners(
    rows: NDArray[np.float64], seconds: float, min_texts: int
) -> Iterator[tuple[int, int, list[int], float]]:
    """`rows` are sorted, with a text, a time and an account. Give each account's closest."""
    texts, times, accounts = rows[:, 0].astype(int), rows[:, 1], rows[:, 2].astype(int)
    order = texts + 1j * times  # Complex numbers sort by their real part first.
    firsts = order.searchsorted(order - 1j * seconds)
    counts = order.searchsorted(order + 1j * seconds, "right") - firsts
    places, size = defaultdict(list), texts.max(initial=0) + 1
    for place, account in enumerate(accounts.tolist()):
        places[account].append(place)
    for account, own in places.items():
        if len(set(texts[own].tolist())) < min_texts:
            continue
        near = spans(firsts[own], counts[own])
        gaps = np.abs(times[near] - times[own].repeat(counts[own]))
        cells, cell_of = np.unique(accounts[near] * size + texts[near], return_inverse=True)
        least = np.full(len(cells), np.inf)
        np.minimum.at(least, cell_of, gaps)
        others, starts, shared = np.unique(cells // size, return_index=True, return_counts=True)
        ranked = np.lexsort((np.add.reduceat(least, starts), -shared))
        for at in ranked[((shared >= min_texts) & (others != account))[ranked]][:MOST_PARTNERS]:
            both = slice(starts[at], starts[at] + shared[at])
            gap = median(least[both].tolist())
            yield account, int(others[at]), (cells[both] % size).tolist(), gap
