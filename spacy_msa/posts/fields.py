"""Make a Post of a record."""

import re
from datetime import datetime, time
from functools import lru_cache
from typing import Any, NamedTuple

from spacy_msa.errors import InputError
from spacy_msa.posts.columns import find_column, lookup, plain_name
from spacy_msa.posts.json_codec import as_text
from spacy_msa.posts.options import ReadOptions
from spacy_msa.posts.platforms import Found
from spacy_msa.posts.post import Post
from spacy_msa.posts.sources import Source
from spacy_msa.posts.times import parse_time

# How people keep a spreadsheet from rounding an id: '123', '123, "123" or ="123".
_PROTECTED_ID = re.compile(r"""=?["'](\d+)["']?""")
_ROUNDED_ID = re.compile(r"\d([.,]\d+)?[eE]\+\d\d")
_CLOCK = re.compile(r"\d\d?:\d\d(?!.*\d{4}$)")


class Columns(NamedTuple):
    text: Any
    other_text: Any
    id: Any
    time: Any
    date: Any


class PostMaker:
    """Finds the text, id and time in each of one source's records."""

    def __init__(self, source: Source, options: ReadOptions, format: str) -> None:
        self._source = source
        self._options = options
        self._chosen = (options.text_column, options.id_column, options.time_column)
        self._columns = lru_cache(256)(self._find_columns)
        self._is_json = format in ("json", "jsonl")

    def __call__(self, found: Found, line: int, position: int | None) -> Post:
        record, text, id, time = found
        if not isinstance(record, dict):
            raise InputError("The record is not a JSON object. Mend or remove it.")
        columns = self._columns(tuple(record))
        if text is None or self._options.text_column:
            text = self._text(self._value(record, columns.text, "text", is_needed=True))
            if columns.other_text and isinstance(other := record[columns.other_text], str):
                text = max(text, other, key=len)
        if id is None or self._options.id_column:
            id = self._value(record, columns.id, "id")
        if self._options.times == "ignored" and not self._options.time_column:
            time = None
        else:
            if time is None or self._options.time_column:
                time = self._time_value(record, columns)
            time = self._time(time, line)
        id = self._id(id, line) or (None if position is None else str(position))
        return Post(text, id, time, record)

    def _find_columns(self, names: tuple[str, ...]) -> Columns:
        roles = zip(("text", "id", "time"), self._chosen, strict=True)
        text, id, time = (find_column(names, role, chosen) for role, chosen in roles)
        # Exports with both fill in "full_text" only for long posts, or leave it cut in retweets.
        has_both = not self._options.text_column and plain_name(text) == "fulltext"
        other_text = find_column(names, "text", "text") if has_both else None
        return Columns(text, other_text, id, time, find_column(names, "time", "date"))

    def _value(
        self, record: dict[str, Any], column: Any, role: str, is_needed: bool = False
    ) -> Any:
        if column is not None:
            return record[column]
        chosen = getattr(self._options, f"{role}_column")
        if not (chosen or is_needed):
            return None
        try:
            return lookup(record, chosen or role)
        except KeyError:
            wanted = repr(chosen) if chosen else f"with a usual name for the {role}"
            names = ", ".join(f"{name:.40}" for name in list(record)[:30]) or "none"
            raise InputError(
                f"There is no column or field {wanted}. The record has: {names}. "
                f"Pass --{role}-column NAME."
            ) from None

    def _text(self, value: Any) -> str:
        if isinstance(value, str):
            return value
        if value is None:
            return ""
        if not self._is_json and not isinstance(value, dict | list | bytes):
            return as_text(value)  # A spreadsheet makes a number of the post "2024".
        raise InputError(
            f"The text is {type(value).__name__}, not a string. Mend it, or pass --text-column."
        )

    def _id(self, value: Any, line: int) -> str | None:
        if isinstance(value, str) and (self._is_json or value.isdigit()):
            return value
        if value is None or value != value:
            return None
        if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
            value = int(value)
        if isinstance(value, dict) and len(value) == 1:
            [value] = value.values()  # MongoDB's {"$numberLong": "1"}.
        id = str(value).strip()
        if protected := _PROTECTED_ID.fullmatch(id):
            return protected[1]
        if isinstance(value, float) or _ROUNDED_ID.fullmatch(id):
            self._warn(
                "id",
                line,
                f"The id {id} was stored as a rounded number, so posts may share an id. Export "
                "the ids as text, or pass --id-column '' to number the posts.",
            )
        return id

    def _time_value(self, record: dict[str, Any], columns: Columns) -> Any:
        value = self._value(record, columns.time, "time")
        is_clock = isinstance(value, time) or (isinstance(value, str) and _CLOCK.match(value))
        if is_clock and columns.date not in (None, columns.time):
            day = record[columns.date]
            return f"{day.date() if isinstance(day, datetime) else day} {value}"
        return value

    def _time(self, value: Any, line: int) -> datetime | None:
        is_needed = self._options.times == "required"
        if value is None or value == "":
            if is_needed:
                raise InputError("The post has no time. Add one, or pass --time-column NAME.")
            return None
        try:
            return parse_time(value, self._options.date_order)
        except InputError as error:
            if is_needed or self._options.time_column:
                raise
            self._warn("time", line, f"{error} Such posts are read without a time.")
            return None

    def _warn(self, topic: str, line: int, problem: str) -> None:
        self._source.problems.warn(topic, str(self._source.error(line, problem)))
