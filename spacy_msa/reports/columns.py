"""The columns of the posts' records that a reader can count and filter by."""

from collections.abc import Iterable, Sequence
from typing import Any

from spacy_msa.errors import SettingError
from spacy_msa.io.json_codec import as_text
from spacy_msa.posts.columns import column_named, find_column
from spacy_msa.posts.post import Post
from spacy_msa.reports.file_names import file_names, is_path_column

FIELDS = ("text", "id", "time", "author", "language", "link", "source")
"""What a page holds of every post. It holds a column only if that is named."""

SAMPLED_POSTS = 2000

Cells = list[str | None]


def record_columns(posts: Sequence[Post], names: Sequence[str]) -> dict[str, Cells]:
    """The cells of the named columns, each under the records' own spelling of its name."""
    present = _column_names(posts) if names else ()
    columns = {}
    for name in names:
        column = column_named(present, name) if posts else name
        if column is None:
            raise SettingError(
                f"The posts have no column {name!r}. "
                f"Choose from: {', '.join(map(str, present)) or 'none'}."
            )
        columns[column] = _cells(posts, column)
    return columns


def other_columns(posts: Sequence[Post]) -> list[str]:
    """The columns that would add something to the fields, those with the fewest values first."""
    sample = posts[:: len(posts) // SAMPLED_POSTS + 1]
    fields = [[_cell(getattr(post, field)) for post in sample] for field in FIELDS]
    names, values = _column_names(sample), {}
    times = find_column(names, "time") if any(post.time for post in sample) else None
    for name in names:
        cells = _cells(sample, name)
        if any(cells) and cells not in fields and name != times and not is_path_column(name):
            values[name] = len({*cells})
    return sorted(values, key=lambda name: (values[name] == 1, values[name]))


def coded(cells: Iterable[str | None]) -> dict[str, Any]:
    """The distinct `values`, and each cell's place among them. An empty cell has place 0."""
    places = {"": 0}
    codes = [places.setdefault(cell or "", len(places)) for cell in cells]
    return {"values": list(places), "codes": codes}


def _column_names(posts: Sequence[Post]) -> tuple[str, ...]:
    return tuple({name: None for post in posts for name in post.record or ()})


def _cells(posts: Sequence[Post], column: str) -> Cells:
    cells = [_cell((post.record or {}).get(column)) for post in posts]
    if is_path_column(column):
        names = file_names(filter(None, dict.fromkeys(cells)))
        return [cell and names[cell] for cell in cells]
    return cells


def _cell(value: Any) -> str | None:
    if value is None or isinstance(value, dict | list | tuple):
        return None
    return as_text(value).strip() or None
