"""The rows of a pandas, Polars or Arrow frame as Posts. Columns are found as a file's are."""

import io
from dataclasses import replace
from itertools import count
from typing import Any

import narwhals.stable.v2 as nw

from spacy_msa.errors import InputError
from spacy_msa.io.problems import Problems
from spacy_msa.io.sources import Source
from spacy_msa.posts.dating import proven_date_order
from spacy_msa.posts.fields import PostMaker
from spacy_msa.posts.options import ReadOptions
from spacy_msa.posts.post import Post


def eager(frame: Any) -> Any:
    """As narwhals has it."""
    found = nw.from_native(frame, pass_through=True)
    if isinstance(found, nw.DataFrame):
        return found
    is_lazy = isinstance(found, nw.LazyFrame)
    remedy = "Call its compute() or collect() first." if is_lazy else "Pass one of those."
    raise InputError(f"This {type(frame).__name__} is no pandas, Polars or Arrow frame. {remedy}")


def cells_of(column: Any) -> list[Any]:
    """A column's values, with None for any that is missing."""
    if hasattr(column, "isna"):  # pandas has several kinds of missing value.
        return column.astype(object).where(column.notna(), None).tolist()
    return list(nw.from_native(column, series_only=True).to_list())


def frame_posts(frame: Any, options: ReadOptions | None = None) -> list[Post]:
    """One for each row, in order. A frame of one column holds texts, whatever that is called."""
    table, options = eager(frame), options or ReadOptions()
    columns = {str(name): cells_of(table.get_column(name).to_native()) for name in table.columns}
    if len(columns) == 1 and options.text_column is None:
        options = replace(options, text_column=next(iter(columns)))
    rows = (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))
    order, records = proven_date_order(enumerate(rows), options.time_column)
    options = replace(options, date_order=options.date_order or order, include_private=True)

    source = Source(io.BufferedReader(io.BytesIO()), "The frame", "", problems=Problems())
    source.unit = "row"
    is_nested = any(isinstance(cell, dict) for cells in columns.values() for cell in cells)
    maker = PostMaker(source, options, "parquet" if is_nested else "csv", count(), lambda: False)
    posts = [
        replace(post, source=None) if post.source == source.name else post
        for post in maker.posts(records)
    ]
    if len(posts) != len(table):
        raise InputError(
            f"The frame's {len(table):,} rows hold {len(posts):,} posts. For a row to each post, "
            "read the file with to_frame(read_posts(path))."
        )
    return posts
