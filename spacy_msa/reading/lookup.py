"""Giving tokens their rows in the Lexicon, and hashtags their words."""

from typing import Any, NamedTuple

from numpy.typing import NDArray

from spacy_msa.arrays.kernels import helper, kernel
from spacy_msa.arrays.keys import Records, extended, find
from spacy_msa.lang.characters import Chars, lower
from spacy_msa.lang.language import DOTLESS_I
from spacy_msa.lang.tables import number_of, word_key
from spacy_msa.normalization.hashtag_model import TagModel
from spacy_msa.normalization.hashtags import UNDERSCORE, mark_words, word_end
from spacy_msa.normalization.pieces import CASHTAG, HASHTAG, MENTION, URL, WORD
from spacy_msa.reading import records, term
from spacy_msa.reading.cutting import describe

REACH = 30
"""Tokens on either side that can bear on one. A bound keeps the longest posts linear."""

ROWS, LETTERS, AMBIGUOUS = range(3)  # The places in `Rows.counts`.

_HASHES, _CAPITAL_I, _BREAK = tuple(map(ord, "#＃")), ord("I"), ord("\n")
_DOTLESS_I = tuple(map(number_of, DOTLESS_I))


class Rows(NamedTuple):
    """The Lexicon's arrays, with room to grow, and what a look-up has left for Python to do.

    `slots` is a hash table of the rows in `words`. `letters` spells each new row on a line.
    `ambiguous` has the place of each token that rules may rewrite, and a key for all that the
    rules depend on. `counts` says how much of each is filled.
    """

    words: Records
    slots: NDArray
    letters: Chars
    ambiguous: NDArray
    counts: NDArray


@kernel
def look_up(
    tokens: Records,
    starts: NDArray,
    chars: Chars,
    languages: NDArray,
    usual_kinds: int,
    own: Records,
    model: TagModel,
    path: Records,
    rows: Rows,
    found: Records,
) -> None:
    """Copy the tokens to `found`, with the words of their tags, and move `starts` to match.

    `usual_kinds` has a bit for each kind that is treated as by default, and `own` has the keys of
    the user's own words.
    """
    count, done = 0, 0
    for at in range(len(languages)):
        post, language = tokens[done : starts[at + 1]], languages[at]
        for place in range(len(post)):
            found[count] = post[place]
            token, end = found[count], count + 1
            is_usual = usual_kinds >> token["kind"] & 1 != 0 and find(own, token["word"]) < 0
            if token["kind"] == HASHTAG and is_usual:
                end = count + 1 + _split(post, place, chars, language, model, path, found[end:])
            for each in range(count, end):
                is_usual = is_usual if each == count else find(own, found[each]["word"]) < 0
                is_known = _place(found[each], chars, language, model, rows)
                is_restored = token["repair"] and (each > count or token["kind"] != HASHTAG)
                if not (is_known and is_usual) or is_restored:
                    _leave(found[each], each, language, rows)
            count = end
        done, starts[at + 1] = starts[at + 1], count


@kernel
def index(words: Records, slots: NDArray) -> None:
    """Fill an empty hash table with all rows."""
    for row in range(1, len(words)):
        slots[slot_of(words[row]["key"], words, slots)] = row


@helper
def slot_of(key: int, words: Records, slots: NDArray) -> int:
    """The slot that holds a key's row, or else the empty one where it belongs."""
    slot = key >> 32 & len(slots) - 1
    while slots[slot] and words[slots[slot]]["key"] != key:
        slot = slot + 1 & len(slots) - 1
    return slot


@helper
def _leave(token: Any, place: int, language: int, rows: Rows) -> None:
    state = (token["flags"] & records.JOINED) + (32 if token["repair"] else 0) + token["kind"]
    at = rows.counts[AMBIGUOUS]
    rows.ambiguous[0, at] = place
    rows.ambiguous[1, at] = extended(extended(token["text"], language), state)
    rows.counts[AMBIGUOUS] = at + 1


