"""Splitting hashtags into words. A tag comes without its "#", and Zipf values are in hundredths."""

from itertools import pairwise

import numpy as np

from spacy_msa.arrays.kernels import helper, kernel
from spacy_msa.arrays.keys import Records, code_points
from spacy_msa.lang.characters import (
    DIGIT,
    IS_ALPHABETIC,
    IS_COMBINING,
    IS_LOWER,
    IS_UPPER,
    Chars,
    character,
    lower_key,
)
from spacy_msa.lang.tables import (
    ENGLISH,
    IN_DICTIONARY,
    IS_SHORT_WORD,
    listed_place,
    number_of,
    word_key,
)
from spacy_msa.normalization.hashtag_model import (
    CAPITAL,
    NUMERAL,
    SMALL,
    STEP,
    TagModel,
    ends_ordinal,
    english,
    run_end,
    shape,
    split_by_model,
    tag_model,
)

UNDERSCORE, _I, _E = b"_ie"
_LONGEST_MARKED = 10  # Letters. A longer run between capitals may be several words.


def split_hashtag(tag: str, language: str = "en") -> list[str]:
    """A tag's words, in its own capitals."""
    path = np.zeros(len(tag) + 1, STEP)
    _mark_alone(code_points(tag), number_of(language), path, tag_model())
    cuts = [0, *path["is_cut"][: len(tag)].nonzero()[0].tolist(), len(tag)]
    return [word for start, end in pairwise(cuts) for word in tag[start:end].split("_") if word]


@kernel(small=5_000)
def _mark_alone(tag: Chars, language: int, path: Records, model: TagModel) -> None:
    mark_words(tag, language, path, model)


@helper
def mark_words(tag: Chars, language: int, path: Records, model: TagModel) -> bool:
    """Mark in `path` where words start, besides after an underscore. Say whether that is sure."""
    if language == ENGLISH:
        return _mark_english(tag, path, model)
    # The statistics are English, so their split is taken only if it is mostly English words.
    count, longest = _mark_by_capitals(tag, path, model.characters)
    key = word_key(lower_key(tag, 0, len(tag), model.characters), language)
    is_word = listed_place(key, language, model.all_words, model.languages) >= 0
    if not is_word and (count < 2 or longest > _LONGEST_MARKED):
        _mark_english(tag, path, model)
        if _english_letters(tag, path, model.words) < 0.7 * len(tag):
            _mark_by_capitals(tag, path, model.characters)
    return True


@helper
def word_end(tag: Chars, start: int, path: Records) -> int:
    """Where the marked word at `start` ends. An underscore is a word of its own."""
    end = start + 1
    while end < len(tag) and UNDERSCORE not in (tag[end - 1], tag[end]) and not path[end]["is_cut"]:
        end += 1
    return end


@helper
def _mark_english(tag: Chars, path: Records, model: TagModel) -> bool:
    is_sure, start = True, 0
    for end in range(len(tag) + 1):
        path[end]["is_cut"] = False
        if end == len(tag) or tag[end] == UNDERSCORE:
            is_sure = _mark_part(tag[start:end], path[start:], model) or end - start < len(tag)
            start = end + 1
    return is_sure


@helper
def _mark_part(tag: Chars, path: Records, model: TagModel) -> bool:
    if not _is_ascii(tag, model.characters):
        _mark_by_capitals(tag, path, model.characters)
        return True
    zipf = english(tag, model.words)["zipf"]
    if len(tag) <= 1 or zipf >= 300 or (zipf == 0 and _mark_humps(tag, path, model.words)):
        return True
    return split_by_model(tag, path, model)


@helper
def _mark_humps(tag: Chars, path: Records, words: Records) -> bool:
    """Mark the runs that capitals and digits show, and say whether they will do as words."""
    start, are_words = 0, True
    while start < len(tag):
        end = _hump_end(tag, start)
        if end == 1 and tag[0] in (_I, _E):  # It belongs to "iPhone", and not to "iLove".
            brand_end = _hump_end(tag, 1)
            end = brand_end if english(tag[:brand_end], words)["zipf"] >= 330 else end
        path[start]["is_cut"] = True
        are_words &= _is_word(tag[start:end], words)
        start = end
    return are_words or _is_word_and_name(tag, words)


@helper
def _hump_end(tag: Chars, at: int) -> int:
    """An ordinal such as "4th" is one hump, and so is an acronym."""
    end = run_end(tag, at, shape(tag, at))
    if shape(tag, at) == NUMERAL:
        is_ordinal = end - at <= 3 and run_end(tag, end, SMALL) == end + 2
        return end + 2 if is_ordinal and ends_ordinal(tag, end) else end
    if shape(tag, at) == CAPITAL and shape(tag, end) == SMALL:
        return run_end(tag, end, SMALL) if end == at + 1 else end - 1
    return end


@helper
def _is_word(hump: Chars, words: Records) -> bool:
    is_acronym = 1 < len(hump) < 5 and run_end(hump, 0, CAPITAL) == len(hump)
    if shape(hump, 0) == NUMERAL or is_acronym:
        return True
    word = english(hump, words)
    return word["zipf"] >= 250 if len(hump) > 2 else word["lists"] & IS_SHORT_WORD != 0


@helper
def _is_word_and_name(tag: Chars, words: Records) -> bool:
    """A short word before a capitalised one, as in "GoViks"."""
    is_pair = shape(tag, 0) == CAPITAL == shape(tag, 2) and shape(tag, 1) == SMALL
    is_name = run_end(tag, 3, SMALL) == len(tag) and 2 < len(tag) - 2 <= _LONGEST_MARKED
    return is_pair and is_name and _is_word(tag[:2], words)


@helper
def _mark_by_capitals(tag: Chars, path: Records, table: Records) -> tuple[int, int]:
    """Mark the words that capitals and digits show in any script. Give their number and length."""
    count, longest, length, letters = 0, 0, 0, 0
    for at in range(len(tag)):
        before, here = character(tag, at - 1, table), character(tag, at, table)
        is_hump = at + 1 < len(tag) and character(tag, at + 1, table)["flags"] & IS_LOWER != 0
        follows = before["flags"] & IS_LOWER != 0 and at > 1
        path[at]["is_cut"] = (letters >= 3 and here["kind"] == DIGIT) or (
            here["flags"] & IS_UPPER != 0 and (follows or (before["kind"] == DIGIT and is_hump))
        )
        is_letter = here["flags"] & (IS_ALPHABETIC | IS_COMBINING) == IS_ALPHABETIC
        letters = letters + 1 if is_letter else 0
        length = 0 if tag[at] == UNDERSCORE else 1 if path[at]["is_cut"] else length + 1
        count, longest = count + (length == 1), max(longest, length)
    return count, longest


@helper
def _english_letters(tag: Chars, path: Records, words: Records) -> int:
    """How many characters are in marked words that are numbers or plain English."""
    count, start = 0, 0
    while start < len(tag):
        word = tag[start : word_end(tag, start, path)]
        is_listed = shape(word, 0) == NUMERAL or english(word, words)["lists"] & IN_DICTIONARY != 0
        count += len(word) if is_listed and _is_word(word, words) else 0
        start += len(word)
    return count


@helper
def _is_ascii(tag: Chars, table: Records) -> bool:
    """Whether it has only the letters and digits of ASCII."""
    for at in range(len(tag)):  # noqa: SIM110  (Numba has no `all`.)
        if tag[at] > 127 or table[tag[at]]["kind"] < DIGIT:
            return False
    return True
