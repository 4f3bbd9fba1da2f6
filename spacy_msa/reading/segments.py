"""Decoration that is made of ordinary words and numbers: labels, remarks, bylines and counters.

Each function looks at one edge of what is left of a post. It gives the kind of the decoration
there and its number of tokens, or None.
"""

import re

from spacy_msa.lang.english.wordnet import load_wordnet
from spacy_msa.reading.decoration import (
    ARROW,
    CREDIT,
    DASH,
    EMOJI,
    FILLER,
    LABEL,
    LINK,
    MARK,
    MENTION,
    NAME,
    REMARK,
    RETWEET,
    TAG,
    Token,
    listed,
)

Found = tuple[str, int] | None

LONGEST_LABEL = 7
LONGEST_NAME = 4
FEWEST_BEFORE_JUNK = 5

_ENDS_SEGMENT = tuple('.,:;!|)]】"”…')
_STARTS_SEGMENT = tuple("([")
_SEPARATORS = {LINK, MARK, DASH, ARROW, EMOJI, RETWEET}
_BARS = ("|", "•", "·")
BORDERS = (*_BARS, "-", "–", "—", "--", "~")
_IN_NAMES = ("the", "of", "by")
COUNTER = re.compile(r"[(\[#]?x?\d{1,4}[)\]]?").fullmatch
JUNK = re.compile(
    r"(?=.*[a-z]\d+[a-z]|.*\d[a-z]+\d)(?!.*[a-z]{4})(?!\d+x\d)[a-z\d]{5,10}"
).fullmatch
_SITE = re.compile(r"[A-Z][a-z]+[A-Z][a-z]+|[\w-]+(?:\.[a-z]{2,3}){1,2}").fullmatch


def opening(words: list[Token], start: int, end: int) -> Found:
    """A label or remark, as in "Must read: ...", or a publisher, as in "BBC News - ..."."""
    for at in reversed(range(start + 1, min(start + LONGEST_LABEL + 1, end - 2))):
        if _is_phrase(words[start:at]) and is_border(*words[at - 1 : at + 1]):
            return LABEL, at - start
    segment: list[Token] = []
    for at in range(start, min(start + LONGEST_LABEL, end - 1)):
        token = words[at]
        if not (token.may_decorate or (token.is_capitalised and len(segment) < LONGEST_NAME)):
            break
        segment.append(token)
        after = words[at + 1]
        if token.text.endswith(_ENDS_SEGMENT) or after.kind not in ("", FILLER, TAG):
            kind = _label_or_remark(segment, words[at + 1 : end])
            if not kind and (token.text[-1] in ":)]" or after.text in BORDERS) and end - at > 2:
                kind = _publisher(segment, leads=True)
            return (kind, len(segment)) if kind else None
    if len(segment) > 1 and _is_shouted_label(*segment[:2]):
        return LABEL, 1
    return None


def closing(words: list[Token], start: int, end: int, has_link: bool) -> Found:
    """A label or remark, as in "... Read more", a byline, or a counter."""
    if COUNTER(words[end - 1].text):
        return (LABEL, 1) if end - start > 3 and _is_counter(words[start:end]) else None
    if end - start > FEWEST_BEFORE_JUNK and _is_junk(words[start:end]):
        return LABEL, 1
    for at in range(max(start + 3, end - LONGEST_LABEL), end):
        if _is_phrase(words[at:end]) and is_border(*words[at - 1 : at + 1]):
            return LABEL, end - at
    segment: list[Token] = []
    for at in range(end - 1, max(start, end - 1 - LONGEST_LABEL), -1):
        token = words[at]
        if not (token.may_decorate or token.is_capitalised or "." in token.bare):
            break
        segment.insert(0, token)
        before = words[at - 1]
        is_bracketed = token.text.startswith(_STARTS_SEGMENT)
        if is_bracketed or before.kind not in ("", FILLER) or before.text.endswith(_ENDS_SEGMENT):
            border = "(" if is_bracketed else before.text[-1:]
            kind = _label_or_remark(segment, words[start:at])
            if kind is REMARK and border == ":":  # "Air quality: good" gives a verdict.
                return None
            if not kind and at - start > 2:
                kind = _byline(segment, border, words[at - 2 : at], has_link)
            return (kind, len(segment)) if kind else None
    return None


def spelling(tokens: list[Token]) -> tuple[str, ...]:
    """The words and mentions, in lower case and without their marks."""
    words = (t.text.lower().strip("().,:") if t.kind is MENTION else t.bare for t in tokens)
    return tuple(filter(None, words))


def is_border(before: Token, after: Token) -> bool:
    """Whether a mark, a link or a line break sets two tokens apart."""
    if before.text.endswith(_ENDS_SEGMENT) or after.text.startswith((*_STARTS_SEGMENT, '"')):
        return True
    return not _SEPARATORS.isdisjoint((before.kind, after.kind))


