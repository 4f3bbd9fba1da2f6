"""Resolving each ambiguous token from its neighbours, from left to right.

A neighbour on the right is taken as it would stand alone. `post` is one post's tokens.
"""

from typing import Any, NamedTuple

from numpy.typing import NDArray

from spacy_msa.arrays.kernels import helper, kernel
from spacy_msa.arrays.keys import Records, find, key_of, paired
from spacy_msa.lang.english.rules import EDGE, NAME
from spacy_msa.lang.tables import pair_lift
from spacy_msa.normalization.piece_maker import Test
from spacy_msa.reading import records
from spacy_msa.reading.records import MENTION, NUMBER, PUNCTUATION, RETWEET, WORD

REACH = 30
"""Tokens on either side that can bear on one. A bound keeps the longest posts linear."""

_LONGEST_LEAD_IN = 9  # Marks and mentions that may come before an opening "RT".
_COMMONEST_NAME = 5.5  # A Zipf value.
_MT, _COMMA, _COLON, _ELLIPSIS, _DOTS = map(key_of, ("MT", ",", ":", "…", "..."))


class Context(NamedTuple):
    """`members` pairs the number of each set of words that rules ask for with each of its words."""

    words: Records
    forms: Records
    options: Records
    members: Records
    bigrams: Records


@kernel(same_types=True)
def resolve(tokens: Records, starts: NDArray, context: Context, corrects: bool) -> int:
    """Choose each token's option. Give the most terms that the tokens can then have."""
    options, terms = context.options, len(tokens)
    for at in range(len(tokens)):
        tokens[at]["option"] = context.forms[tokens[at]["form"]]["last"]
    for number in range(len(starts) - 1):
        post = tokens[starts[number] : starts[number + 1]]
        is_shouting = _is_shouting(post)
        for at in range(len(post)):
            chosen, last = context.forms[post[at]["form"]]["first"], post[at]["option"]
            while chosen < last and not (
                (corrects or not options[chosen]["is_correction"])
                and _holds(options[chosen], post, at, is_shouting, context)
            ):
                chosen += 1
            post[at]["option"] = chosen
            terms += options[chosen]["end"] - options[chosen]["start"]
    return terms


@helper
def _holds(option: Any, post: Records, at: int, is_shouting: bool, context: Context) -> bool:
    test = int(option["test"])
    if test == Test.RULE:
        return _fits(option, post, at, is_shouting, context)
    if test == Test.OPENS_BEFORE_MENTION:
        return _opens_post(post, at, context) and _precedes_mention(option, post, at, context)
    if post[at]["flags"] & records.IN_TAG:
        return test == Test.NONE
    if test == Test.BEFORE_MENTION:
        return _precedes_mention(option, post, at, context) and not _is_state(post, at, context)
    if test == Test.WITHIN_RETWEET_MARK:
        follows_mark = at > 0 and context.options[post[at - 1]["option"]]["kind"] == RETWEET
        return follows_mark and at + 1 < len(post) and post[at + 1]["kind"] == MENTION
    if test == Test.OPENS_POST:
        return _opens_post(post, at, context) and not _is_listed(option, post, at + 1, context)
    if test == Test.BEFORE_ELLIPSIS:
        return at + 2 == len(post) and post[at + 1]["text"] in (_ELLIPSIS, _DOTS)
    if test == Test.BEFORE_LISTED:
        return _is_listed(option, post, at + 1, context)
    return test == Test.NONE or (not is_shouting and _is_in_name(option, post, at, context))


@helper
def _fits(rule: Any, post: Records, at: int, is_shouting: bool, context: Context) -> bool:
    before, before_shapes = _neighbour(post, at, -1, context)
    after, after_shapes = _neighbour(post, at, 1, context)
    is_met = after_shapes & rule["after_shapes"] or _is_member(rule["after"], after, context)
    if rule["after"] and not is_met:
        return False
    is_met = before_shapes & rule["before_shapes"] or _is_member(rule["before"], before, context)
    if rule["before"] and not is_met:
        return False
    if rule["needs_pair"] and not (
        _is_usual_pair(_edge(post, at - 1, -1, context), rule["opening"], context)
        or _is_usual_pair(rule["closing"], _edge(post, at + 1, 1, context), context)
    ):
        return False
    # A guarded rule passes over capitals that neither shouting nor a new sentence explains.
    flags = post[at]["flags"]
    if not rule["is_guarded"] or flags & records.LOWER or post[at]["last"] - post[at]["first"] == 1:
        return True
    if flags & records.UPPER:
        return is_shouting
    return before_shapes & EDGE != 0 and not after_shapes & NAME


