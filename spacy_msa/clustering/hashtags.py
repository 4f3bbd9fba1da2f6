"""The hashtags and cashtags that a group of posts uses."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Set
from typing import NamedTuple

from spacy_msa.reading.batch import Batch
from spacy_msa.reading.records import FIRST
from spacy_msa.reading.topics import LONGEST_KEY, stems_of, whole_tags

USUAL_SHARE = 0.1


class Hashtag(NamedTuple):
    """One spelling. `row` is the whole tag's in the Lexicon, and `key` "" if it is not topical."""

    row: int
    written: str
    key: str


def hashtags_by_text(batch: Batch) -> dict[str, list[Hashtag]]:
    """Each tag of a post once, for the posts that have any."""
    tags = batch.select(batch.has(FIRST) & (batch.tags != 0))
    found: dict[str, dict[int, Hashtag]] = defaultdict(dict)
    places = tags.terms[["tag", "start", "end"]].tolist()
    columns = tags.owners.tolist(), places, whole_tags(tags), stems_of(tags)
    for post, (row, start, end), whole, stem in zip(*columns, strict=True):
        if len(batch.lexicon.spellings[row]) <= LONGEST_KEY:
            text = batch.texts[post]
            found[text][row] = Hashtag(row, text[start:end].strip(), whole or stem)
    return {text: list(own.values()) for text, own in found.items()}


def usual_rows(tags: Counter[Hashtag], posts: int) -> list[int]:
    """The tags that enough posts use to be in a name."""
    return [row for row, uses in _uses(tags.items()).items() if uses >= USUAL_SHARE * posts]


def commonest(tags: Counter[Hashtag], barred: Set[str]) -> list[str]:
    """The tags in order of use, each in its commonest spelling."""
    shown = Counter({tag: uses for tag, uses in tags.items() if tag.key and tag.key not in barred})
    spellings = {tag.row: tag.written for tag, _ in reversed(shown.most_common())}
    return [spellings[row] for row, _ in _uses(shown.items()).most_common()]


def _uses(spellings: Iterable[tuple[Hashtag, int]]) -> Counter[int]:
    uses: Counter[int] = Counter()
    for tag, count in spellings:
        uses[tag.row] += count
    return uses
