"""Cutting posts into tokens: words, numbers, tags, mentions, links, emoji and marks.

The kernel knows what nearly all text is made of. It leaves whole whatever else lies between two
spaces, for normalization/scanner.py to cut. Tests hold that the scanner would agree with it.

`chars` are the posts with a line break after each, and two more that allow for looking around.
"""

from typing import Any

from numpy.typing import NDArray

from spacy_msa.arrays.kernels import helper, kernel
from spacy_msa.arrays.keys import NO_TEXT, Records, extended, key_of
from spacy_msa.lang.characters import (
    DIGIT,
    ENDS_MOJIBAKE,
    IS_COMBINING,
    IS_LOWER,
    IS_SIMPLE,
    IS_UPPER,
    LETTER,
    MARK,
    MODIFIER,
    PICTURE,
    UNDERSCORE,
    Chars,
    character,
    is_wordlike,
    lower,
    lower_key,
)
from spacy_msa.reading import records
from spacy_msa.reading.records import EMOJI, HASHTAG, MENTION, NUMBER, PUNCTUATION, URL, WORD

PADDING = "\n\n\n"

_HASH, _AT, _DOT, _COMMA, _COLON, _SLASH, _HYPHEN, _BANG, _DOLLAR = b"#@.,:/-!$"
_APOSTROPHE, _QUOTE, _SEMICOLON, _BAR, _PERCENT = b"'\";_%"
_D, _H, _N, _S, _T, _W, _X = b"dhnstwx"
_CURLY_OPEN, _CURLY_CLOSE, _ELLIPSIS = map(ord, "‘”…")
_FIRST_LEAD, _LAST_LEAD = 0xC2, 0xF4  # What UTF-8's first bytes become when read as Latin-1.
_HTTP = key_of("http")
_ENDS_NO_LINK = tuple(b".,:!?')]")
_STOPS_LINK = tuple(b'<>"(;`')
_JOINS = tuple(b"-&./+_*=")
_OPENS_NUMBER = tuple(map(ord, "$£€#("))
_RARE = 0  # Where a piece ends, if the kernel does not know it.


@kernel(same_types=True)
def cut(
    chars: Chars, sizes: NDArray, table: Records, tokens: Records, starts: NDArray, rare: NDArray
) -> int:
    """Fill `tokens` and each post's `starts` in them. Give the number of spans put in `rare`."""
    count, rare_count, offset = 0, 0, 0
    for post in range(len(sizes)):
        start = offset
        while start < offset + sizes[post]:
            stop, is_garbled = start, False
            while not (chars[stop] == 32 or 9 <= chars[stop] <= 13):
                if chars[stop] > 127 and _FIRST_LEAD <= chars[stop - 1] <= _LAST_LEAD:
                    is_garbled |= character(chars, stop, table)["flags"] & ENDS_MOJIBAKE != 0
                stop += 1
            at, made = start, count
            while at < stop and not is_garbled:
                kind, end = _piece(chars, at, start, stop, table)
                if end == _RARE:
                    break
                _describe(tokens[made], kind, chars, at, end, table)
                tokens[made]["start"], tokens[made]["end"] = at - offset, end - offset
                at, made = end, made + 1
            if at < stop:
                tokens[count]["flags"], tokens[count]["start"] = records.UNCUT, start - offset
                rare[rare_count, 0], rare[rare_count, 1] = start, stop
                rare_count, made = rare_count + 1, count + 1
            start, count = stop + 1, made
        starts[post + 1] = count
        offset += sizes[post] + 1
    return rare_count


@kernel(same_types=True)
def splice(
    tokens: Records,
    starts: NDArray,
    scans: NDArray,
    chars: Chars,
    offset: int,
    table: Records,
    spliced: Records,
) -> None:
    """Put the scanner's pieces in the place of each uncut token, and move `starts` to match.

    `scans` has, for each, its number of pieces, the length of its repaired text, and the fields of
    each `Cut`. The repaired texts are in `chars` from `offset`, with a line break after each.
    """
    count, read, done = 0, 0, 0
    for post in range(1, len(starts)):
        for at in range(done, starts[post]):
            if tokens[at]["flags"] != records.UNCUT:
                spliced[count] = tokens[at]
                count += 1
                continue
            pieces, size, start = scans[read], scans[read + 1], tokens[at]["start"]
            for cut in range(read + 2, read + 2 + 6 * pieces, 6):
                token, first, last = (
                    spliced[count],
                    offset + scans[cut + 3],
                    offset + scans[cut + 4],
                )
                _describe(token, int(scans[cut]), chars, first, last, table)
                token["start"], token["end"] = start + scans[cut + 1], start + scans[cut + 2]
                token["repair"] = scans[cut + 5]
                count += 1
            read, offset = read + 2 + 6 * pieces, offset + size + 1
        done, starts[post] = starts[post], count


