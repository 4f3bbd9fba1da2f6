"""Parting what a post states from what is known to be decoration.

Decoration stands at the edges: retweet marks, links, tags, credits, labels, bylines, remarks and
counters. It is peeled off from the outside in, and whatever is not recognised is the statement.
"""

from enum import IntEnum
from typing import NamedTuple

from spacy_msa.reading import segments
from spacy_msa.reading import term as kinds
from spacy_msa.reading.batch import Reading
from spacy_msa.reading.decoration import (
    ARROW,
    CREDIT,
    DASH,
    FILLER,
    LABEL,
    LINK,
    MARK,
    MENTION,
    RETWEET,
    TAG,
    WORDLESS,
    Token,
    is_web_link,
    listed,
    spelt,
    token_of,
    tokens_of,
)
from spacy_msa.reading.term import Term

LONG_POST = 100
"""Three dots at the end of a shorter post may be only a pause."""

MOST_SEGMENTS = 8
OLD_TWEET_LENGTHS = (139, 140)

_ELLIPSES = ("…", "..", "[...]", "[…]", "(...)", "(…)", "(cont)")
_OPENING_MARKS, _CLOSING_MARKS = '"«`', '.,:!"»'


class Cut(IntEnum):
    """Whether a post has lost its ending."""

    NO = 0
    PERHAPS = 1
    SURELY = 2


class Decoration(NamedTuple):
    kind: str
    text: str
    terms: list[Term]


class Layout(NamedTuple):
    """`tokens` and `terms` are the statement's. `text` and `language` are the whole post's."""

    text: str
    language: str
    statement: str
    tokens: list[Token]
    terms: list[Term]
    head: list[Decoration]
    tail: list[Decoration]
    links: list[str]
    cut: Cut
    is_retweet: bool

    def spare(self) -> str:
        """The decoration that could answer a word which another post states."""
        return " ".join([part.text for part in self.head + self.tail if part.kind not in WORDLESS])


def layout_of(reading: Reading) -> Layout:
    text, terms, batch = reading.text, reading.all_terms, reading.batch
    body = batch.bodies[reading.place] - batch.starts[reading.place]
    words = tokens_of(terms[body:], text)
    head = [Decoration(RETWEET, text[: terms[body - 1].end], [])] if body else []
    links = [word.text.rstrip("…") for word in words if _is_web_link(word) and "//" in word.text]
    start = _peel_head(words, head)
    tail: list[Decoration] = []
    end, has_dots = _peel_tail(words, start, tail, bool(links))
    tail.reverse()
    links += [text for kind, text, parts in head + tail if kind is LINK and parts]
    is_retweet, cut = bool(head) and head[0].kind is RETWEET, Cut.NO
    if start >= end:  # Then its tags, mentions and emoji are what a post says, or else its links.
        said = [Token(*part) for part in head + tail if part.kind not in (RETWEET, LINK, MARK)]
        head = [part for part in head + tail if part.kind in (RETWEET, LINK, MARK)]
        statement = " ".join([word.text for word in said] or links) or text.strip()
        terms = [term for word in said for term in word.terms]
        return Layout(text, reading.language, statement, said, terms, head, [], links, cut, False)
    if has_dots and (teaser := _repeated_opening(words[start:end])):
        end, has_dots = end - teaser, False
    if has_dots:
        cut = Cut.SURELY if is_retweet or links or len(text) >= LONG_POST else Cut.PERHAPS
    elif is_retweet and len(text) in OLD_TWEET_LENGTHS and not tail:
        cut = Cut.SURELY
    return Layout(
        text, reading.language, *_statement(words[start:end]), head, tail, links, cut, is_retweet
    )


def _repeated_opening(words: list[Token]) -> int:
    """How many words at the end only begin the headline again, as a feed's teaser may."""
    for at, word in enumerate(words[2:-2], 3):
        if word.text.endswith(":"):
            headline, teaser = (" ".join(w.text for w in part) for part in (words[:at], words[at:]))
            return (len(words) - at) * headline.startswith(teaser)
    return 0


def _is_web_link(word: Token) -> bool:
    return word.kind is LINK and is_web_link(word.text)


def _decoration(kind: str, words: list[Token]) -> Decoration:
    """Web links are compared apart, so here they are all alike."""
    if len(words) == 1:
        word = words[0]
        return Decoration(kind, *(("", []) if _is_web_link(word) else (word.text, word.terms)))
    terms = [term for word in words for term in word.terms]
    return Decoration(kind, " ".join([word.text for word in words]), terms)


