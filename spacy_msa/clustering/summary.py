"""A table with a row for each cluster, and counts of its posts by day or by any column."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import UTC
from typing import Any

from spacy_msa.clustering.story import Cluster
from spacy_msa.errors import SettingError
from spacy_msa.posts.post import Post
from spacy_msa.reports.columns import record_columns
from spacy_msa.reports.file_names import source_names

BLANK = "(blank)"
OTHER = "(other)"
MOST_VALUES = 50
MOST_DAYS = 1000


def summary_row(story: Cluster) -> dict[str, Any]:
    first = story.first
    return {
        "cluster": story.id,
        "cluster_name": story.name,
        "size": story.size,
        "distinct": story.distinct,
        "coherence": story.coherence,
        "concepts": "; ".join(concept.title for concept in story.concepts),
        "words": ", ".join(story.words),
        "hashtags": " ".join(story.hashtags),
        "representative": story.representative.text,
        "representative_id": story.representative.id,
        "parent": story.parent,
        "authors": story.authors or None,
        "first_time": first and first.time,
        "first_author": first and first.author,
        "first_id": first and first.id,
        "first_text": first and first.text,
        "peak": story.peak,
        "english_name": story.english_name,
    }


def assigned_rows(clusters: Sequence[Cluster], sizes: Counter[int]) -> list[dict[str, Any]]:
    """How many new posts each saved cluster got. All else that it knows is about the old posts."""
    return [
        {"cluster": label, "cluster_name": clusters[label].name, "size": size}
        for label, size in sorted(sizes.items())
        if label >= 0
    ]


def values_of(posts: Sequence[Post], by: str | Iterable[Any]) -> list[str]:
    """Each post's value: from a column, from its day in UTC or one of its fields, or as given."""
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
    elif by == "day" and by not in columns:
        cells = [post.time and post.time.astimezone(UTC).date().isoformat() for post in posts]
        if posts and not any(cells):
            raise SettingError("No post has a time. Name the column of times with --time-column.")
    else:
        (cells,) = record_columns(posts, [by]).values()
    return [cell or BLANK for cell in cells]


def counted(values: Sequence[str], labels: Sequence[int], clusters: int) -> list[dict[str, int]]:
    """For each cluster, how many of its posts have each value, in the values' order."""
    counts: list[dict[str, int]] = [{} for _ in range(clusters)]
    for (label, value), count in sorted(Counter(zip(labels, values, strict=True)).items()):
        if label >= 0:
            counts[label][value] = count
    return counts


def add_columns(
    rows: Sequence[dict[str, Any]], name: str, counts: Sequence[dict[str, int]]
) -> None:
    """Add a column for each common value, such as "airline: Delta", and one for the rest."""
    everyone: Counter[str] = Counter()
    for each in counts:
        everyone.update(each)
    shown = sorted(dict(everyone.most_common(MOST_DAYS if name == "day" else MOST_VALUES)))
    for row, each in zip(rows, counts, strict=True):
        row.update({f"{name}: {value}": each.get(value, 0) for value in shown})
        if len(shown) < len(everyone):
            row[f"{name}: {OTHER}"] = row["size"] - sum(each.get(value, 0) for value in shown)
