"""Whether one post repeats another: align the two, then judge what is left over.

1. A post is a statement with decoration at its edges (`reading/statement.py`): retweet marks,
   links, tags, emoji, credits, labels, share texts, bylines, remarks, counters and junk endings.
   Whatever is not known to be decoration is stated, including signs such as ▲.
2. Every stated word needs a partner in the other post (`alignment.py`). This keeps different
   negations, numbers, dates, names, nouns and antonyms apart. Articles and auxiliaries need none.
3. Partners share a meaning: they are the same once slang, spelling, inflection, numbers and
   look-alike letters are undone, or stand in one group of `resources/synonyms.txt`, or have the
   same commonest WordNet sense. Any shared sense would join "king" and "queen". Names have no
   synonyms.
4. What says little may be added, but not exchanged (`asides.py`, `differences.py`). A post may gain
   `#Leeds`, an emoji or "is", but not trade them for `#York`, another emoji or "was". A tag that
   denies (`#fake`), a unit's case and a comma after "No" count. A post with at most three specific
   words, or five if it points ("look at this mess"), also depends on its link.
5. Words move only in whole phrases (`order.py`): a clause, an item of an unranked list, "on
   Friday", "mayor of Leeds" to "Leeds mayor", or active to passive.
6. A cut-off post is compared up to its cut.
"""

import re
from collections import OrderedDict
from collections.abc import Container
from itertools import pairwise
from typing import Protocol

from spacy_msa.dedup.alignment import align
from spacy_msa.dedup.asides import between_asides, other_link
from spacy_msa.dedup.differences import between_statements
from spacy_msa.dedup.kept import Finding
from spacy_msa.dedup.sides import Side, Word
from spacy_msa.dedup.specificity import is_slight, specific_words
from spacy_msa.lang.registry import load_language
from spacy_msa.reading.batch import Batch
from spacy_msa.reading.decoration import (
    CREDIT,
    EMOJI,
    FILLER,
    LABEL,
    LINK,
    MENTION,
    NAME,
    REMARK,
    RETWEET,
    TAG,
    spelt,
)
from spacy_msa.reading.reader import Reader
from spacy_msa.reading.statement import Cut, Layout, layout_of
from spacy_msa.reading.term import NUMBER

REWORDED_CREDIT = 0.75
"""What a pair counts for in the score if its two words are not written alike."""

NEARLY_ONE = 0.99
"""The most that posts can score whose wording differs at all."""

CUT_CHARACTERS = 24
"""A cut-off copy is recognised from this much text."""

MOST_CHANGES = 4

DIFFERENT_WORDS = "different words"
SAME_TEXT = Finding("copy", 1.0, "copy: the same text")
CUT_OFF = Finding("copy", NEARLY_ONE, "cut-off copy: the same words up to the cut")

_RECENT_POSTS, _LONGEST_RECENT = 64, 1000  # More would keep the garbage collector busy.
_NAMED = (RETWEET, LINK, TAG, MENTION, EMOJI, FILLER, REMARK, LABEL, CREDIT, NAME)
_NOT_LETTERS = re.compile(r"[\W_]+").sub


class Text(Protocol):
    @property
    def text(self) -> str: ...
    @property
    def language(self) -> str | None: ...


