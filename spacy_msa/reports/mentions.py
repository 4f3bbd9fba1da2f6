"""Who and where the posts of a report name, and the words inside their hashtags."""

import gzip
from collections import Counter, defaultdict
from collections.abc import Sequence
from importlib.resources import files
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from spacy_msa.concepts.names.finding import Name, find_names
from spacy_msa.concepts.names.regions import commonest_region, locate
from spacy_msa.concepts.space import ConceptSpace
from spacy_msa.garbage import collector_paused
from spacy_msa.io.json_codec import loads
from spacy_msa.posts.post import Post
from spacy_msa.reading.batch import Batch
from spacy_msa.reading.reader import Reader
from spacy_msa.reading.records import FIRST
from spacy_msa.reading.topics import in_compound_tag

KINDS = ("person", "organization", "place")
SPELT_SHARE = 0.1
FAMOUS = 2
REGION_POSTS = 2000
POSTS_AT_ONCE = 10_000
POSTS_PER_MENTION = 2000  # Among so many texts, a name needs a second.


class _Use(NamedTuple):
    """One mention. `is_spelt` if it has the title's letters. A user's own names pass both tests."""

    text: str
    name: Name
    written: str
    is_spelt: bool
    is_famous: bool


@collector_paused()
def mentions(posts: Sequence[Post], reader: Reader, spaces: Sequence[ConceptSpace]) -> dict:
    """`names` has the commonest first, and `named` each post's places in that list."""
    distinct = list({post.text: post for post in posts}.values())
    own = [space for space in spaces if space.has_names and not space.is_wikinames]
    spaces, reader = [*own, ConceptSpace.load("wikinames")], reader.without_spelling()
    sample = reader.batches(distinct[:: len(distinct) // REGION_POSTS + 1])
    regions = locate(region, spaces) if (region := commonest_region(sample, spaces)) else []

    uses: dict[str, list[_Use]] = defaultdict(list)
    tag_words: dict[str, str] = {}
    for batch in reader.batches(distinct, size=POSTS_AT_ONCE):
        tag_words |= _tag_words(batch)
        found = find_names(batch, spaces, regions)
        details = found.written, found.found[["column", "space"]].tolist()
        for name, (*_, written), (column, space) in zip(found, *details, strict=True):
            text = batch.texts[name.post]
            if name.kind in KINDS and (name.is_known or text[name.start] != "#"):
                is_own = space < len(own)
                is_spelt = is_own or _letters(written) == _letters(name.title)
                is_famous = is_own or spaces[space].names.things["fame"][column] >= FAMOUS
                uses[name.title.casefold()].append(_Use(text, name, written, is_spelt, is_famous))

    least = 2 if len(distinct) > POSTS_PER_MENTION else 1
    things = sorted((each for each in uses.values() if len(each) >= least), key=len, reverse=True)
    countries = Counter(each[0].name.country for each in things if _is_spelt_out(each))
    names: dict[str, dict[str, Any]] = {}
    titles_in: dict[str, dict[str, None]] = defaultdict(dict)
    for each in things:
        described = _described(each, countries)
        names.setdefault(title := described["title"], described)
        for use in each:
            titles_in[use.text][title] = None
    places = {title: place for place, title in enumerate(names)}
    return {
        "names": list(names.values()),
        "named": [[places[title] for title in titles_in.get(post.text, ())] for post in posts],
        "tagWords": tag_words,
        "outlines": _outlines() if any(name["position"] for name in names.values()) else None,
    }


def _described(uses: list[_Use], countries: Counter[str | None]) -> dict[str, Any]:
    """A link may be wrong: "Rovers" need not be Blackburn's, nor "PHL" the Philippines.

    So a name is shown as the posts write it, unless some spell its title. A place is on the map if
    it is famous and spelt out, or if the posts spell out another in its country.
    """
    name, is_spelt = (
        max((use.name for use in uses), key=lambda name: name.is_known),
        _is_spelt_out(uses),
    )
    title = name.title if is_spelt else Counter(use.written for use in uses).most_common(1)[0][0]
    is_sure = (is_spelt and uses[0].is_famous) or countries[name.country] > is_spelt
    position = None
    if is_sure and name.longitude is not None and name.latitude is not None:
        position = [round(name.longitude, 2), round(name.latitude, 2)]
    return {"title": title, "isPlace": name.kind == "place", "position": position}


def _is_spelt_out(uses: list[_Use]) -> bool:
    return fmean(use.is_spelt for use in uses) >= SPELT_SHARE


def _letters(name: str) -> str:
    """Without a title's bracket or province."""
    return "".join(filter(str.isalnum, name.partition(" (")[0].partition(",")[0].casefold()))


def _tag_words(batch: Batch) -> dict[str, str]:
    tags = batch.select(in_compound_tag(batch))
    starts = np.flatnonzero(tags.has(FIRST)).tolist()
    spellings, rows = batch.lexicon.spellings, tags.tags.tolist()
    return {
        spellings[rows[start]]: " ".join(tags.spellings[start:end])
        for start, end in zip(starts, [*starts[1:], len(rows)], strict=False)
    }


def _outlines() -> Any:
    """See resources/draw_outlines.py."""
    packed = files("spacy_msa.resources").joinpath("outlines.json.gz").read_bytes()
    return loads(gzip.decompress(packed).decode())
