"""Arrow's type for a column of plain values, which may be of several types."""

from collections.abc import Iterable, Set
from datetime import date, datetime
from typing import Any

from spacy_msa.io.json_codec import as_text

_EXACT_IN_FLOAT = 2**53


def kind_of(value: Any) -> str | None:
    if isinstance(value, datetime):
        return "time" if value.tzinfo else "local time"
    if type(value) is int and abs(value) >= _EXACT_IN_FLOAT:
        return "long" if abs(value) < 2**63 else "str"
    return None if value is None else "date" if type(value) is date else type(value).__name__


def arrow_type(kinds: Set[str | None]) -> Any:
    """Text, unless one type holds all the kinds exactly."""
    import pyarrow as pa

    choices = [
        ({"bool"}, pa.bool_()),
        ({"int", "long"}, pa.int64()),
        ({"int", "float", "float64"}, pa.float64()),
        ({"time"}, pa.timestamp("us", "UTC")),
        ({"local time"}, pa.timestamp("us")),
        ({"date"}, pa.date32()),
    ]
    present = set(kinds) - {None}
    return next((each for held, each in choices if present and present <= held), pa.string())


def arrow_array(values: Iterable[Any], kind: Any) -> Any:
    import pyarrow as pa

    if kind == pa.string():  # Half an emoji has no UTF-8.
        values = (None if v is None else as_text(v).encode(errors="replace") for v in values)
    return pa.array(list(values), kind)