@helper
def _place(token: Any, chars: Chars, language: int, model: TagModel, rows: Rows) -> bool:
    """Give a token its row, if it is of a kind that has one. Say whether no rule can change it."""
    kind, flags = token["kind"], token["flags"]
    if flags & records.SIMPLE:
        if not flags & records.LOWER and language in _DOTLESS_I and _has_capital_i(token, chars):
            return False
        token["row"] = _row(token, token["word"], language, chars, model, rows)
        case = records.PLAIN_UPPER if flags & records.UPPER else records.PLAIN_MIXED
        case = records.PLAIN_LOWER if flags & records.LOWER else case
        return rows.words[token["row"]]["plain"] & case != 0 and not flags & records.POSSESSIVE
    if HASHTAG <= kind <= URL:
        spelling = token["text"] if kind == URL else token["word"]
        token["row"] = _row(token, spelling, 0, chars, model, rows)
        return kind != CASHTAG
    return False


@helper
def _has_capital_i(token: Any, chars: Chars) -> bool:
    at = token["first"]
    while at < token["last"] and chars[at] != _CAPITAL_I:
        at += 1
    return at < token["last"]


@helper
def _row(
    token: Any, spelling: int, language: int, chars: Chars, model: TagModel, rows: Rows
) -> int:
    key = word_key(spelling, language)
    slot = slot_of(key, rows.words, rows.slots)
    if not rows.slots[slot]:
        rows.slots[slot] = rows.counts[ROWS]
        rows.counts[ROWS] += 1
        word = rows.words[rows.slots[slot]]
        word["key"], word["word"], word["language"] = key, spelling, language
        _fill(word, token["kind"], model.words)
        _spell(token, chars, model.characters, rows)
    return rows.slots[slot]


@helper
def _fill(word: Any, kind: int, listed: Records) -> None:
    if word["language"]:
        word["source"] = find(listed, word["key"])
        source = listed[word["source"]]
        word["zipf"], word["kind"] = source["zipf"] / 100, source["kind"]
        word["shapes"], word["plain"] = source["shapes"], source["plain"]
    else:
        word["source"], word["zipf"] = records.VERBATIM, term.COMMONEST_ZIPF
        word["kind"] = (
            term.LINK if kind == URL else term.MENTION if kind == MENTION else term.CONTENT
        )


@helper
def _spell(token: Any, chars: Chars, table: Records, rows: Rows) -> None:
    done = rows.counts[LETTERS]
    for at in range(
        token["first"], token["last"] - (2 if token["flags"] & records.POSSESSIVE else 0)
    ):
        rows.letters[done] = chars[at] if token["kind"] == URL else lower(chars, at, table)
        done += 1
    rows.letters[done], rows.counts[LETTERS] = _BREAK, done + 1


@helper
def _split(
    post: Records,
    place: int,
    chars: Chars,
    language: int,
    model: TagModel,
    path: Records,
    words: Records,
) -> int:
    """Fill `words` with those of the tag at `place`, and give their number."""
    token, first = post[place], post[place]["first"]
    while chars[first] in _HASHES:
        first += 1
    tag, count, start = chars[first : token["last"]], 0, 0
    if not mark_words(tag, language, path, model):
        _mark_as_spelt(tag, post[max(0, place - REACH) : place + REACH], chars, path, model)
    while start < len(tag):
        end = word_end(tag, start, path)
        if tag[start] != UNDERSCORE:
            word, offset = words[count], token["start"] + first - token["first"]
            describe(word, WORD.value, chars, first + start, first + end, model.characters)
            word["start"], word["end"], word["repair"] = (
                offset + start,
                offset + end,
                token["repair"],
            )
            word["flags"] |= records.IN_TAG
            count += 1
        start = end
    return count


@helper
def _mark_as_spelt(tag: Chars, near: Records, chars: Chars, path: Records, model: TagModel) -> None:
    """If the post itself spells a tag's letters in some words, mark those."""
    for opening in range(len(near)):
        done, at = 0, opening
        while at < len(near) and 0 <= done < len(tag):
            if near[at]["kind"] == WORD:
                done = _continued(tag, done, chars[near[at]["first"] : near[at]["last"]], model)
            at += 1
        if done == len(tag):
            for place in range(len(tag)):
                path[place]["is_cut"] = False
            for word in range(at - 1, opening - 1, -1):
                done -= (
                    near[word]["last"] - near[word]["first"] if near[word]["kind"] == WORD else 0
                )
                path[done]["is_cut"] = True
            return


@helper
def _continued(tag: Chars, done: int, word: Chars, model: TagModel) -> int:
    """How much of the tag is spelt after one more word, or -1 if it does not go on so."""
    if done + len(word) > len(tag):
        return -1
    for at in range(len(word)):
        if lower(word, at, model.characters) != lower(tag, done + at, model.characters):
            return -1
    return done + len(word)
