"""What changed between two periods, or differs between two values of a column."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_msa.errors import SettingError
from spacy_msa.posts.periods import PERIODS, TimeRange, period_of
from spacy_msa.posts.post import Post, as_posts
from spacy_msa.posts.results import Results
from spacy_msa.posts.times import parse_time
from spacy_msa.reports.counts import BLANK, NO_TIMES, values_of

FALSE_DISCOVERY_RATE = 0.05
LISTED_VALUES = 20


class Side(NamedTuple):
    name: str
    rows: list[int]


def compare_shares(
    posts: Iterable[Post | str],
    labels: Iterable[Any],
    by: str | Iterable[Any],
    between: Sequence[Any] | None = None,
) -> list[dict[str, Any]]:
    """Compare each label's share of the posts in two periods, or for two values of a column.

    Args:
        posts: Posts or a frame.
        labels: Each post's label, such as a tag's. None is no label.
        by: "hour", "day", "week" or "month" (in UTC); "time" for any two ranges; a column,
            "author", "language" or "source"; or a value for each post.
        between: The two to compare: values, periods, or ranges such as "2025-03-01..2025-03-07".
            The default is the last two periods, or a column's only two values.

    Returns:
        A row for each label, with the surest differences first. `change` is "new", "gone", "up" or
        "down", or None if chance explains the difference. `growth` is the ratio of the shares.

    Example:
        >>> from spacy_msa import compare_shares
        >>> labels = ["bags"] * 5 + ["delays"] * 45 + ["bags"] * 30 + ["delays"] * 20
        >>> months = ["May"] * 50 + ["June"] * 50
        >>> row = compare_shares([""] * 100, labels, months, between=("May", "June"))[0]
        >>> row["label"], row["share_a"], row["share_b"], row["change"]
        ('bags', 0.1, 0.6, 'up')
    """
    listed, labels = list(as_posts(posts)), list(labels)
    if len(labels) != len(listed):
        raise SettingError(
            f"There are {len(listed)} posts and {len(labels)} labels. Give one each."
        )
    a, b = sides_of(listed, by, between)
    in_a, in_b = (Counter(labels[row] for row in side.rows) for side in (a, b))
    names = [name for name in in_a | in_b if name is not None and name == name]  # Not NaN.
    counts = np.array([(in_a[name], in_b[name]) for name in names], int).reshape(-1, 2)
    chances = p_values(counts, len(a.rows), len(b.rows))
    rows = []
    for name, chance in zip(names, chances.tolist(), strict=True):
        first, second = in_a[name] / len(a.rows), in_b[name] / len(b.rows)
        change = (
            "new" if not first else "gone" if not second else "up" if second > first else "down"
        )
        rows.append(
            {
                "label": name,
                "a": a.name,
                "b": b.name,
                "posts_a": in_a[name],
                "posts_b": in_b[name],
                "share_a": round(first, 4),
                "share_b": round(second, 4),
                "growth": round(second / first, 2) if first else None,
                "change": change if chance <= FALSE_DISCOVERY_RATE else None,
                "p_value": float(f"{chance:.3g}"),
            }
        )
    rows.sort(key=lambda row: (row["p_value"], -abs(row["share_b"] - row["share_a"])))
    return Results(rows)


def p_values(counts: NDArray, size_a: int, size_b: int) -> NDArray[np.float64]:
    """Fisher's exact test, as twice the smaller tail, adjusted by Benjamini and Hochberg's method.

    web/comparison.js does the same.
    """
    from scipy.stats import false_discovery_control, hypergeom

    chance = hypergeom(size_a + size_b, counts.sum(axis=1), size_a)
    tails = np.minimum(chance.cdf(counts[:, 0]), chance.sf(counts[:, 0] - 1))
    return np.atleast_1d(false_discovery_control(np.minimum(2 * tails, 1)))


def sides_of(
    posts: Sequence[Post], by: str | Iterable[Any], between: Sequence[Any] | None
) -> tuple[Side, Side]:
    if between is not None and (isinstance(between, str) or len(between) != 2):
        raise SettingError(f"Cannot compare {between!r}. Give two values or periods.")
    name = by if isinstance(by, str) else ""
    if name == "time":
        a, b = (_in_range(posts, str(written)) for written in between or ("", ""))
    else:
        values = values_of(posts, by)
        present = sorted(set(values) - {BLANK})
        if between is None and (len(present) < 2 or (len(present) > 2 and name not in PERIODS)):
            raise SettingError(f"Name the two to compare (--between). {_listed(present)}")
        chosen = [_value(str(each), name, present) for each in between or present[-2:]]
        a, b = (Side(one, [at for at, of in enumerate(values) if of == one]) for one in chosen)
    if not set(a.rows).isdisjoint(b.rows):
        raise SettingError(f"{a.name} and {b.name} have posts in common. Give two that are apart.")
    return a, b


def _in_range(posts: Sequence[Post], written: str) -> Side:
    since, is_range, until = written.partition("..")
    if not written:
        raise SettingError("Name the two ranges (--between), such as ..2025-03-09 and 2025-03-10..")
    span = TimeRange.parse(since, until if is_range else since)
    if rows := [row for row, post in enumerate(posts) if span.holds(post.time)]:
        return Side(written, rows)
    has_times = any(post.time for post in posts)
    raise SettingError(f"No post is from {written}. Give another range." if has_times else NO_TIMES)


def _value(written: str, by: str, present: list[str]) -> str:
    """Letter case matters only if it must, and any time names the period that it is in."""
    alike = [value for value in present if value.casefold() == written.strip().casefold()]
    if written in present or len(alike) == 1:
        return written if written in present else alike[0]
    is_date = by in PERIODS and len(written) > len("2025-W10")
    if is_date and (period := period_of(parse_time(written), by)) in present:
        return period
    raise SettingError(f"No post has {written!r}. {_listed(present)}")


def _listed(values: list[str]) -> str:
    more = ", ..." * (len(values) > LISTED_VALUES)
    return (
        f"The posts have: {', '.join(f'{v:.40}' for v in values[:LISTED_VALUES]) or 'none'}{more}."
    )