def _is_phrase(segment: list[Token]) -> bool:
    is_possible = segment[0].may_decorate and segment[-1].kind not in _SEPARATORS
    return is_possible and "_".join(spelling(segment)) in listed("LABEL_PHRASE")


def _is_junk(words: list[Token]) -> bool:
    """Whether a post ends in random letters and digits, which only get it past a filter."""
    return bool(JUNK(words[-1].text)) and listed("CODED").isdisjoint(spelling(words))


def _label_or_remark(segment: list[Token], rest: list[Token]) -> str:
    """`rest` is what would remain, which must be enough for a statement."""
    said = [token.bare for token in segment]
    kind, words = "", set(said) - listed("GLUE", "FILLER")
    if "_".join(said) in listed("LABEL_PHRASE"):
        kind = LABEL
    elif not words:
        kind = "" if listed("FILLER").isdisjoint(said) else FILLER
    elif words <= listed("LABEL", "RERUN_DATE"):
        kind = LABEL if words <= listed("LABEL") or words & listed("RERUN") else ""
    elif words <= listed("REMARK", "LABEL"):
        kind = REMARK
    if not kind:
        return ""
    size = sum(1 if word.text.isascii() else 1 + len(word.text) // 6 for word in rest if word.bare)
    return kind if size >= (3 if kind is REMARK else 2) else ""


def _is_shouted_label(first: Token, second: Token) -> bool:
    """In "UPDATE Road closed", the capitals do the work of a colon."""
    is_label = first.text.isupper() and first.bare in listed("LABEL")
    return is_label and second.is_capitalised and not second.text.isupper()


def _names(segment: list[Token]) -> list[str]:
    """The words of a name, or nothing if this is none."""
    names = [token for token in segment if token.bare not in _IN_NAMES]
    stating = listed("DATE", "DENIAL", "STATUS", "NEGATION")
    is_paper = len(names) == 2 and names[1].bare in listed("OUTLET")  # The "Evening Ledger".
    stating = stating - listed("DATE") if is_paper else stating
    is_name = all(token.is_capitalised and token.bare not in stating for token in names)
    return [token.bare for token in names] if is_name and len(names) <= LONGEST_NAME else []


def _publisher(segment: list[Token], *, leads: bool) -> str:
    outlets = [word in listed("OUTLET") for word in _names(segment)]
    if not (outlets and (outlets[0] or outlets[-1])):
        return ""
    return NAME if leads and not all(outlets) else LABEL  # In front, "Perth News" also says where.


def _byline(segment: list[Token], border: str, preceding: list[Token], has_link: bool) -> str:
    """A publisher, a site or an author. "Bristol" or "Sold Out" would be part of the news."""
    opener, names = segment[0].bare, _names(segment)
    earlier, before = preceding
    is_credited = before.kind is CREDIT and earlier.bare not in listed("ROUTED")
    is_apart = is_credited or border in BORDERS or before.kind is LINK
    if opener == "by":
        return NAME if names and (is_apart or border in tuple("(,.:")) else ""
    may_publish = is_apart or border == "(" or (border == ":" and opener in listed("OUTLET"))
    if may_publish and (kind := _publisher(segment, leads=False)):
        return kind
    if not is_apart:
        return ""
    if len(segment) == 1 and _SITE(segment[0].text):
        return NAME
    # After a dash a name may be a place, unless the post is a headline with its link.
    is_signed = has_link or (len(names) > 1 and (is_credited or border in _BARS))
    return NAME if names and (opener == "the" or is_signed) and _may_sign(names, opener) else ""


def _may_sign(names: list[str], opener: str) -> bool:
    """Whether a name is unknown or a person's, and so neither a known place nor a status."""
    wordnet = load_wordnet()
    if any(word in listed("FUNCTION") or word.endswith("ed") for word in names):
        return False
    if opener == "the" or not all(map(wordnet.lemmas, names)):
        return True
    return not wordnet.lemmas("_".join(names)) and all(map(wordnet.is_name, names))


def _is_counter(words: list[Token]) -> bool:
    """Whether a final number is only there to make a repeated post look new."""
    *earlier, before, number = words
    is_named = before.is_capitalised or before.bare.isdecimal()
    if number.text[0] in "([x":
        return not is_named
    if before.kind is LINK or before.text[-1:] == "!":
        return True
    if all(token.kind is TAG for token in (*earlier[-2:], before)):
        return True
    if listed("PLEA").isdisjoint(token.bare for token in earlier):
        return False
    if before.kind in (TAG, MENTION, EMOJI) or before.bare in listed("CLOSER"):
        return before.text[-1] != ":"
    # A numbered thing takes no article: "gate 4" is one, and "the roof 4" is not.
    is_plain = before.text.isalpha() and before.text.islower()
    is_noun = is_plain and before.bare not in listed("MEASURE", "FUNCTION")
    return is_noun and not listed("DETERMINER").isdisjoint(token.bare for token in earlier[-2:])
