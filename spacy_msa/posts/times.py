"""Read a time as platforms and spreadsheets write it, and refuse to guess."""

import re
from datetime import MAXYEAR, MINYEAR, UTC, date, datetime, timedelta, timezone
from numbers import Real

from spacy_msa.errors import InputError

DATE_ORDERS = ("dmy", "mdy")

_ASSUMED_UTC = timezone(timedelta(0), "UTC")  # Equal to UTC, but another object.
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_COUNT = re.compile(r"\d{9,19}(\.\d+)?")
_COMPACT = re.compile(r"(19|20)\d\d[01]\d[0-3]\d(\d{4}|\d{6})?")  # 20240131, 202401310930
_SERIAL = re.compile(r"[3-6]\d{4}([.,]\d+)?")  # From 1982 to 2091.
_TWITTER = re.compile(r"\w{3} (\w{3}) (\d\d) (\d\d:\d\d:\d\d) ([+-]\d{4}) (20\d\d)")
_YEAR_LAST = re.compile(r"(?<![\d:/.-])(\d\d?)([/.-]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?![\d:])")
_ZONE_AND_OFFSET = re.compile(r"(?:GMT|UTC) ?(?=[+-]\d)| \(.*\)$")
_MONTH_NAMES = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec"
_MONTHS = {name: number for number, name in enumerate(_MONTH_NAMES.split(), 1)}
_ZONE_HOURS = {"UTC": 0, "GMT": 0, "Z": 0, "CET": 1, "CEST": 2, "EST": -5, "EDT": -4, "CDT": -5}
_ZONE_HOURS |= {"MST": -7, "MDT": -6, "PST": -8, "PDT": -7, "AKST": -9, "AKDT": -8, "HST": -10}
_ZONE_HOURS |= {"BST": 1, "WET": 0, "WEST": 1, "EET": 2, "EEST": 3, "MSK": 3, "BRT": -3, "BRST": -2}
_ZONE_HOURS |= {"WAT": 1, "CAT": 2, "SAST": 2, "EAT": 3, "PKT": 5, "WIB": 7, "SGT": 8, "HKT": 8}
_ZONE_HOURS |= {"PHT": 8, "JST": 9, "KST": 9, "AWST": 8, "AEST": 10, "AEDT": 11, "NZST": 12}
_ZONE_HOURS |= {"NZDT": 13}


class AmbiguousDateError(InputError):
    """A date such as 01/02/2024."""


def parse_time(value: object, date_order: str | None = None) -> datetime:
    """An aware datetime from a datetime, a date, a Unix time or a string. No zone means UTC."""
    try:
        time = _from_text(value.strip(), date_order) if type(value) is str else _parse(value)
        if not time.tzinfo:
            return time.replace(tzinfo=_ASSUMED_UTC)
        if time.tzinfo is not UTC:
            time.astimezone(UTC)  # An offset may be absurd, or lead out of the years 1 to 9999.
        return time
    except InputError:
        raise
    except (ValueError, OverflowError):
        raise InputError(
            f"{value!r:.60} is not a date and time. Write it like 2024-01-31T09:30:00Z."
        ) from None


def from_iso(value: object) -> datetime | None:
    """A quick way for the most usual spelling, ISO 8601 in this century. None for any other."""
    if type(value) is str and value[4:5] == "-" and value.startswith("20"):
        try:
            time = datetime.fromisoformat(value)
        except ValueError:
            return None
        return time if time.tzinfo else time.replace(tzinfo=_ASSUMED_UTC)
    return None


def from_twitter(value: object) -> datetime | None:
    """A quick way for "Wed Jan 31 09:30:00 +0000 2024". None for any other spelling."""
    if type(value) is not str or not (match := _TWITTER.fullmatch(value)):
        return None
    month, day, clock, zone, year = match.groups()
    try:
        return datetime.fromisoformat(f"{year}-{_MONTHS[month]:02}-{day}T{clock}{zone}")
    except (KeyError, ValueError):
        return None


