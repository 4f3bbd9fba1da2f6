"""What goes with a dropped mention or link, so that the rest is still a sentence.

"Roads are shut (via @ann)" and "Roads are shut, per @ann." both leave "Roads are shut". This is
for the normalised text only: the pieces that other jobs read keep every word.
"""

from spacy_msa.lang.english.rules import word_classes
from spacy_msa.normalization.pieces import MENTION, PUNCTUATION, URL, Piece, PlacedPieces

_SEPARATORS = frozenset(",-–—|")
_JOINERS = frozenset({",", "&", "and", "or", "/"})
_STOPS = frozenset(".,;!?)]…")
_BRACKETS = {"(": ")", "[": "]"}
_LONGEST_CREDIT = 3  # Pieces, as in "h", "/", "t".


def without_leftovers(post: PlacedPieces, is_english: bool) -> list[Piece]:
    """The pieces, with those that only served a dropped mention or link dropped too."""
    result = pieces = post.pieces
    end = 0
    for first in [at for at, piece in enumerate(pieces) if not piece.text]:
        if first < end or pieces[first].kind not in (MENTION, URL):
            continue
        done, end = end, _end_of_list(post, first)
        start, end = _widened(post, done, first, end, is_english)
        for at in range(start, end):
            if pieces[at].text:
                result = list(pieces) if result is pieces else result
                result[at] = pieces[first]
    return result


def _end_of_list(post: PlacedPieces, at: int) -> int:
    """Where a run of dropped pieces ends. "@ann, @bob and @cy" is one run."""
    pieces, end = post.pieces, at + 1
    while end < len(pieces) and (not pieces[end].text or _joins_mentions(post, end)):
        end += 1
    return end


def _joins_mentions(post: PlacedPieces, at: int) -> bool:
    before, after = post.pieces[at - 1], post.pieces[min(at + 1, len(post.pieces) - 1)]
    return before.kind is after.kind is MENTION and post.text(at) in _JOINERS


def _widened(
    post: PlacedPieces, done: int, first: int, end: int, is_english: bool
) -> tuple[int, int]:
    """The run `first:end` with its credit or preposition, and the marks around those."""
    pieces = post.pieces
    after = pieces[end].text if end < len(pieces) else ""
    if first == 0:
        return first, end + (after == ",")
    start = _start_of_credit(post, max(done, first - _LONGEST_CREDIT), first)
    if start == first and is_english and pieces[first].kind is MENTION:
        is_agent = after == "," and _ends_passive(post, first - 1)
        start -= not is_agent and _is_stranded(post, first - 1, end)
    before = pieces[start - 1].text if start > done else ""
    if before in _BRACKETS and after == _BRACKETS[before]:
        return start - 1, end + 1
    is_aside = start < first and (before != "," or not after)
    if before in _SEPARATORS and (after[:1] in _STOPS or after in _SEPARATORS or is_aside):
        return start - 1, end
    return start, end + (start == 0 and after == ",")


def _start_of_credit(post: PlacedPieces, earliest: int, end: int) -> int:
    """Where a credit such as "via", "cc:" or "according to" starts, or `end` if none ends there."""
    credits, spelt = word_classes()["CREDIT"], ""
    for at in range(end - 1, earliest - 1, -1):
        spelt = post.written(at).lower() + spelt
        if spelt.removesuffix(":") in credits:
            return at
    return end


def _ends_passive(post: PlacedPieces, at: int) -> bool:
    """Without its "by", the verb of "ordered by @ann, says" would read as active."""
    verb, last = post.text(max(0, at - 1)).lower(), post.text(at).lower()
    return last == "by" and (verb.endswith("ed") or verb in word_classes()["PARTICIPLE"])


def _is_stranded(post: PlacedPieces, word: int, after: int) -> bool:
    """Whether a preposition has lost its object. In "from @ann's desk" it still has one."""
    if post.text(word).lower() not in word_classes()["GOVERNING"]:
        return False
    if after == len(post.pieces):
        return True
    if post.pieces[after].kind is PUNCTUATION:
        return post.text(after)[0] in _STOPS
    return post.text(after).lower() in word_classes()["CONTINUING"]
