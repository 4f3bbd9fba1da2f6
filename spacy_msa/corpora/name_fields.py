"""The fields that make a record a name: its aliases, its kind and where it is."""

import re
from typing import Any

from spacy_msa.corpora.article import tidy_titles

ALIASES = "aliases", "alias", "synonyms", "alternatenames", "othernames"
LATITUDES, LONGITUDES = ("latitude", "lat"), ("longitude", "lon", "lng", "long")
MARKS_OF_NAMES = {*ALIASES, "latitude", "lat"}

# A comma that is part of a name, as in "Acme, Inc.", separates nothing.
_COMMA = re.compile(r",(?!\s*(?:Inc|Ltd|LLC|Co|Corp|plc|Jr|Sr)\b)", re.IGNORECASE)


def name_fields(fields: dict[str, Any]) -> dict[str, Any]:
    """The Article's fields, from a record with plain keys. A ValueError says what is wrong."""
    latitude, longitude = _degrees(fields, LATITUDES, 90), _degrees(fields, LONGITUDES, 180)
    if (latitude is None) != (longitude is None):
        raise ValueError("The position is incomplete. Give a latitude and a longitude, or neither.")
    fame = fields.get("fame")
    return {
        "aliases": _aliases(_first(fields, ALIASES)),
        "kind": str(_first(fields, ("kind", "type")) or "") or None,
        "latitude": latitude,
        "longitude": longitude,
        "country": str(_first(fields, ("country", "countrycode")) or "") or None,
        "fame": fame if isinstance(fame, float) and 0 <= fame <= 8 else None,
    }


def _first(fields: dict[str, Any], keys: tuple[str, ...]) -> Any:
    return next((fields[key] for key in keys if fields.get(key) not in (None, "")), None)


def _aliases(value: Any) -> tuple[str, ...]:
    if isinstance(value, str):
        value = re.split(r"[|;\n]", value) if re.search(r"[|;\n]", value) else _COMMA.split(value)
    if value is not None and not (isinstance(value, list) and set(map(type, value)) <= {str}):
        raise ValueError('"aliases" must be a list of names, or one text with "|" between them.')
    return tidy_titles(alias.encode("utf-8", "replace").decode() for alias in value or ())


def _degrees(fields: dict[str, Any], keys: tuple[str, ...], limit: int) -> float | None:
    if (value := _first(fields, keys)) is None or not str(value).strip():
        return None
    try:
        degrees = float(str(value).replace(",", ".").replace("−", "-"))
    except ValueError:
        degrees = float("nan")
    if not abs(degrees) <= limit:
        raise ValueError(
            f"The {keys[0]} {value!r} is no number from -{limit} to {limit}. Use decimal degrees."
        )
    return degrees