@helper
def _edge(post: Records, at: int, direction: int, context: Context) -> int:
    """The row of the word that is met first in a token, or BREAK, or 0 if it has no text."""
    if not 0 <= at < len(post):
        return records.BREAK
    token = post[at]
    if token["option"]:
        option = context.options[token["option"]]
        return option["opening"] if direction > 0 else option["closing"]
    return token["row"] if token["kind"] <= NUMBER else 0


@helper
def _neighbour(post: Records, at: int, direction: int, context: Context) -> tuple[int, int]:
    """The key and the shapes of the nearest word on one side, passing over what is dropped."""
    for step in range(1, REACH):
        row = _edge(post, at + direction * step, direction, context)
        if row == records.BREAK:
            break
        if row:
            word, flags = context.words[row], post[at + direction * step]["flags"]
            is_title = flags & (records.CAPITALISED | records.SHOUTED) == records.CAPITALISED
            is_name = is_title and word["zipf"] < _COMMONEST_NAME
            return word["word"], word["shapes"] | (NAME if is_name else 0)
    return 0, EDGE


@helper
def _is_member(group: int, word: int, context: Context) -> bool:
    return group != 0 and find(context.members, paired(group, word)) >= 0


@helper
def _is_listed(option: Any, post: Records, at: int, context: Context) -> bool:
    """Whether the token at `at` is written as a word of the option's class."""
    return 0 <= at < len(post) and _is_member(option["after"], post[at]["word"], context)


@helper
def _is_usual_pair(first: int, second: int, context: Context) -> bool:
    if first <= 0 or second <= 0:
        return False
    left, right = context.words[first], context.words[second]
    is_known, lift = pair_lift(left["word"], right["word"], right["zipf"], context.bigrams)
    return is_known and lift > 0


@helper
def _is_shouting(post: Records) -> bool:
    """Whether most words are in capitals, not counting the one in question."""
    words, upper = 0, 0
    for at in range(len(post)):
        if post[at]["kind"] == WORD and not post[at]["flags"] & records.IN_TAG:
            words, upper = words + 1, upper + (1 if post[at]["flags"] & records.UPPER else 0)
    return 2 * (upper - 1) > words - 1


@helper
def _opens_post(post: Records, at: int, context: Context) -> bool:
    for place in range(max(0, at - _LONGEST_LEAD_IN), at):
        if _edge(post, place, 1, context) > 0:
            return False
    return True


@helper
def _precedes_mention(option: Any, post: Records, at: int, context: Context) -> bool:
    """One mark, or a word such as "from", may stand between the two."""
    if at + 2 < len(post) and (
        post[at + 1]["kind"] == PUNCTUATION
        or (_is_listed(option, post, at + 1, context) and _opens_post(post, at, context))
    ):
        at += 1
    return at + 1 < len(post) and post[at + 1]["kind"] == MENTION


@helper
def _is_state(post: Records, at: int, context: Context) -> bool:
    """In "Bozeman, MT @ann", it ends an address."""
    if post[at]["text"] != _MT or at < 2 or post[at - 1]["text"] != _COMMA:
        return False
    has_colon = at + 2 < len(post) and post[at + 2]["text"] == _COLON
    return not has_colon and _neighbour(post, at - 1, -1, context)[1] & NAME != 0


@helper
def _is_in_name(option: Any, post: Records, at: int, context: Context) -> bool:
    """Whether "XD" is no face, as in "Adobe XD files", "on Disney XD" or "drawn in XD today"."""
    if at == 0 or post[at - 1]["kind"] != WORD:
        return False
    goes_on = not _neighbour(post, at, 1, context)[1] & EDGE
    if _neighbour(post, at, -1, context)[1] & NAME:
        return goes_on or not _neighbour(post, at - 1, -1, context)[1] & EDGE
    return goes_on and _is_listed(option, post, at - 1, context)
