"""Who and where the posts of a report name, and the words inside their hashtags."""

import gzip
from collections import Counter, defaultdict
from collections.abc import Sequence
from importlib.resources import files
from typing import Any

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
INITIALS = 4
REGION_POSTS = 2000
POSTS_AT_ONCE = 10_000
POSTS_PER_MENTION = 2000  # Among so many texts, a name needs a second.


@collector_paused()
def mentions(posts: Sequence[Post], reader: Reader, spaces: Sequence[ConceptSpace]) -> dict:
    """`names` has the commonest first, and `named` each post's places in that list."""
    distinct = list({post.text: post for post in posts}.values())
    own = [space for space in spaces if space.has_names and not space.is_wikinames]
    spaces, reader = [*own, ConceptSpace.load("wikinames")], reader.without_spelling()
    sample = reader.batches(distinct[:: len(distinct) // REGION_POSTS + 1])
    regions = locate(region, spaces) if (region := commonest_region(sample, spaces)) else []

    firsts: dict[str, Name] = {}
    keys_in: dict[str, dict[str, None]] = defaultdict(dict)
    tag_words: dict[str, str] = {}
    for batch in reader.batches(distinct, size=POSTS_AT_ONCE):
        tag_words |= _tag_words(batch)
        for name in find_names(batch, spaces, regions):
            written = batch.texts[name.post][name.start : name.end]
            if name.kind in KINDS and (name.is_known or not written.startswith("#")):
                # Initials stand for too many things to be spelt out.
                if name.kind != "place" and len(initials := written.lstrip("#")) <= INITIALS:
                    name = name._replace(title=initials) if initials.isupper() else name
                key = name.title.casefold()
                if key not in firsts or name.is_known > firsts[key].is_known:
                    firsts[key] = name
                keys_in[batch.texts[name.post]][key] = None

    texts = Counter(key for keys in keys_in.values() for key in keys)
    least = 2 if len(distinct) > POSTS_PER_MENTION else 1
    places = {key: at for at, (key, count) in enumerate(texts.most_common()) if count >= least}
    names = [_described(firsts[key]) for key in places]
    return {
        "names": names,
        "named": [[places[k] for k in keys_in.get(post.text, ()) if k in places] for post in posts],
        "tagWords": tag_words,
        "outlines": _outlines() if any(name["position"] for name in names) else None,
    }


def _described(name: Name) -> dict[str, Any]:
    position = None
    if name.longitude is not None and name.latitude is not None:
        position = [round(name.longitude, 2), round(name.latitude, 2)]
    return {"title": name.title, "isPlace": name.kind == "place", "position": position}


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
