"""Count each group's posts by a column, a field or a period."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from spacy_msa.errors import SettingError
from spacy_msa.posts.periods import PERIODS, period_of
from spacy_msa.posts.post import Post
from spacy_msa.reports.columns import record_columns
from spacy_msa.reports.file_names import source_names

BLANK = "(blank)"
OTHER = "(other)"
MOST_VALUES = 50
MOST_PERIODS = 1000
NO_TIMES = "No post has a time. Name the column of times with --time-column."


def values_of(posts: Sequence[Post], by: str | Iterable[Any]) -> list[str]:
    """Each post's value: from a column, from its time or one of its fields, or as given."""
    if not isinstance(by, str):
        cells = [
            None if cell is None or str(cell) in ("nan", "<NA>", "NaT") else cell for cell in by
        ]
        if len(cells) != len(posts):
            raise SettingError(
                f"There are {len(posts)} posts and {len(cells)} values. Give one for each post."
            )
        return [BLANK if cell in (None, "") else str(cell) for cell in cells]
    columns = {name for post in posts for name in post.record or ()}
    if by == "author" or (by == "language" and by not in columns):
        cells = [getattr(post, by) for post in posts]
    elif by == "source" and by not in columns:
        cells = source_names(posts)
    elif by in PERIODS and by not in columns:
        cells = [post.time and period_of(post.time, by) for post in posts]
        if posts and not any(cells):
            raise SettingError(NO_TIMES)
    else:
        (cells,) = record_columns(posts, [by]).values()
    return [cell or BLANK for cell in cells]


def counted(
    values: Sequence[str], labels: Sequence[Any], groups: Iterable[Any]
) -> list[dict[str, int]]:
    """For each group, how many of its posts have each value, in the values' order."""
    counts: dict[Any, Counter[str]] = {group: Counter() for group in groups}
    for label, value in zip(labels, values, strict=True):
        if label in counts:
            counts[label][value] += 1
    return [dict(sorted(each.items())) for each in counts.values()]


def add_columns(
    rows: Sequence[dict[str, Any]], name: str, counts: Sequence[dict[str, int]]
) -> None:
    """Add a column for each common value, such as "airline: Delta", and one for the rest."""
    everyone: Counter[str] = Counter()
    for each in counts:
        everyone.update(each)
    shown = sorted(dict(everyone.most_common(MOST_PERIODS if name in PERIODS else MOST_VALUES)))
    for row, each in zip(rows, counts, strict=True):
        row.update({f"{name}: {value}": each.get(value, 0) for value in shown})
        if len(shown) < len(everyone):
            row[f"{name}: {OTHER}"] = row["size"] - sum(each.get(value, 0) for value in shown)
