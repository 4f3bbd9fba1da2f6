"""Whether a post adds anything to earlier ones, for the tracker and the paraphrase level."""

from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

from spacy_msa.arrays.keys import key_of
from spacy_msa.dedup.claim_index import ClaimIndex
from spacy_msa.dedup.claims import Claims
from spacy_msa.dedup.contrasts import CONTRASTS
from spacy_msa.dedup.judge import DIFFERENT_WORDS, Judge, Text, conclude, written
from spacy_msa.dedup.personal import Speaker
from spacy_msa.dedup.redundancy import weights
from spacy_msa.dedup.sides import Side, Word
from spacy_msa.lang.registry import load_language
from spacy_msa.posts.post import Post
from spacy_msa.reading.decoration import listed
from spacy_msa.reading.term import CONTENT, NUMBER, SYMBOL
from spacy_msa.streams.window import Window

NEW = 0.5
"""The novelty from which a post counts as saying something new."""

DIFFERENT = 0.9
"""That of a post which the judge finds to be a different statement."""

UNLIKE = 0.99
"""That of a post which is like no earlier one. 1 is kept for a story's first post."""

FEW_WORDS = 4

NOTHING_NEW, NEW_WORDS = "nothing new", "new words"


class Judgement(NamedTuple):
    """`closest` is the label of the earlier post that decided it, or -1."""

    novelty: float
    reason: str
    words: tuple[str, ...] = ()
    closest: int = -1


class Novelty:
    """Holds the claims of the posts in a window, each under a label of the caller's.

    `post_of` gives the text and language that go with a label.
    """

    def __init__(self, judge: Judge, window: Window, post_of: Callable[[int], Text]) -> None:
        self._index = ClaimIndex()
        self._judge, self._window, self._post_of = judge, window, post_of

    def add(
        self, claims: Claims, place: int, time: datetime | None, speaker: str | None, label: int
    ) -> None:
        self._index.add(
            claims, place, label, self._window.ticks(time), key_of(speaker) if speaker else 0
        )

    def remove_oldest(self) -> None:
        self._index.remove_oldest()

    def judge(self, claims: Claims, place: int, post: Post, speaker: Speaker) -> Judgement:
        """A personal post is compared only with its author's."""
        author = key_of(speaker.key or "") if speaker.is_own else 0
        reach = *self._window.reach(post.time), author
        closest, chance, found, is_doubtful, terms = self._index.compare(
            claims, place, reach, weights()
        )
        if closest < 0:
            return Judgement(UNLIKE, "different author" if author else NEW_WORDS)
        novelty = min(round(1 - chance, 3), UNLIKE)
        if novelty >= NEW:
            reason = CONTRASTS[(found & -found).bit_length() - 1] if found else NEW_WORDS
            return Judgement(novelty, reason, claims.shown(place, terms), closest)
        is_doubtful |= not load_language(claims.batch.languages[place]).has_table
        if is_doubtful and (difference := self._difference(claims, place, post, closest)):
            return difference
        return Judgement(novelty, NOTHING_NEW, (), closest)

    def _difference(self, claims: Claims, place: int, post: Post, closest: int) -> Judgement | None:
        """Words that the judge cannot pair are nearly alike, or else were taken for decoration."""
        self._judge.layout(post, claims.batch, place)
        ours, theirs = self._judge.sides(post, self._post_of(closest))
        finding = conclude(ours, theirs)
        lone = [word for word in ours.words if not word.partner]
        if finding.reason == DIFFERENT_WORDS:
            unsure = claims.starts_at_edges(place) if not ours.layout.cut else ()
            lone = [word for word in ours.left_over if word.term.start in unsure]
            if not (lone or _is_telling(ours, theirs)):
                return None
            lone = lone or ours.left_over
        words = tuple(map(written, lone))
        return None if finding.level else Judgement(DIFFERENT, finding.reason, words, closest)


def _is_telling(ours: Side, theirs: Side) -> bool:
    """Whether the words left over are more than a detail left out, or a word for its like."""
    added, lost = ours.left_over, theirs.left_over
    if not ours.language.has_table:  # Then we cannot tell a detail from a denial.
        return not ours.layout.cut
    if len(added) + len(lost) > FEW_WORDS:
        return False
    if ours.layout.cut or theirs.layout.cut:
        return all(any(word.term.kind is NUMBER for word in side) for side in (added, lost))
    if added and lost and (ours.language.code != "en" or _stems(added) & _stems(lost)):
        return True  # It may be another tense.
    if any(word.term.kind is SYMBOL for word in added + lost):
        return True
    if any(side and not any(map(_is_detail, side)) for side in (added, lost)):
        return True
    is_framed = len(lost) < len(theirs.stated) and ":" in theirs.stated[len(lost)].marks
    is_replaced = len(ours.closing.minor) > len(theirs.closing.minor)  # "8 pm" and "8 am"
    return bool(lost) and (is_replaced or (is_framed and lost == theirs.stated[: len(lost)]))


def _is_detail(word: Word) -> bool:
    term = word.term
    return term.kind is CONTENT and len(term.word) > 1 and term.word not in listed("LABEL")


def _stems(words: list[Word]) -> set[str]:
    return {word.term.stem for word in words}
