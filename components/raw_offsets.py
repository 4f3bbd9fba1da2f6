"""`._.raw_text` and `._.raw_offsets`: from a Doc of normalised text back to the post."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from operator import itemgetter

from spacy.tokens import Doc, Span, Token

from .user_data import Setup, records, store

NAME = "raw"

Edit = tuple[int, int, int, int]
"""The start and end of a change in the normalised text, and then in the post."""

_START = itemgetter(0)


def store_post(doc: Doc, post: str, length: int, edits: Sequence[Edit]) -> None:
    """`length` is that of the normalised text. The post is bytes, which can hold half an emoji."""
    store(doc, NAME, Setup("{}"), (post.encode(errors="surrogatepass"), length, tuple(edits)))


def raw_text(source: Doc | Span | Token) -> str:
    """For Docs that were joined, their posts with a space between each two."""
    if not isinstance(source, Doc):
        return raw_text(source.doc)[slice(*raw_offsets(source))]
    posts = [post for _, _, post, _, _ in _parts(source)]
    return " ".join(posts) if posts else source.text


def raw_offsets(source: Span | Token) -> tuple[int, int]:
    """A word that a change made leads to all that was written for it: "see you" to "cya"."""
    if isinstance(source, Token):
        start, end = source.idx, source.idx + len(source)
    else:
        start, end = source.start_char, source.end_char
    first = _raw_place(source.doc, start, is_end=False)
    return first, max(first, _raw_place(source.doc, end, is_end=True)) if end > start else first


def _parts(doc: Doc) -> Iterator[tuple[int, int, str, int, Sequence[Edit]]]:
    """For each post: where it starts in the Doc and in the raw text, and what is stored of it."""
    raw_start = 0
    for start, record in sorted(records(doc, NAME), key=_START):
        encoded, length, edits = record.result
        post = encoded.decode(errors="surrogatepass")
        yield start, raw_start, post, length, edits
        raw_start += len(post) + 1


def _raw_place(doc: Doc, place: int, *, is_end: bool) -> int:
    parts = [part for part in _parts(doc) if part[0] <= place - is_end]
    if not parts:
        return place
    start, raw_start, post, length, edits = parts[-1]
    if (place := place - start) > length:
        return raw_start + len(post)
    # The last edit that starts before the character which `place` opens or closes.
    at = (bisect_left if is_end else bisect_right)(edits, place, key=_START) - 1
    if at < 0:
        return raw_start + place
    _, end, first, last = edits[at]
    if place - is_end < end:
        return raw_start + (last if is_end else first)
    return raw_start + last + place - end


def register() -> None:
    """Only once the tokenizer is asked for, since other programs use these names too."""
    for owner in (Doc, Span, Token):
        owner.set_extension("raw_text", getter=raw_text, force=True)
    for part in (Span, Token):
        part.set_extension("raw_offsets", getter=raw_offsets, force=True)
