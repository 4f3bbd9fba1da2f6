"""Add duplicates, tags or clusters to a frame, whose ids, times and authors count too."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from spacy_msa.clustering.model import Clustering
from spacy_msa.clustering.pipeline import cluster
from spacy_msa.dedup.deduplicator import Deduplicator
from spacy_msa.distributed.frames import Frame
from spacy_msa.distributed.partitions import add_columns, column_names
from spacy_msa.errors import SettingError
from spacy_msa.posts.columns import ROLES, find_column
from spacy_msa.posts.frames import eager, frame_posts
from spacy_msa.posts.options import ReadOptions
from spacy_msa.tagging.tagger import Tagger
from spacy_msa.tagging.tags import annotations

_READING = (*(f"{role}_column" for role in ROLES), "date_order", "platform")


def add_duplicates(
    frame: Frame, *, reasons: bool = False, prefix: str = "", **options: Any
) -> Frame:
    """Add `duplicate_of`: the id of the earlier row that each row repeats, if any.

    Without a column of ids it is that row's index label or, in Polars, its number.

    Args:
        frame: A pandas, Polars or Dask frame. Dask gives all the rows to one task.
        reasons: Add `duplicate_score` and `duplicate_reason` too.
        prefix: Goes before the new columns' names.
        **options: Those of `Deduplicator`, such as `level`, and those of `read_posts` that name
            columns, such as `text_column`.

    Returns:
        The frame with the new columns.

    Example:
        >>> import pandas as pd
        >>> frame = pd.DataFrame({"id": [7, 8], "text": ["Bridge shut", "RT @ann: Bridge shut"]})
        >>> add_duplicates(frame)["duplicate_of"].tolist()
        [<NA>, 7]
    """
    names = ["duplicate_of", *["duplicate_score", "duplicate_reason"] * reasons]
    names, reading = [prefix + name for name in names], _reading(options)
    return add_columns(frame, names, partial(_duplicates, names, reading, options), by_row=False)


def add_tags(
    frame: Frame,
    labels: Tagger | Mapping[Any, Any] | Iterable[Any],
    *,
    prefix: str = "",
    **options: Any,
) -> Frame:
    """Add each post's `label`, with its `score` and `reason`.

    Args:
        frame: A pandas, Polars or Dask frame.
        labels: A `Tagger`, or the labels to make one of.
        prefix: Goes before the new columns' names.
        **options: Those of `Tagger`, such as `threshold`, and those of `read_posts` that name
            columns, such as `text_column`.

    Returns:
        The frame with the new columns. With `multi`, a post's labels are joined by "; ".

    Example:
        >>> import pandas as pd
        >>> frame = pd.DataFrame({"text": ["They lost my suitcase"]})
        >>> add_tags(frame, ["Lost luggage", "Late flight"])["label"][0]
        'Lost luggage'
    """
    reading = _reading(options)
    if isinstance(labels, Tagger) and options:
        raise SettingError(f"Pass {', '.join(options)} to the Tagger, or pass its labels here.")
    tagger = labels if isinstance(labels, Tagger) else Tagger(labels, **options)
    names = [prefix + name for name in ("label", "score", "reason")]
    return add_columns(frame, names, partial(_tags, names, reading, tagger))


def add_clusters(
    frame: Frame, clustering: Clustering | None = None, *, prefix: str = "", **options: Any
) -> Frame:
    """Add each post's `cluster`, which is -1 for none, and `cluster_name`.

    Args:
        frame: A pandas, Polars or Dask frame.
        clustering: One to assign the posts to. Without it they are clustered, and Dask gives all
            the rows to one task.
        prefix: Goes before the new columns' names.
        **options: Those of `cluster`, such as `by="theme"`, and those of `read_posts` that name
            columns, such as `text_column`.

    Returns:
        The frame with the new columns.

    Example:
        >>> import pandas as pd
        >>> texts = ["Earthquake hits Chile", "Strong earthquake in Chile", "soup"]
        >>> add_clusters(pd.DataFrame({"text": texts}))["cluster"].tolist()
        [0, 0, -1]
    """
    reading, names = _reading(options), [f"{prefix}cluster", f"{prefix}cluster_name"]
    if clustering and options:
        raise SettingError(f"A clustering is used as it is. Leave out {', '.join(options)}.")
    compute = partial(_clusters, names, reading, clustering, options)
    return add_columns(frame, names, compute, by_row=clustering is not None)


def _reading(options: dict[str, Any]) -> ReadOptions:
    """Take those of reading out of `options`."""
    return ReadOptions(**{name: options.pop(name) for name in _READING if name in options})


def _duplicates(names: list[str], reading: ReadOptions, options: dict, frame: Any) -> dict:
    posts = [replace(post, id=str(row)) for row, post in enumerate(frame_posts(frame, reading))]
    verdicts = list(Deduplicator(**options).add_many(posts))
    rows = [None if each.duplicate_of is None else int(each.duplicate_of) for each in verdicts]
    scores, reasons = [each.score for each in verdicts], [each.reason or None for each in verdicts]
    columns = _ids_at(frame, rows, reading), (scores, "float64"), (reasons, "string")
    return dict(zip(names, columns, strict=False))


def _ids_at(frame: Any, rows: list[int | None], reading: ReadOptions) -> tuple[Any, str | None]:
    """In the type that the ids have. A kept row without an id gives none, so that is refused."""
    table, column = eager(frame), find_column(column_names(frame), "id", reading.id_column)
    if column is not None and table.get_column(column).null_count():
        raise SettingError(f"Some rows have no {column!r}. Fill them in, or pass id_column=''.")
    if table.implementation.is_pandas():
        ids = frame.index.to_flat_index().to_series() if column is None else frame[column]
        places = np.array([-1 if row is None else row for row in rows], np.int64)
        return ids.convert_dtypes().array.take(places, allow_fill=True), None
    if column is None:
        return rows, "int64"
    ids = table.get_column(column).to_list()
    return [None if row is None else ids[row] for row in rows], None


def _tags(names: list[str], reading: ReadOptions, tagger: Tagger, frame: Any) -> dict:
    tags = tagger.tag_many(frame_posts(frame, replace(reading, times="ignored")))
    rows = [annotations(tag) for tag in tags]
    types = {"label": "string", "score": "float64", "reason": "string"}
    columns = [([row[field] for row in rows], dtype) for field, dtype in types.items()]
    return dict(zip(names, columns, strict=True))


def _clusters(
    names: list[str], reading: ReadOptions, saved: Clustering | None, options: dict, frame: Any
) -> dict:
    posts = frame_posts(frame, reading)
    clustering = saved or cluster(posts, **options)
    labels = saved.assign(posts) if saved else clustering.labels
    titles = [*(story.name for story in clustering.clusters), None]
    return {names[0]: (labels, "int64"), names[1]: ([titles[at] for at in labels], "string")}