def _peel_head(words: list[Token], head: list[Decoration]) -> int:
    """Add to `head`, and say where the statement starts."""
    at, end, segments_left = 0, len(words), MOST_SEGMENTS
    while at < end:
        token, then = words[at], words[at + 1].text if at + 1 < end else ""
        kind, size = token.kind, 1
        if token.text in listed("ALARM") and then and segments.opening(words, at + 1, end):
            kind = MARK
        elif kind is TAG and token.text[1:].lower() in listed("REPOST") and then.startswith("@"):
            kind = RETWEET
        elif _points_onward(words, at, head):
            kind = MARK
        elif not kind or (kind is FILLER and then.startswith("no")):
            if found := segments_left and segments.opening(words, at, end):
                (kind, size), segments_left = found, segments_left - 1
            elif not kind:
                break
        elif kind is MENTION:
            if head and head[-1].kind in (RETWEET, CREDIT) and "@" not in head[-1].text:
                kind = head[-1].kind
            elif token.text[0] == '"' and token.text[-1] == ":":
                kind = RETWEET
            elif _is_subject(token.text, then):
                break
        elif (
            # Before a word, ">" quotes and "►" lists. Before a number they may compare.
            (kind is ARROW and not (token.text in listed("BULLET") and then[:1].isalpha()))
            or (kind is DASH and (not head or then[:1].isdigit()))
            or (kind is CREDIT and not then.startswith("@"))
        ):
            break
        head.append(_decoration(kind, words[at : at + size]))
        at += size
    return at


def _points_onward(words: list[Token], at: int, head: list[Decoration]) -> bool:
    """Whether a post opens with a hand that points down at the rest of it."""
    is_hand = set(words[at].text.replace("\ufe0f", "")) in ({"👇"}, {"⬇"})
    return is_hand and len(words) - at > 3 and all(part.kind is not MENTION for part in head)


def _is_subject(mention: str, word: str) -> bool:
    """In "@Clinic is closed", nobody is addressed."""
    is_inflected = word.endswith(("s", "ed")) and word.islower() and word.isalpha()
    is_verb = word in listed("AUXILIARY", "MODAL") or is_inflected
    return is_verb and mention[-1] != ":" and word not in listed("GREETING")


def _peel_tail(
    words: list[Token], start: int, tail: list[Decoration], has_link: bool
) -> tuple[int, bool]:
    """Add to `tail`, backwards. Say where the statement ends, and whether an ellipsis follows."""
    end, has_dots, segments_left = len(words), False, MOST_SEGMENTS
    while end > start:
        token = words[end - 1]
        kind, size = token.kind, 1
        if token.text.endswith(_ELLIPSES):
            has_dots = True
            if kind is not LINK:
                end = _without_ellipsis(words, end)
                continue
        if not kind:
            if not (found := segments_left and segments.closing(words, start, end, has_link)):
                break
            (kind, size), segments_left = found, segments_left - 1
        elif kind is CREDIT and not has_dots:
            if not tail or (token.bare and words[max(0, end - 2)].bare in listed("ROUTED")):
                break
            _credit_mentions(tail)
        elif (kind is DASH and not tail) or (kind is ARROW and not _is_link_next(tail)):
            break
        has_link = has_link or kind is LINK
        tail.append(_decoration(kind, words[end - size : end]))
        end -= size
    is_introduced = end > start and words[end - 1].text.lower() in listed("INTRODUCER", "CREDIT")
    if is_introduced and tail and tail[-1].kind in (TAG, MENTION):
        tail.pop()
        end += 1
    return end, has_dots


def _without_ellipsis(words: list[Token], end: int) -> int:
    """Take it off the last word. A tag, mention or link that it cuts short goes with it."""
    text, terms = words[end - 1].text, words[end - 1].terms[:]
    rest = text.removesuffix(next(filter(text.endswith, _ELLIPSES))).rstrip(".…")
    extra = len(text) - len(rest)
    while terms and (extra := extra - len(spelt(terms[-1]))) >= 0:
        terms.pop()
    if terms:
        words[end - 1] = token_of(terms)
        words[end - 1].text = rest
    else:
        end -= 1
    stub = words[end - 1].text if end else ""
    is_tag = stub.startswith(("#", "@")) and stub[1:].lower() not in listed("DENIAL", "NEGATION")
    return end - 1 if is_tag or (stub and "https://".startswith(stub)) else end


def _credit_mentions(tail: list[Decoration]) -> None:
    for at in reversed(range(len(tail))):
        if tail[at].kind not in (MENTION, MARK):
            break
        tail[at] = tail[at]._replace(kind=CREDIT)


def _is_link_next(tail: list[Decoration]) -> bool:
    return bool(tail) and tail[-1].kind in (LINK, ARROW, LABEL)


def _statement(words: list[Token]) -> tuple[str, list[Token], list[Term]]:
    """Without links, and without the marks at either end, other than that for inches."""
    words = [word for word in words if word.text and not _is_web_link(word)]
    whole = " ".join([word.text for word in words])
    bare = whole.rstrip(_CLOSING_MARKS).lstrip(_OPENING_MARKS)
    terms = [term for word in words for term in word.terms]
    if not bare or (bare[-1].isdigit() and whole.count('"') == 1):
        return bare + '"' if bare else whole, words, terms
    first, last = 0, len(terms)
    while last > 1 and _is_mark(terms[last - 1], _CLOSING_MARKS):
        last -= 1
    while first < last - 1 and _is_mark(terms[first], _OPENING_MARKS):
        first += 1
    return bare, words, terms[first:last]


def _is_mark(term: Term, marks: str) -> bool:
    return term.kind is kinds.MARK and not spelt(term).strip(marks)
