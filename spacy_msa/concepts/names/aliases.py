"""The ways in which posts write a name."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from spacy_msa.arrays.batching import batched
from spacy_msa.concepts.names import records
from spacy_msa.concepts.names.kinds import base_of
from spacy_msa.concepts.names.records import (
    EVENT,
    ORGANIZATION,
    PERSON,
    PLACE,
    PRODUCT,
    TOPIC,
    WORK,
)
from spacy_msa.concepts.names.spelling import MOST_WORDS, folded
from spacy_msa.reading.reader import BATCH_POSTS, Reader
from spacy_msa.reading.term import SYMBOL

WELL_KNOWN, FAMOUS = 1.0, 3.0  # The fame at which a surname, or a first name, may stand alone.

_COMPANY = re.compile(
    r",? (?:Inc|Ltd|Corp|Co|LLC|plc|AG|S\.A|Corporation|Company|Group|Motors?|Motor Company|"
    r"Holdings|International|Platforms|Electronics|Air ?[Ll]ines|Airways|A?\.?[FSC]\.?[CF]"
    r"|University)\.?$|^(?:A?\.?[FS]\.?C|A\.?[CS]|S\.S\.C)\.? |\.com$"
)
_CLUB = re.compile(r" (?:United|City|Hotspur|Rovers|Wanderers|Athletic|Albion|Town|County)$")
_AREA = re.compile(
    r" (?:[Pp]rovince|[Dd]istrict|[Rr]egion|Prefecture|Governorate|Oblast|State|Department|Islands?"
    r"|City|Stadium|Municipality|Strip)$|^(?:Province|State|Region|City|Provincia) (?:of|di|de) "
)
_PLAIN = re.compile(r"[^\W\d_]+(?:[ -][^\W\d_]+)*").fullmatch
_YEAR = re.compile(r"^\d{4}(?:[–-]\d+)? ")
_STORM = re.compile(r"^(?:Hurricane|Typhoon|Cyclone|Tropical Storm) ")
_JUNIOR = re.compile(r",? [JS]r\.?$")
_SAINT = re.compile(r"^(Saint|St\.?|Mount|Fort) ")
_ABBREVIATED = {"Saint": "St", "St": "Saint", "St.": "Saint", "Mount": "Mt", "Fort": "Ft"}


def aliases_of(
    title: str, kind: int, fame: float, listed: Iterable[str] = (), is_team: bool = False
) -> Iterator[tuple[str, int]]:
    """A thing's aliases, with the surest first."""
    base = base_of(title)
    if kind in (PLACE, PERSON):
        base = _JUNIOR.sub("", base).partition(", ")[0]
    yield base, records.TITLE if base == title else records.BASE
    for alias in listed:
        is_too_short = sum(map(str.isalnum, alias)) < 3 and not alias.isupper()
        if not is_too_short and (kind != PLACE or ", " not in alias):  # "Paris, Texas" is two.
            yield alias, records.ACRONYM if alias.isupper() and len(alias) < 7 else records.LISTED
    if kind == TOPIC:
        return
    words = base.split() or [title]
    if saint := _SAINT.match(base):
        yield f"{_ABBREVIATED[saint[1]]} {base[saint.end() :]}", records.LISTED
    if words[0] == "The" and words[1:]:
        yield base[4:], records.LISTED if words[2:] else records.SHORT
    if kind == PERSON and 2 <= len(words) <= 4 and "of" not in words and "the" not in words:
        if words[2:] and words[1].endswith("."):
            yield f"{words[0]} {words[-1]}", records.LISTED
        if fame >= WELL_KNOWN and not words[-1].isupper():
            yield words[-1], records.SURNAME
            if words[2:] and words[-2].lower() in ("bin", "van", "de", "von", "al", "del"):
                yield " ".join(words[-2:]), records.SURNAME
        if fame >= FAMOUS:
            yield words[0], records.GIVEN
    for short in _shortened(base, kind, is_team):
        if short != base:
            yield short, records.SHORT
    initials = "".join(word[0] for word in words if word[0].isupper() and word != "The")
    if kind == ORGANIZATION and not is_team and len(initials) > 2 and fame >= WELL_KNOWN:
        yield initials, records.ACRONYM


def _shortened(base: str, kind: int, is_team: bool) -> Iterator[str]:
    if kind in (ORGANIZATION, PRODUCT):
        yield (short := _COMPANY.sub("", base.removeprefix("The ")))
        if short != base:
            yield _CLUB.sub("", short)
        elif is_team and base.endswith(("s", "Sox", "Heat", "Magic", "Jazz", "Thunder")):
            words = base.split()
            yield from (" ".join(words[at:]) for at in range(1, len(words)))
    elif kind == PLACE:
        yield _AREA.sub("", base)
    elif kind == EVENT:
        yield _YEAR.sub("", base)
        yield _STORM.sub("", base)
    elif kind == WORK:
        yield from (part for part in re.split(": | – ", base) if " " in part)


def spellings_of(aliases: Sequence[str]) -> list[tuple[int, str, int]]:
    """Each alias's place, its folded spelling and its number of words.

    One with marks or digits is also given as it is read: "McDonald's" as "mcdonald".
    """
    counts = (len(alias.replace("-", " ").split()) for alias in aliases)
    found = list(zip(range(len(aliases)), folded(aliases), counts, strict=True))
    marked = [at for at, alias in enumerate(aliases) if not _PLAIN(alias)]
    for places in batched(marked, BATCH_POSTS):
        batch = Reader(language="en").read_many([aliases[at] for at in places])
        batch = batch.select(batch.kinds < int(SYMBOL))
        words, limits = folded(batch.spellings), pairwise(batch.starts.tolist())
        for at, (start, end) in zip(places, limits, strict=True):
            found.append((at, "".join(words[start:end]), end - start))
    return [(at, text, count) for at, text, count in found if text[1:] and count <= MOST_WORDS]
