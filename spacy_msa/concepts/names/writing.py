"""Write a space's names: what is known of each thing, and the table of its aliases."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from heapq import nlargest
from pathlib import Path
from typing import NamedTuple

import numpy as np

from spacy_msa.arrays.batching import batched
from spacy_msa.arrays.keys import Keys, Records, hash_table
from spacy_msa.concepts.analyzer import content_words
from spacy_msa.concepts.folder import growing, write_array
from spacy_msa.concepts.names import records
from spacy_msa.concepts.names.aliases import spellings_of
from spacy_msa.concepts.names.spelling import hashes, name_keys

MOST_LINKS = 40  # Of one spelling. A post cannot tell more Springfields or Smiths apart.
KEYWORDS = 8
_THINGS_AT_ONCE = 20_000


class Named(NamedTuple):
    """A concept's aliases with their forms, its keywords, and then the fields of a THING."""

    aliases: Sequence[tuple[str, int]] = ()
    keywords: str = ""
    fame: float = 0
    latitude: float = 0
    longitude: float = 0
    province: int = records.NO_THING
    country: int = 0
    kind: int = records.TOPIC
    level: int = records.UNLOCATED


def keywords_of(title: str, text: str) -> str:
    """The words that say what an article is about, to set against a post: "club football"."""
    scores: dict[str, float] = defaultdict(float)
    own = set(content_words(title))
    for place, word in enumerate(content_words(text[:1500])):
        if word not in own and word.isascii() and word.isalpha() and len(word) > 2:
            scores[word] += 1 + 12 / (6 + place)
    return " ".join(sorted(nlargest(KEYWORDS, scores, key=scores.__getitem__)))


def write_names(folder: Path, concepts: Iterable[Named]) -> dict[str, int]:
    """Take every concept in order, and return what the manifest says of the names."""
    things, keys, links, done = [], [], [], 0
    with growing(folder, "keyword_starts") as starts, growing(folder, "keyword_bytes") as letters:
        starts.extend([0])
        for some in batched(concepts, _THINGS_AT_ONCE):
            keywords = [named.keywords.encode() for named in some]
            starts.extend(letters.size + np.cumsum(list(map(len, keywords))))
            letters.extend(np.frombuffer(b"".join(keywords), np.uint8))
            things.append(np.array([named[2:] for named in some], records.THING))
            rows = [(at, *each) for at, named in enumerate(some, done) for each in named.aliases]
            spelt = spellings_of([alias for _, alias, _ in rows])
            keys.append(name_keys(hashes([text for _, text, _ in spelt])[0]))
            links.append(np.array([(*rows[at][::2], n) for at, _, n in spelt], records.LINK))
            done += len(some)
    all_things = np.concatenate(things)
    aliases, kept = _alias_table(np.concatenate(keys), np.concatenate(links), all_things)
    for name, array in {"things": all_things, "aliases": aliases, "links": kept}.items():
        write_array(folder, f"name_{name}", array)
    return {"names": records.VERSION, "aliases": int(np.count_nonzero(aliases["count"]))}


def _alias_table(keys: Keys, links: Records, things: Records) -> tuple[Records, Records]:
    """The ALIAS and LINK records, from each link's key. Of equal links, the surest form stays."""
    fames = things["fame"][links["thing"]]
    order = np.lexsort((links["form"], links["words"], links["thing"], -fames, keys))
    keys, links = keys[order], links[order]
    is_new = np.ones(len(keys), bool)
    is_new[1:] = (np.diff(keys) | np.diff(links["thing"]) | np.diff(links["words"])) != 0
    keys, links = keys[is_new], links[is_new]
    is_kept = np.arange(len(keys)) - keys.searchsorted(keys) < MOST_LINKS
    found = np.unique(keys[is_kept], return_index=True, return_counts=True)
    return hash_table(np.rec.fromarrays(found, records.ALIAS).view(np.ndarray)), links[is_kept]
