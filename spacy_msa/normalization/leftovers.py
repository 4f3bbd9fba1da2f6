"""What goes with a dropped mention or link, so that the rest is still a sentence.

"Roads are shut (via @ann)" and "Roads are shut, per @ann." both leave "Roads are shut". This is
for the normalised text only: the pieces that other jobs read keep every word.
"""

from spacy_msa.lang.english.rules import word_classes
from spacy_msa.normalization.pieces import MENTION, PUNCTUATION, URL, Piece

_SEPARATORS = frozenset(",-–—|")
_JOINERS = frozenset({",", "&", "and", "or", "/"})
_STOPS = frozenset(".,;!?)]…")
_BRACKETS = {"(": ")", "[": "]"}
_LONGEST_CREDIT = 3  # Pieces, as in "h", "/", "t".


def without_leftovers(pieces: list[Piece], is_english: bool) -> list[Piece]:
    """The pieces, with those that only served a dropped mention or link dropped too."""
    result, end = pieces, 0
    for first in [at for at, piece in enumerate(pieces) if not piece.text]:
        if first < end or pieces[first].kind not in (MENTION, URL):
            continue
        done, end = end, _end_of_list(pieces, first)
        start, end = _widened(pieces, done, first, end, is_english)
        for at in range(start, end):
            if (piece := pieces[at]).text:
                result = list(pieces) if result is pieces else result
                result[at] = Piece(piece.kind, piece.original, "", (), pieces[first].step)
    return result


def _end_of_list(pieces: list[Piece], at: int) -> int:
    """Where a run of dropped pieces ends. "@ann, @bob and @cy" is one run."""
    end = at + 1
    while end < len(pieces):
        if pieces[end].text:
            is_joined = pieces[end].text in _JOINERS and pieces[end - 1].kind is MENTION
            following = pieces[end + 1 : end + 2]
            if not (is_joined and following and following[0].kind is MENTION):
                break
        end += 1
    return end


def _widened(
    pieces: list[Piece], done: int, first: int, end: int, is_english: bool
) -> tuple[int, int]:
    """The run `first:end` with its credit or preposition, and the marks around those."""
    after = pieces[end].text if end < len(pieces) else ""
    if first == 0:
        return first, end + (after == ",")
    start = first - _credit_length(pieces[max(done, first - _LONGEST_CREDIT) : first])
    if start == first and is_english and pieces[first].kind is MENTION:
        is_agent = after == "," and _ends_passive(pieces[max(0, first - 2) : first])
        start -= not is_agent and _is_stranded(pieces[first - 1], pieces[end] if after else None)
    before = pieces[start - 1].text if start > done else ""
    if before in _BRACKETS and after == _BRACKETS[before]:
        return start - 1, end + 1
    is_aside = start < first and (before != "," or not after)
    if before in _SEPARATORS and (after[:1] in _STOPS or after in _SEPARATORS or is_aside):
        return start - 1, end
    return start, end + (start == 0 and after == ",")


def _credit_length(before: list[Piece]) -> int:
    """How many of the last pieces spell a credit, such as "via", "cc:" or "according to"."""
    credits = word_classes()["CREDIT"]
    spelt = ""
    for count, piece in enumerate(reversed(before), 1):
        spelt = piece.original.lower() + spelt
        if spelt.removesuffix(":") in credits:
            return count
    return 0


def _ends_passive(pieces: list[Piece]) -> bool:
    """Without its "by", the verb of "ordered by @ann, says" would read as active."""
    verb, last = pieces[0].text.lower(), pieces[-1].text.lower()
    return last == "by" and (verb.endswith("ed") or verb in word_classes()["PARTICIPLE"])


def _is_stranded(word: Piece, after: Piece | None) -> bool:
    """Whether a preposition has lost its object. In "from @ann's desk" it still has one."""
    if word.text.lower() not in word_classes()["GOVERNING"]:
        return False
    if after is None or after.kind is PUNCTUATION:
        return after is None or after.text[0] in _STOPS
    return after.text.lower() in word_classes()["CONTINUING"]