def is_usable(time: object) -> bool:
    """Whether `time` is plainly what `parse_time` would give."""
    return type(time) is datetime and time.tzinfo is not None and MINYEAR < time.year < MAXYEAR


def has_assumed_zone(time: datetime) -> bool:
    """Whether it was written without a zone, so that UTC is only our guess."""
    return type(time.tzinfo) is timezone and time.tzinfo is not UTC and time.tzname() == "UTC"


def from_cell(value: object) -> object:
    """A table's cell as `parse_time` should see it: spreadsheets count days from 1900."""
    text = str(value).strip()
    if _SERIAL.fullmatch(text):
        seconds = round(float(text.replace(",", ".")) * 86_400)
        return datetime(1899, 12, 30) + timedelta(seconds=seconds)
    return text if isinstance(value, str | Real) else value


def has_year_last(value: object) -> bool:
    return isinstance(value, str) and not value[:4].isdigit() and bool(_YEAR_LAST.search(value))


def date_order_of(value: object) -> str | None:
    """The order that a date such as 31/01/2024 proves."""
    match = _YEAR_LAST.search(str(value)) if has_year_last(value) else None
    if match is None or max(int(match[1]), int(match[3])) <= 12:
        return None
    return "dmy" if int(match[1]) > 12 else "mdy"


def _parse(value: object) -> datetime:
    if isinstance(value, datetime):
        return datetime.combine(value.date(), value.timetz())  # Not a subclass, such as pandas'.
    if isinstance(value, date):
        return datetime(value.year, value.month, value.day)
    if isinstance(value, Real) and not _COMPACT.fullmatch(str(value)):
        return _from_count(float(value))
    return _from_text(str(value).strip(), None)


def _from_count(count: float) -> datetime:
    """Seconds, milli-, micro- or nanoseconds since 1970: only one of them falls in our era."""
    while count >= 1e11 and count != float("inf"):
        count /= 1000
    return _EPOCH + timedelta(seconds=count)


def _from_text(text: str, date_order: str | None) -> datetime:
    if _COUNT.fullmatch(text) and not _COMPACT.fullmatch(text):
        return _from_count(float(text))
    if text[:1].isdigit() and (len(text) == 8 or not text.isdigit()):
        try:  # It would take the ninth of a run of digits for the "T", hence the test above.
            return datetime.fromisoformat(text)
        except ValueError:
            pass
    if time := from_twitter(text):
        return time
    if len(text) > 100 or (text.isdigit() and not _COMPACT.fullmatch(text)):
        raise ValueError(text)
    return _from_free_text(_YEAR_LAST.sub(lambda match: _year_first(match, date_order), text))


def _year_first(match: re.Match[str], date_order: str | None) -> str:
    first, second, year = int(match[1]), int(match[3]), match[4]
    date_order = date_order or date_order_of(match[0])
    if date_order is None and match[2] != "." and first != second:
        raise AmbiguousDateError(
            f"In {match[0]!r} the day or the month could come first. "
            "Pass --date-order dmy or --date-order mdy."
        )
    day, month = (second, first) if date_order == "mdy" else (first, second)
    return date(int(year) + (2000 if len(year) == 2 else 0), month, day).isoformat()


def _from_free_text(text: str) -> datetime:
    from dateutil import parser

    # dateutil would flip the sign of "GMT+2", and fill in a missing day or year from its default.
    text = _ZONE_AND_OFFSET.sub("", text).replace(" @ ", " ")  # Kibana puts @ before the clock.
    one, other = (
        parser.parse(text, default=default, tzinfos=_zone_offset)
        for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
    )
    if one != other:
        raise ValueError(text)
    return one


def _zone_offset(name: str | None, offset: int | None) -> int | None:
    if offset is not None or name is None:
        return offset
    if name not in _ZONE_HOURS:
        raise InputError(
            f"This is not a date that can be placed: the zone {name} is unknown or has several "
            "meanings. Replace it with its offset, such as +05:30."
        )
    return _ZONE_HOURS[name] * 3600
