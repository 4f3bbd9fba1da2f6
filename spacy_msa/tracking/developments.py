"""How a post differs from the closest earlier one. A small difference can make it news."""

from numpy.typing import NDArray

from spacy_msa.arrays.kernels import helper, kernel
from spacy_msa.arrays.keys import Records, key_of, paired
from spacy_msa.reading.records import SHOUTED
from spacy_msa.tracking import records
from spacy_msa.tracking.key_table import clear, get, put
from spacy_msa.tracking.meaning import staleness
from spacy_msa.tracking.records import ADDED, CHANGED, DENIAL, DENIED, IDLE, NAME, NUMBER, PLAIN
from spacy_msa.tracking.stories import Index, post_of, span_of
from spacy_msa.tracking.word_facts import NOT, PASSIVE

COMMON_POSTS = 5
COMMON_SHARE = 0.1
"""A word that so many of a story's posts have, and such a share of them, is never new to it."""

VERSION_WORDS = 2
"""A post that repeats more words than it adds, and at least these, is a version of the closest."""

_ONE = key_of("1")
_FIRST_SIDES = 0x0555555555555555


@kernel
def compare(
    index: Index, serial: int, closest: int, places: Records, found: NDArray
) -> tuple[int, int, bool, bool, float, int]:
    """Put the start, end, row (or 0 if WRITTEN), role and flags of each differing word in `found`.

    Give their count; that of the repeated words; whether the post is a version of the closest, and
    whether it repeats that whole; its staleness; and its small words that contradict the closest's.
    `places` is room for a table of two entries a keyword.
    """
    words, earlier = index.keywords[span_of(index, serial)], index.keywords[span_of(index, closest)]
    post, other, places = (
        post_of(index, serial),
        post_of(index, closest),
        places[: 4 * len(earlier) + 1],
    )
    clear(places)
    for at in range(len(earlier)):
        put(places, earlier[at]["key"], at + 1)
        put(places, paired(earlier[at]["meaning"], 0), at + 1)

    common = max(COMMON_POSTS, COMMON_SHARE * (index.stories[post["story"]]["size"] - 1))
    shared, unknown, repeated, added = 0, 0, 0, 0
    for word in words:
        is_shared = get(places, word["key"]) > 0
        shared += is_shared
        unknown += is_shared and word["flags"] & records.UNKNOWN != 0
        word["flags"] |= records.IN_STORY if word["total"] else 0
        if word["role"] < IDLE and (is_shared or get(places, paired(word["meaning"], 0))):
            repeated += 1
        elif word["role"] < IDLE and (
            word["weight"] == 1 or word["total"] < common * float(word["weight"])
        ):
            word["flags"] |= ADDED
            added += 1
    _flag_developments(words)
    is_version = repeated >= max(VERSION_WORDS, added) or len(words) <= VERSION_WORDS
    contraries, ours, theirs = 0, int(post["small_words"]), int(other["small_words"])
    if is_version:
        _flag_edges(words)
        _flag_reversed(words, earlier, places)
        _flag_recounted(words, earlier, places)
        if _flag_exchanged(words, earlier, places):
            lost = theirs & ~ours
            contraries = ours & ~theirs & ((lost & _FIRST_SIDES) << 1 | lost >> 1 & _FIRST_SIDES)
            if not (ours | theirs) & PASSIVE:
                _flag_turned_round(words, places)
    is_whole = repeated >= VERSION_WORDS and shared == len(earlier)
    stale = staleness(post, other, unknown)
    return _gather(words, found), repeated, is_version, is_whole, stale, contraries


@helper
def _gather(words: Records, found: NDArray) -> int:
    count = 0
    for word in words:
        if word["flags"] & (ADDED | CHANGED | records.EXCHANGED):
            found[count, 0], found[count, 1] = word["start"], word["end"]
            found[count, 2] = 0 if word["flags"] & records.WRITTEN else word["row"]
            found[count, 3], found[count, 4] = word["role"], word["flags"]
            count += 1
    return count


