"""Whether two posts that state the same are told apart by their decoration.

Decoration may be added or left out, but not exchanged. A post that says little also depends on
its link, tag or mention. Each check returns the name of the difference, or "".
"""

from itertools import pairwise

from spacy_msa.dedup.sides import Side, Word
from spacy_msa.dedup.specificity import SHORT_REPLY_WORDS, points
from spacy_msa.dedup.word_classes import is_name
from spacy_msa.lang.english.wordnet import load_wordnet
from spacy_msa.reading.decoration import EMOJI, MENTION, NAME, REMARK, TAG, listed
from spacy_msa.reading.term import NEGATION, NUMBER

TOPIC_TAG_WORDS = 5
"""From this many specific words on, tags after the statement only file it under a topic."""


def between_asides(a: Side, b: Side) -> str:
    if other_link(a, b):
        return "link"
    if _borrows_from_tag(a) or _borrows_from_tag(b) or _edges_swapped(a, b):
        return "tag"
    ours, theirs = _unpaired(a), _unpaired(b)
    if any(_denies(word) for word in ours + theirs):
        return "negation"
    if _needs_mention(ours, a) or _needs_mention(theirs, b):
        return MENTION
    if _are_bare(a, b) and any(word.aside is TAG for word in ours + theirs):
        return TAG
    for kind in (TAG, MENTION, EMOJI, REMARK, NAME) if ours and theirs else ():
        x, y = (_of_kind(kind, lone, side) for lone, side in ((ours, a), (theirs, b)))
        if x and y and not (kind is TAG and _are_topic_tags(x, a, y, b)):
            return kind
    return EMOJI if _tally(a, b) != _tally(b, a) else ""


def other_link(a: Side, b: Side) -> bool:
    """Whether a post that says little says it about another link."""
    if not (a.is_slight or b.is_slight) or (_is_advertisement(a) and _is_advertisement(b)):
        return False
    ours, theirs = (" ".join(link.rpartition("//")[2] for link in s.layout.links) for s in (a, b))
    if ours == theirs or (a.layout.cut and ours and theirs.startswith(ours)):
        return False
    is_bare = _are_bare(a, b) or not (a.specific and b.specific)
    return bool(ours and theirs) or is_bare or points(a.layout)


def _are_bare(a: Side, b: Side) -> bool:
    return max(a.specific, b.specific) <= 1


def _unpaired(side: Side) -> list[Word]:
    """The decoration that the other post lacks, unless it only repeats a word or is a label."""
    lone = [word for word in side.words if word.aside and not word.partner]
    said = [token.text.lower().lstrip("#") for token in side.layout.tokens] if lone else []
    known = {word.meaning for word in side.words if word.partner}
    return [
        word
        for word in lone
        if _denies(word)
        or not (
            word.meaning in known or word.term.word in said or word.term.word in listed("LABEL")
        )
    ]


def _denies(word: Word) -> bool:
    return word.aside is TAG and (
        word.term.kind is NEGATION or word.term.word in listed("DENIAL", "STATUS")
    )


def _of_kind(kind: str, lone: list[Word], side: Side) -> list[Word]:
    """Whom a post addresses is left to `_needs_mention`."""
    return [w for w in lone if w.aside is kind and (kind is not MENTION or w.place >= side.start)]


def _needs_mention(lone: list[Word], side: Side) -> bool:
    """A short reply is about whom it answers, unless it is the same advertisement for many."""
    mentions = [word for word in lone if word.aside is MENTION]
    if not mentions:
        return False
    if not (_is_reply(side) and mentions[0].place < side.start):
        return side.is_slight
    return side.specific <= SHORT_REPLY_WORDS and not _is_advertisement(side)


def _is_reply(side: Side) -> bool:
    return any(kind is MENTION and text[-1] != ":" for kind, text, _ in side.layout.head)


def _is_advertisement(side: Side) -> bool:
    words = [token.text.lower() for token in side.layout.tokens]
    is_urging = len(words) > SHORT_REPLY_WORDS and not listed("PROMOTION").isdisjoint(words)
    return is_urging and bool(side.layout.links) and _is_reply(side)


def _borrows_from_tag(side: Side) -> bool:
    """Whether only part of a tag answers a stated word: #PrayForLeeds does not say "in Leeds"."""
    return any(
        later.aside is TAG
        and not later.term.written
        and word.term.hashtag == later.term.hashtag
        and bool(word.partner and not word.partner.aside)
        != bool(later.partner and not later.partner.aside)
        for word, later in pairwise(side.words)
    )


def _edges_swapped(a: Side, b: Side) -> bool:
    """Compare "#Leeds beat #York" and "#York beat #Leeds"."""
    moves = {
        word.place < a.start
        for word in a.words
        if word.aside in (TAG, MENTION, EMOJI)
        and word.partner
        and word.partner.aside
        and (word.place < a.start) != (word.partner.place < b.start)
    }
    return len(moves) == 2


def _tally(side: Side, other: Side) -> list[str]:
    """The pictures of things that both posts have, whose number and order may be a score."""
    theirs = {word.meaning for word in other.words if word.aside is EMOJI}
    shared = (word for word in side.words if word.aside is EMOJI and word.meaning in theirs)
    return [w.meaning for w in shared if not any(name in w.term.word for name in listed("FEELING"))]


def _are_topic_tags(ours: list[Word], a: Side, theirs: list[Word], b: Side) -> bool:
    """Whether two posts' different tags are mere filing, not a subject, a place or an opinion."""
    if a.is_slight or a.specific < TOPIC_TAG_WORDS:
        return False
    if _is_in_sentence(ours, a) and _is_in_sentence(theirs, b):
        return False
    if _has_name_or_number(ours, a) and _has_name_or_number(theirs, b):
        return False
    opposites = {other for word in ours for other in load_wordnet().antonyms(word.term.word)}
    return not any(word.term.word in opposites for word in theirs)


def _has_name_or_number(tags: list[Word], side: Side) -> bool:
    return any(w.term.is_capitalised or w.term.kind is NUMBER or is_name(w, side) for w in tags)


def _is_in_sentence(tags: list[Word], side: Side) -> bool:
    """Whether a tag opens the statement, or is the only one and runs on from it."""
    if any(word.place == side.start - 1 for word in tags):
        return True
    kinds = [part.kind for part in side.layout.tail]
    return kinds[:1] == [TAG] and kinds.count(TAG) == 1