@helper
def _describe(token: Any, kind: int, chars: Chars, first: int, last: int, table: Records) -> None:
    describe(token, kind, chars, first, last, table)
    if kind == WORD and _is_joined(chars, first, last, table):
        token["flags"] |= records.JOINED


@helper
def describe(token: Any, kind: int, chars: Chars, first: int, last: int, table: Records) -> None:
    """Fill in all that a token's own text says."""
    is_possessive = kind == WORD and last - first > 2 and _is_possessive(chars, last - 2, table)
    stem_end = last - 2 if is_possessive else last
    text, word, in_any, in_all, digits = NO_TEXT, NO_TEXT, 0, IS_SIMPLE, 0
    for at in range(first, last):
        found = character(chars, at, table)
        text, in_any = extended(text, chars[at]), in_any | found["flags"]
        if at < stem_end:
            word, in_all = extended(word, lower(chars, at, table)), in_all & found["flags"]
            digits += _COMMA <= chars[at] <= _COLON and chars[at] != _HYPHEN
    opening, cases = character(chars, first, table), in_any & (IS_UPPER | IS_LOWER)
    is_number = kind == WORD and opening["kind"] == DIGIT
    flags = records.CAPITALISED if opening["flags"] & IS_UPPER else 0
    flags |= records.LOWER if cases == IS_LOWER else 0
    if cases == IS_UPPER and kind == WORD:
        flags |= records.UPPER | (records.SHOUTED if last - first > 1 else 0)
    if digits == last - first if is_number else kind == WORD and in_all:
        flags |= records.SIMPLE | (records.POSSESSIVE if is_possessive else 0)
    token["text"], token["word"], token["first"], token["last"] = text, word, first, last
    token["kind"], token["flags"] = NUMBER if is_number else kind, flags
    token["row"], token["form"], token["repair"] = 0, 0, 0


@helper
def _piece(chars: Chars, at: int, start: int, stop: int, table: Records) -> tuple[int, int]:
    """The kind and the end of the piece at `at`, in the token from `start` to `stop`."""
    kind, end = character(chars, at, table)["kind"], at + 1
    if kind >= DIGIT:
        if _opens_link(chars, at, stop, table):
            return URL, _link_end(chars, at, stop, table)
        return WORD, _word_end(chars, at, table)
    if kind == PICTURE:
        while end < at + 3 and character(chars, end, table)["kind"] == MODIFIER:
            end += 1
        return EMOJI, end
    if chars[at] == _HASH:
        return HASHTAG, _tag_end(chars, end, table)
    if chars[at] == _AT and not (at > start and is_wordlike(chars, at - 1, table)):
        while chars[end] < 128 and table[chars[end]]["kind"] >= UNDERSCORE:
            end += 1
        return MENTION, end if end > at + 1 else _RARE
    return PUNCTUATION, _mark_end(chars, at, start, stop, table) if kind == MARK else _RARE


@helper
def _word_end(chars: Chars, at: int, table: Records) -> int:
    first, second = lower(chars, at, table), lower(chars, at + 1, table)
    if (first == _H and second == _T) or (first == _X and second in (_D, _HYPHEN)):
        return _RARE  # It may be a cut-off link, or a face.
    end = _digits_end(chars, at, table)
    if end > at and _separates_digits(chars, end, table):
        while _separates_digits(chars, end, table):
            end = _digits_end(chars, end + 1, table)
        while character(chars, end, table)["kind"] >= DIGIT:
            end += 1
        return _RARE if chars[end] == _SLASH or lower(chars, end, table) == _APOSTROPHE else end
    while character(chars, at, table)["kind"] >= DIGIT or (
        lower(chars, at, table) == _APOSTROPHE and character(chars, at + 1, table)["kind"] >= DIGIT
    ):
        at += 1
    return at


@helper
def _digits_end(chars: Chars, at: int, table: Records) -> int:
    while character(chars, at, table)["kind"] == DIGIT:
        at += 1
    return at