@helper
def _flag_developments(words: Records) -> None:
    has_lower_case = denies_story = False
    for word in words:
        has_lower_case |= word["role"] == PLAIN
        denies_story |= word["flags"] & DENIED != 0 and word["total"] > 0
    for at in range(len(words)):
        word, flags = words[at], words[at]["flags"]
        if word["role"] == NUMBER:
            is_count = word["key"] != _ONE or word["end"] - word["start"] == 1  # "One" seldom is.
            is_news = is_count and (word["total"] == 0 or flags & records.SHORT != 0)
        elif word["role"] == DENIAL:
            is_news = word["key"] != NOT or denies_story
        else:
            # A capital says nothing at the start, among capitals, or in a headline full of them.
            is_telling = word["role"] == NAME and has_lower_case and at > 0 and not flags & SHOUTED
            is_news = is_telling and word["total"] == 0
        if is_news and flags & ADDED and not (flags & records.SEEN_PAIR and word["total"]):
            word["flags"] |= records.DEVELOPMENT


@helper
def _flag_edges(words: Records) -> None:
    first, last = 2**30, -1
    for word in words:
        if word["role"] == PLAIN and word["flags"] & records.WRITTEN:
            first, last = min(first, word["run"]), max(last, word["run"])
    for word in words:
        word["flags"] |= 0 if first <= word["run"] <= last else records.AT_EDGE


@helper
def _flag_reversed(words: Records, earlier: Records, places: Records) -> None:
    """A word that both posts have and only one denies, with the negation if that is this one's."""
    denies = False
    for word in words:
        at = get(places, word["key"]) - 1
        if at >= 0 and (word["flags"] ^ earlier[at]["flags"]) & DENIED:
            word["flags"] |= CHANGED
            denies |= word["flags"] & DENIED != 0
    for word in words:
        word["flags"] |= CHANGED if denies and word["key"] == NOT else 0


@helper
def _flag_recounted(words: Records, earlier: Records, places: Records) -> None:
    """Another number before the same word, as when "3 dead, 9 hurt" becomes "9 dead, 3 hurt"."""
    for at in range(len(words)):
        counted = _next_stated(words, at) if words[at]["role"] == NUMBER else len(words)
        if counted < len(words):
            before = get(places, paired(words[counted]["meaning"], 0)) - 2
            while before >= 0 and earlier[before]["role"] >= IDLE:
                before -= 1
            is_number = before >= 0 and earlier[before]["role"] == NUMBER
            if is_number and earlier[before]["key"] != words[at]["key"]:
                words[at]["flags"] |= CHANGED


@helper
def _flag_exchanged(words: Records, earlier: Records, places: Records) -> bool:
    """As in "suspect arrested" and "suspect freed". Say whether both state the same words."""
    at, other = _next_stated(words, -1), _next_stated(earlier, -1)
    differing, last, are_same = 0, 0, True
    while at < len(words) and other < len(earlier):
        word = words[at]
        if word["key"] != earlier[other]["key"] and word["meaning"] != earlier[other]["meaning"]:
            differing, last = differing + 1, at
        are_same &= get(places, paired(word["meaning"], 0)) > 0
        at, other = _next_stated(words, at), _next_stated(earlier, other)
    are_as_long = at == len(words) and other == len(earlier)
    if are_as_long and differing == 1:
        words[last]["flags"] |= records.EXCHANGED
    return are_as_long and are_same


@helper
def _flag_turned_round(words: Records, places: Records) -> None:
    """Two names that have changed sides, as in "Leeds beat York" and "York beat Leeds"."""
    for first in range(len(words)):
        verb = _next_stated(words, first) if words[first]["role"] == NAME else len(words)
        last = _next_stated(words, verb)
        if last < len(words) and words[verb]["role"] == PLAIN and words[last]["role"] == NAME:
            middle = get(places, paired(words[verb]["meaning"], 0))
            is_after = get(places, paired(words[first]["meaning"], 0)) > middle
            if is_after and get(places, paired(words[last]["meaning"], 0)) < middle:
                words[first]["flags"] |= CHANGED
                words[last]["flags"] |= CHANGED


@helper
def _next_stated(words: Records, before: int) -> int:
    at = before + 1
    while at < len(words) and words[at]["role"] >= IDLE:
        at += 1
    return at
