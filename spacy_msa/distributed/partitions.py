"""Add columns that are computed from a frame's posts: at once or, for Dask, lazily."""

from collections.abc import Callable, Collection, Mapping
from typing import Any
from uuid import uuid4

from spacy_msa.errors import InputError, SettingError

Compute = Callable[[Any], Mapping[str, tuple[Any, str | None]]]
"""From an eager frame to each new column's values and its type: "string", "float64", "int64", or
None for values that are already the frame's own kind of array."""


def add_columns(
    frame: Any, names: Collection[str], compute: Compute, *, by_row: bool = True
) -> Any:
    """Unless a row's result depends only on that row, one Dask task gets all the rows."""
    if not hasattr(frame, "columns"):
        raise InputError(f"Expected a pandas, Polars or Dask frame, not a {type(frame).__name__}.")
    for name in set(names).intersection(column_names(frame)):
        option = "another as column=" if len(names) == 1 else "a prefix="
        raise SettingError(f"The frame already has a column {name!r}. Pass {option}.")
    if not hasattr(frame, "map_partitions"):
        return _add(frame, compute)

    from dask import dataframe, delayed

    meta = _add(frame._meta, compute)
    # As a node of the graph it reaches each worker once, not with each task.
    shared = delayed(compute, traverse=False, name=f"spacy-msa-{uuid4().hex}")
    if by_row:
        return frame.map_partitions(_add, shared, meta=meta)
    parts = delayed(_add_to_all, nout=frame.npartitions)(frame.to_delayed(), shared)
    divisions = frame.divisions if frame.known_divisions else None
    return dataframe.from_delayed(list(parts), meta, divisions, verify_meta=False)


def column_names(frame: Any) -> list[Any]:
    import narwhals.stable.v2 as nw

    return list(nw.from_native(frame).collect_schema().names())


def _add(frame: Any, compute: Compute) -> Any:
    import narwhals.stable.v2 as nw

    from spacy_msa.posts.frames import eager

    table, columns = eager(frame), compute(frame)
    if table.implementation.is_pandas():  # narwhals would choose types that hold no missing value.
        import pandas as pd

        return frame.assign(**{k: pd.array(v, dtype=kind) for k, (v, kind) in columns.items()})
    kinds = {"string": nw.String, "float64": nw.Float64, "int64": nw.Int64, None: None}
    return table.with_columns(
        nw.new_series(name, values, kinds[kind], backend=table.implementation)
        for name, (values, kind) in columns.items()
    ).to_native()


def _add_to_all(parts: list[Any], compute: Compute) -> list[Any]:
    import pandas as pd

    whole, start, added = _add(pd.concat(parts), compute), 0, []
    for part in parts:
        added.append(whole.iloc[start : (start := start + len(part))])
    return added
