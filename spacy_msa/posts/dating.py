"""Give the posts of one source their times: from a column, or else from an id of X's."""

import re
from collections.abc import Callable
from datetime import datetime
from itertools import chain, islice
from typing import Any

from spacy_msa.errors import InputError
from spacy_msa.io.sources import Source
from spacy_msa.posts import x_ids
from spacy_msa.posts.columns import find_column
from spacy_msa.posts.found import Record, Records, at
from spacy_msa.posts.options import ReadOptions
from spacy_msa.posts.times import (
    date_order_of,
    from_cell,
    from_iso,
    from_twitter,
    has_year_last,
    parse_time,
)

_ROWS_FOR_PROOF = 20_000
_CLOCK = re.compile(r"\d\d?:\d\d[\d:.]*\s*([AP]M)?\s*(Z|[A-Z]{3,4}|[+-][\d:]+)?", re.I)


def proven_date_order(records: Records, time_column: str | None) -> tuple[str | None, Records]:
    """The order that an early row proves, if dates are like 01/02/2024, and all records again."""
    head = list(islice(records, 1))
    first = head[0][1] if head and isinstance(head[0][1], dict) else {}
    names = find_column(first, "time", time_column), find_column(first, "time", "date")
    order = None
    if name := next((name for name in names if has_year_last(first.get(name))), None):
        order = date_order_of(first[name])
        while not order and len(head) < _ROWS_FOR_PROOF and (row := next(records, None)):
            head.append(row)
            order = date_order_of(at(row[1], name))
    return order, chain(head, records)


def time_cell(fields: Record, name: Any, date_name: Any) -> Any:
    """A column that holds only the time of day is joined to the column of the date."""
    value = fields[name]
    if date_name not in (None, name) and _CLOCK.fullmatch(str(value).strip()):
        day = from_cell(fields[date_name])
        return f"{day.date() if isinstance(day, datetime) else day} {value}"
    return value


class Dater:
    """`is_from_x` is asked if the ids could be X's while the records do not say so."""

    def __init__(
        self, source: Source, options: ReadOptions, is_json: bool, is_from_x: Callable[[], bool]
    ) -> None:
        self._source = source
        self._is_json = is_json
        self._is_from_x = is_from_x
        self._date_order = options.date_order
        self._needs_time = options.times == "required"
        self._is_quiet = options.times == "quiet"
        self._is_strict = self._needs_time or bool(options.time_column)
        is_one_table = not (is_json or len(options.inputs) > 1)
        self._may_skip = self._is_quiet and is_one_table and not options.date_order

    def can_skip(self, cell: Any) -> bool:
        """Whether a usual column's cell will say the same in any output, and no job needs it.

        A number would not: a spreadsheet's day is a Unix time in JSON.
        """
        return self._may_skip and isinstance(cell, str) and bool(cell.strip("0123456789., "))

    def read(self, value: Any, line: int) -> datetime | None:
        if time := from_iso(value) or from_twitter(value):
            return time
        try:
            self._date_order = self._date_order or date_order_of(value)
            return parse_time(value if self._is_json else from_cell(value), self._date_order)
        except InputError as error:
            if self._is_strict:
                raise
            if self._is_quiet:
                return None
            problem = self._source.error(line, f"{error} Such posts are read without a time.")
            self._source.problems.warn("time", str(problem))
            return None

    def from_id(self, id: str | None, x_id: str | None, link: str | None) -> datetime | None:
        """The time of a post whose record has none."""
        x_id = x_id or (link and x_ids.id_in(link))
        if not (x_id or self._needs_time or (id and len(id) > 15)):  # Too short to hold a time.
            return None
        time = x_ids.time_in(x_id or id)
        if self._is_quiet:
            return time if x_id else None
        if time and (x_id or self._is_from_x()):
            if "time from id" not in (problems := self._source.problems).messages:
                taken = "has posts without a time, so it is taken from their X ids."
                problems.warn("time from id", f"{self._source.name} {taken}")
            return time
        if self._needs_time:
            hint = " If its id is from X, pass --platform x." if time else ""
            raise InputError(f"The post has no time. Add one, or pass --time-column NAME.{hint}")
        return None