@helper
def _separates_digits(chars: Chars, at: int, table: Records) -> bool:
    """As in "3.5", "1,000", "10:30" and "5/21"."""
    is_mark = chars[at] in (_COMMA, _DOT, _SLASH, _COLON)
    return is_mark and character(chars, at + 1, table)["kind"] == DIGIT


@helper
def _tag_end(chars: Chars, at: int, table: Records) -> int:
    while UNDERSCORE <= character(chars, at, table)["kind"] < LETTER:
        at += 1
    found = character(chars, at, table)
    if found["kind"] != LETTER or found["flags"] & IS_COMBINING:
        return _RARE
    while character(chars, at, table)["kind"] >= UNDERSCORE:
        at += 1
    return at


@helper
def _opens_link(chars: Chars, at: int, stop: int, table: Records) -> bool:
    if chars[at] != _H or stop - at < 9 or lower_key(chars, at, at + 4, table) != _HTTP:
        return False
    at += 5 if chars[at + 4] == _S else 4
    return chars[at] == _COLON and chars[at + 1] == _SLASH


@helper
def _link_end(chars: Chars, at: int, stop: int, table: Records) -> int:
    end = at
    while at < stop and (33 <= chars[at] < 127 or chars[at] == _ELLIPSIS):
        if not is_wordlike(chars, at, table) and chars[at] in _STOPS_LINK:
            break
        at += 1
        end = at if is_wordlike(chars, at - 1, table) or chars[at - 1] not in _ENDS_NO_LINK else end
    is_clear = at == stop or chars[at] in (_QUOTE, _CURLY_CLOSE)
    return end if is_clear or character(chars, at, table)["kind"] == PICTURE else _RARE


@helper
def _mark_end(chars: Chars, at: int, start: int, stop: int, table: Records) -> int:
    """A run of one mark, unless it may belong to a word, a number, an address or a face."""
    mark, end = chars[at], at + 1
    while chars[end] == mark:
        end += 1
    follows_word, is_alone = at > start and is_wordlike(chars, at - 1, table), end == at + 1
    is_last = end == stop or _opens_link(chars, end, stop, table)
    precedes_word = not is_last and is_wordlike(chars, end, table)
    is_rare = False
    follows_two = follows_word and at - start > 1 and is_wordlike(chars, at - 2, table)
    if mark in (_DOT, _BANG):
        # Domains are in lower case, so in "water.But" only a space is missing.
        opens_sentence = follows_two and chars[at - 1] | 32 != _W and _is_title(chars, end, table)
        is_rare = is_alone and follows_word and precedes_word and not opens_sentence
    elif mark == _SEMICOLON:
        is_rare = not (is_alone and follows_two and is_last)
    elif mark == _COMMA:
        is_rare = follows_word and character(chars, end, table)["kind"] == DIGIT
    elif mark in (_COLON, _SLASH):
        is_between = precedes_word and character(chars, end, table)["kind"] == LETTER
        is_rare = not (is_alone and follows_two and (is_last if mark == _COLON else is_between))
    elif mark == _HYPHEN:
        is_rare = not (is_last or precedes_word)
    elif mark == _DOLLAR:
        is_rare = follows_word or not is_alone or character(chars, end, table)["kind"] != DIGIT
    elif lower(chars, at, table) == _APOSTROPHE and follows_word:
        if _is_possessive(chars, at, table) and not is_wordlike(chars, at + 2, table):
            return at + 2
        is_rare = chars[at - 1] == _N
    elif mark == _CURLY_OPEN:
        is_rare = at > start
    return _RARE if is_rare else end


@helper
def _is_title(chars: Chars, at: int, table: Records) -> bool:
    return character(chars, at, table)["flags"] & IS_UPPER != 0


@helper
def _is_possessive(chars: Chars, at: int, table: Records) -> bool:
    return lower(chars, at, table) == _APOSTROPHE and chars[at + 1] | 32 == _S


@helper
def _is_joined(chars: Chars, first: int, last: int, table: Records) -> bool:
    before, after = lower(chars, first - 1, table), chars[last]
    if before > 32:
        is_number = character(chars, first, table)["kind"] == DIGIT
        if before == _BAR or (is_number and before in _OPENS_NUMBER):
            return True
        if (before in _JOINS or before == _APOSTROPHE) and is_wordlike(chars, first - 2, table):
            return True
    if after in (_ELLIPSIS, _PERCENT, _BAR):
        return True
    return after > 32 and after in _JOINS and is_wordlike(chars, last + 1, table)
