"""One table of campaigns and of the other groups of copies."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from spacy_msa.campaigns.campaign import Campaign
from spacy_msa.dedup.copy_group import Member, group_of

_NO_CAMPAIGN = dict.fromkeys(("evidence", "template", "accounts", "reason"))


def group_rows(
    members: Sequence[Member], originals: Sequence[int], campaigns: Sequence[Campaign]
) -> Iterator[dict[str, Any]]:
    """The campaigns in order, each with the copies of its posts, and then the largest groups.

    `members` are all the posts, and `originals` the positions of those that stand for them.
    """
    ranks = {at: rank for rank, campaign in enumerate(campaigns) for at in campaign.positions}
    by_original = {originals[at]: rank for at, rank in reversed(ranks.items())}
    joined: dict[int, list[Member]] = defaultdict(list)
    others: dict[int, list[Member]] = defaultdict(list)
    for member, original in zip(members, originals, strict=True):
        rank = ranks.get(member.position, by_original.get(original))
        (others[original] if rank is None else joined[rank]).append(member)
    for rank, campaign in enumerate(campaigns):
        kept = (each for each in joined[rank] if originals[each.position] == each.position)
        yield group_of(next(kept, joined[rank][0]).post, joined[rank]).to_row() | {
            "evidence": campaign.evidence,
            "template": campaign.template,
            "accounts": ", ".join(campaign.accounts) or None,
            "reason": campaign.reason,
        }
    repeated = [at for at, group in others.items() if len(group) > 1]
    for at in sorted(repeated, key=lambda at: (-len(others[at]), at)):
        yield group_of(members[at].post, others[at]).to_row() | _NO_CAMPAIGN
