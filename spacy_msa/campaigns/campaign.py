"""Finding the texts that several accounts paste, and ranking them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import pairwise
from numbers import Integral
from typing import Any

import numpy as np

from spacy_msa.campaigns.evidence import Signs
from spacy_msa.campaigns.grouping import Group, groups_of
from spacy_msa.campaigns.surprise import WordPairs
from spacy_msa.campaigns.template import Template
from spacy_msa.campaigns.wordings import Wordings
from spacy_msa.dedup.copy_group import is_flagged_retweet
from spacy_msa.errors import SettingError
from spacy_msa.garbage import collector_paused
from spacy_msa.posts.post import Post, as_posts
from spacy_msa.reading.normalizer import Normalizer
from spacy_msa.reading.reader import Reader

WITHIN = timedelta(hours=1)
FEWEST_ACCOUNTS = 3


@dataclass(frozen=True, slots=True)
class Campaign:
    """Posts with one wording, which their authors are unlikely to have written apart.

    That is evidence of coordination, and not proof: people also paste jokes, prayers and appeals.

    Attributes:
        template: The words that the posts share, with each slot as "{Leeds|York|…}".
        accounts: The authors, in the order in which they first posted it.
        evidence: What campaigns are ranked by. It is above 0, and no probability.
        reason: The signs that gave the evidence, for a person to read.
        posts: The posts, in the order of the input. None is a retweet.
        positions: Where each of them is in the input, counting from 0.

    Example:
        >>> from spacy_msa import Post, find_campaigns
        >>> text = "As a {} I know that the new bypass will ruin our lovely valley"
        >>> jobs = {"ann": "nurse", "bo": "farmer", "cy": "teacher"}
        >>> [found] = find_campaigns(Post(text.format(jobs[name]), author=name) for name in jobs)
        >>> found.template[:34], found.accounts
        ('As a {nurse|farmer|teacher} I know', ('ann', 'bo', 'cy'))
    """

    template: str
    accounts: tuple[str, ...]
    evidence: float
    reason: str
    posts: tuple[Post, ...] = field(repr=False)
    positions: tuple[int, ...] = field(repr=False)

    def to_row(self) -> dict[str, Any]:
        """Its row in `to_frame`."""
        return {
            "template": self.template,
            "posts": len(self.posts),
            "accounts": " ".join(self.accounts),
            "evidence": self.evidence,
            "reason": self.reason,
        }


@collector_paused()
def find_campaigns(
    posts: Iterable[Any],
    *,
    min_accounts: int = FEWEST_ACCOUNTS,
    within: timedelta = WITHIN,
    normalizer: Normalizer | None = None,
    language: str | None = None,
) -> list[Campaign]:
    """Join the posts that paste one text, fill in one template or disguise one message.

    Retweets are left out, and so are stock phrases such as "thanks for the follow".

    Args:
        posts: Posts, strings, Docs, a frame or its column. One without an author counts as an
            account of its own.
        min_accounts: The fewest accounts of a campaign, from 2.
        within: Accounts that post so near in time to each other give more evidence.
        normalizer: A `Normalizer` with your own replacements or protected words.
        language: The code of every post's language. By default, each post's own.

    Returns:
        The campaigns, with the most evidence first. No post is in two.

    Example:
        >>> from spacy_msa import find_campaigns
        >>> ways = ["Vote", "V0te", "v.o.t.e"]
        >>> posts = [f"{way} no to the ruinous new bypass on Thursday" for way in ways]
        >>> [each.positions for each in find_campaigns(posts + ["Thanks so much, you too"] * 9)]
        [(0, 1, 2)]
    """
    if not isinstance(min_accounts, Integral) or min_accounts < 2:
        raise SettingError(f"min_accounts is {min_accounts!r}. Pass a whole number, from 2.")
    check_within(within)
    reader, listed = Reader(normalizer, language).without_spelling(), list(as_posts(posts))
    if not listed:
        return []
    wordings = Wordings(reader.batches(Post("") if is_flagged_retweet(p) else p for p in listed))
    groups, is_counted = list(groups_of(wordings)), np.ones(len(listed), bool)
    for group in groups:
        is_counted[group.posts[1:]] = False
    pairs = WordPairs(wordings, is_counted)
    found = (_campaign(group, listed, wordings, pairs, within, min_accounts) for group in groups)
    return sorted(filter(None, found), key=lambda each: (-each.evidence, each.positions[0]))


def check_within(within: object) -> None:
    if not (isinstance(within, timedelta) and within > timedelta(0)):
        raise SettingError(f"within is {within!r}. Pass a time, such as timedelta(minutes=10).")


def account_of(post: Post) -> str:
    """The author as accounts are compared, or "" if there is none."""
    return str(post.author or "").strip().removeprefix("@").casefold()


def count_accounts(posts: Sequence[Post]) -> int:
    return len(set(_accounts(posts)))


def _accounts(posts: Sequence[Post]) -> list[str | int]:
    """A post without an author counts as an account of its own."""
    return [account_of(post) or at for at, post in enumerate(posts)]


def _campaign(
    group: Group,
    listed: list[Post],
    wordings: Wordings,
    pairs: WordPairs,
    within: timedelta,
    min_accounts: int,
) -> Campaign | None:
    positions = group.posts.tolist()
    posts = [listed[at] for at in positions]
    if (accounts := count_accounts(posts)) < min_accounts:
        return None
    template = Template(group, wordings)
    signs = Signs(
        accounts=accounts,
        together=_together(posts, within),
        within=within,
        posts=len(posts),
        shared=int(wordings.is_shared[positions].sum()),
        personal=int(wordings.is_personal[positions].sum()),
        disguised=template.disguised,
        slots=template.slots,
        bits=pairs.bits(template.words),
    )
    if not (evidence := signs.evidence):
        return None
    names: dict[str, str] = {}
    for post in sorted(posts, key=lambda post: post.time.timestamp() if post.time else np.inf):
        if account := account_of(post):
            names.setdefault(account, str(post.author))
    reason = signs.reason(has_authors=len(names) == signs.accounts)
    return Campaign(
        template.text, tuple(names.values()), evidence, reason, tuple(posts), tuple(positions)
    )


def _together(posts: Sequence[Post], within: timedelta) -> int:
    """How many accounts posted within this time of another."""
    accounts = _accounts(posts)
    timed = sorted((post.time, at) for at, post in enumerate(posts) if post.time)
    near = ((accounts[a], accounts[b]) for (s, a), (t, b) in pairwise(timed) if t - s <= within)
    return len({account for pair in near if pair[0] != pair[1] for account in pair})
