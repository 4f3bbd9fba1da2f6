"""Posts and the results of jobs as frames, and as tables in a notebook."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import Any, TypeVar

from spacy_msa.errors import InputError, MissingExtraError, SettingError
from spacy_msa.io.arrow_columns import arrow_array, arrow_type, kind_of
from spacy_msa.io.json_codec import as_text
from spacy_msa.posts.headers import Header
from spacy_msa.posts.post import Post
from spacy_msa.posts.rows import Row

BACKENDS = ("pandas", "polars", "pyarrow")
SHOWN_ROWS, SHOWN_CHARACTERS = 20, 300

T = TypeVar("T")


class Results(list[T]):
    """A list that a notebook shows as a table."""

    def _repr_html_(self) -> str:
        return html_table([_row(item) for item in self[:SHOWN_ROWS]], len(self))


def to_frame(results: Iterable[Any], backend: str = "pandas") -> Any:
    """Make a frame of posts, or of a job's results with their reasons.

    Args:
        results: Posts, verdicts, hits, tags, placements, clusters, copy groups, campaigns, pairs
            of accounts, concepts, reasons, or the rows of a summary or a comparison.
        backend: "pandas", "polars" or "pyarrow".

    Returns:
        A frame with a row for each. A post gives its fields and its record's other columns.

    Example:
        >>> from spacy_msa import Deduplicator, to_frame
        >>> frame = to_frame(Deduplicator().add_many(["Bridge shut", "RT @ann: Bridge shut"]))
        >>> list(frame.columns)
        ['id', 'text', 'duplicate_of', 'score', 'reason']
    """
    import narwhals.stable.v2 as nw
    import pyarrow as pa

    if backend not in BACKENDS:
        raise SettingError(f"There is no backend {backend!r}. Choose from {', '.join(BACKENDS)}.")
    header = Header()
    rows = [header.fit(_row(item)) for item in results]
    columns = {name: [row.get(name) for row in rows] for name in header.names}
    arrays = [arrow_array(each, arrow_type(set(map(kind_of, each)))) for each in columns.values()]
    try:
        return nw.from_arrow(pa.table(arrays, list(columns)), backend=backend).to_native()  # type: ignore[arg-type]
    except ModuleNotFoundError:
        raise MissingExtraError(f"{backend} is not installed. Run: pip install {backend}") from None


def post_row(post: Post, **added: Any) -> dict[str, Any]:
    """Its known fields, its record's other columns, and `added`. A column in the way is renamed."""
    fields = {name: getattr(post, name) for name in ("time", "author", "language", "link")}
    row = {"id": post.id, "text": post.text} | {k: v for k, v in fields.items() if v is not None}
    for name, value in (post.record or {}).items():
        if name not in row or (name != "time" and value and as_text(value) != row[name]):
            while name in row or name in added:
                name = f"original_{name}"
            row[name] = value
    return row | added


def html_table(rows: Sequence[Row], total: int) -> str:
    names = list({name: None for row in rows for name in row})

    def line(tag: str, cells: Iterable[Any]) -> str:
        texts = ("" if cell is None else as_text(cell)[:SHOWN_CHARACTERS] for cell in cells)
        return f"<tr>{''.join(f'<{tag}>{escape(text)}</{tag}>' for text in texts)}</tr>"

    body = "".join(line("td", map(row.get, names)) for row in rows)
    more = f"<p>{len(rows):,} of {total:,} rows</p>" * (total > len(rows) or not total)
    # The classes keep MathJax from reading "$5 or $6" as a formula.
    table = f"<table><thead>{line('th', names)}</thead><tbody>{body}</tbody></table>"
    return f'<div class="tex2jax_ignore mathjax_ignore">{table}{more}</div>'


def _row(item: Any) -> Row:
    if isinstance(item, Post):
        return post_row(item)
    if isinstance(item, Mapping):
        return item
    if hasattr(item, "to_row"):
        return dict(item.to_row())
    raise InputError(f"A {type(item).__name__} is no row. Pass posts or results, in one flat list.")