class Judge:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._recent: OrderedDict[tuple[str, str | None], Layout] = OrderedDict()

    def __reduce__(self) -> tuple[object, ...]:
        return Judge, (self._reader,)

    def layout(self, post: Text, batch: Batch | None = None, place: int = -1) -> Layout:
        """A post is read again only if it was not laid out lately, nor is at this place."""
        if not (layout := self._recent.pop(key := (post.text, post.language), None)):
            is_there = batch and place >= 0 and batch.texts[place] is post.text
            if batch and is_there and post.language in (None, batch.languages[place]):
                layout = layout_of(batch[place])
            else:
                layout = layout_of(self._reader.read(post.text, post.language))
        if len(post.text) <= _LONGEST_RECENT:
            self._recent[key] = layout
            if len(self._recent) > _RECENT_POSTS:
                self._recent.popitem(last=False)
        return layout

    def repeats(self, ours: Layout, theirs: Layout) -> Finding | None:
        """The finding, if the first post is a copy or a rewording of the other."""
        if ours.text == theirs.text:
            return SAME_TEXT if ours.statement else None
        ours, theirs = self._in_one_language(ours, theirs)
        if ours.cut and (opening := self._up_to_cut(ours, theirs)):
            finding = _compare(ours, opening)
            if finding and finding.level == "copy":
                return CUT_OFF._replace(score=min(finding.score, NEARLY_ONE))
            # Where decoration follows a short statement, the cut may have spared the statement.
            if finding and (not ours.tail or len(ours.statement) >= 2 * CUT_CHARACTERS):
                return finding._replace(reason=f"{finding.reason}, and cut off")
        return _compare(ours, theirs) if ours.statement else None

    def sides(self, post: Text, other: Text) -> tuple[Side, Side]:
        """Both posts, read whole and aligned."""
        a, b = map(_side, self._in_one_language(self.layout(post), self.layout(other)))
        return _aligned(a, b, with_statements=True)

    def _in_one_language(self, ours: Layout, theirs: Layout) -> tuple[Layout, Layout]:
        """English forgives most, so both must be in it."""
        if ours.language == theirs.language:
            return ours, theirs
        if ours.language == "en":
            return layout_of(self._reader.read(ours.text, theirs.language)), theirs
        return ours, layout_of(self._reader.read(theirs.text, ours.language))

    def _up_to_cut(self, post: Layout, other: Layout) -> Layout | None:
        """The other post as far as the cut-off one goes, if its last letters fit there."""
        ours, theirs = post.statement, other.statement
        if len(ours.encode(errors="replace")) < CUT_CHARACTERS:
            return None
        end = len(ours)
        if not theirs.startswith(ours):
            ending = " ".join(ours.split()[-2:]).lower()
            start = theirs.lower().find(ending, max(0, (len(ours) - len(ending)) * 2 // 3))
            if start < 0:
                return None
            end = start + len(ending)
        following = theirs[end : end + 1]
        if not following or (post.cut is Cut.PERHAPS and not following.isalnum()):
            return None
        # Only a retweet is surely cut, and not trailing off, where "12…" meets "120".
        if ours[-1].isdigit() and following.isdigit() and not post.is_retweet:
            return None
        is_same = theirs[:end] == ours
        terms = post.terms if is_same else self._reader.read(theirs[:end], post.language).all_terms
        return other._replace(
            statement=theirs[:end], tokens=post.tokens, terms=terms, tail=post.tail
        )


def _compare(ours: Layout, theirs: Layout) -> Finding | None:
    """Most pairs state the same to the letter, and then only their decoration needs aligning."""
    is_same = ours.statement == theirs.statement
    is_alike = is_same and ours.spare() == theirs.spare()
    if not (is_alike and ours.links == theirs.links):
        a, b = _side(ours), _side(theirs)
        if other_link(a, b):
            return None
        if not is_alike:
            _aligned(a, b, with_statements=not is_same)
            finding = None if a.left_over or b.left_over else conclude(a, b)
            return finding if finding and finding.level else None
    return Finding("copy", 1.0, _copy(ours, theirs))


def _side(layout: Layout) -> Side:
    specific = specific_words(layout)
    return Side(layout, load_language(layout.language), specific, is_slight(layout, specific))


def _aligned(a: Side, b: Side, *, with_statements: bool) -> tuple[Side, Side]:
    a.read(with_statement=with_statements)
    b.read(with_statement=with_statements)
    ours, theirs = a.layout.statement, b.layout.statement
    may_be_respaced = with_statements and abs(len(ours) - len(theirs)) <= 8
    align(a, b, has_compounds=may_be_respaced and letters(ours) == letters(theirs))
    return a, b


def conclude(a: Side, b: Side) -> Finding:
    """The finding on two aligned posts."""
    is_same = a.layout.statement == b.layout.statement
    if a.left_over or b.left_over or not (a.pairs or is_same):
        return Finding(None, _score(a, b), DIFFERENT_WORDS)
    if difference := (not is_same and between_statements(a, b)) or between_asides(a, b):
        return Finding(None, _score(a, b), f"different {difference}")
    if not is_same and (rewording := _rewording(a, b)):
        if a.is_slight and not set(a.layout.links) <= set(b.layout.links):
            return Finding(None, _score(a, b), "different link")  # A caption, and no copy.
        return Finding("reworded", _score(a, b), rewording)
    return Finding("copy", _score(a, b), _copy(a.layout, b.layout))


def _score(a: Side, b: Side) -> float:
    """The share of both posts' words that have a partner. Labels and credits do not count."""
    words = [word for word in a.words + b.words if word.aside not in (LABEL, FILLER)]
    unread = 0 if a.terms else 2 * len(a.layout.tokens)
    credit = unread + sum(
        1 if _are_written_alike(word, word.partner) else REWORDED_CREDIT
        for word in words
        if word.partner
    )
    return round(min(credit / max(unread + len(words), 1), NEARLY_ONE), 4)


def _are_written_alike(x: Word, y: Word) -> bool:
    return (x.term.written, x.term.word) == (y.term.written, y.term.word) or written(x) == written(
        y
    )


def written(word: Word) -> str:
    """How a reason shows a word."""
    term = word.term
    is_spelt_out = term.kind is NUMBER and " " in term.word  # As "£3m" is.
    return term.word if term.hashtag or is_spelt_out or not term.written else spelt(term).lower()


def letters(statement: str) -> str:
    """What is left alone by spacing and punctuation: "flood waters" and "#floodwaters"."""
    return _NOT_LETTERS("", statement).lower()


def copy_reason(differing: Container[str]) -> str:
    """From the kinds of decoration in which two posts differ."""
    named = ", ".join(filter(differing.__contains__, _NAMED))
    return "copy: the same words" + (f", apart from {named}" if named else "")


def _copy(post: Layout, other: Layout) -> str:
    ours, theirs = ({part[:2] for part in each.head + each.tail} for each in (post, other))
    return copy_reason([kind for kind, _ in ours ^ theirs] + [LINK] * (post.links != other.links))


def _rewording(a: Side, b: Side) -> str:
    """How two posts that say the same differ in their words, or "" if they do not."""
    if letters(a.layout.statement) == letters(b.layout.statement) or _spelling(a) == _spelling(b):
        return ""
    changes = [
        f"{written(x)} = {written(y)}"
        for x, y in a.pairs
        if not _are_written_alike(x, y) and x is y.partner
    ]
    if any(x.place > y.place for (_, x), (_, y) in pairwise(a.pairs)):
        changes.append("another order")
    return f"reworded: {', '.join(list(dict.fromkeys(changes))[:MOST_CHANGES]) or 'minor words'}"


def _spelling(side: Side) -> str:
    """The letters of the statement, and of the decoration that the other post states."""
    words = [word for word, _ in side.pairs] + [side.closing]
    return letters("".join("".join(word.minor) + written(word) for word in words))
