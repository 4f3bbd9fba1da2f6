"""The small differences that make a post news, however much of it has been said before."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from spacy_msa.arrays.keys import key_of
from spacy_msa.lang.registry import load_language
from spacy_msa.tracking.features import Features
from spacy_msa.tracking.keywords import DENIAL, IDLE, NAME, NOT, NUMBER, PLAIN, Keyword
from spacy_msa.tracking.memory import Member

_ONE = key_of("1")

Words = list[Keyword]
Stated = dict[int, Keyword]
"""The words that say something, in order, by their meanings."""


def developments_among(suspects: Words, words: Words, post: Features) -> Iterator[str]:
    """Of some of its words that the closest post lacks: the new numbers, new names and denials."""
    has_lower_case = any(word.role == PLAIN for word in words)
    for word in suspects:
        text = post.shown(word)
        if word.role == NUMBER:
            is_count = word.key != _ONE or text == "1"  # "One" seldom counts anything.
            is_news = is_count and (not word.total or word.is_small)
        elif word.role == DENIAL:
            is_news = word.key != NOT or any(other.is_denied and other.total for other in words)
        else:
            # A capital says nothing at the start, among capitals, or in a headline full of them.
            is_telling = has_lower_case and word is not words[0] and not text.isupper()
            is_news = is_telling and not word.total
        if is_news:
            yield text


def is_truncated(text: str, earlier: Member) -> bool:
    """Whether this may be the start of one of an earlier post's words."""
    text, whole = text.lower(), earlier.text.lower()
    return text.isalpha() and (f" {text}" in whole or f"#{text}" in whole)


def changes(post: Features, words: Words, earlier: Member, earlier_words: Words) -> list[str]:
    """The words by which a version of an earlier post says something else."""
    ours, theirs = _stated(words), _stated(earlier_words)
    found = [w for w in _exchanged(ours, theirs) if not is_truncated(post.shown(w), earlier)]
    found += _recounted(ours, theirs)
    if NOT in ours or NOT in theirs:
        found += _reversed(words, earlier_words, ours.get(NOT))
    if ours.keys() != theirs.keys():
        return list(map(post.shown, found))
    pairs, passive = _small_words(post.batch.languages[post.place])
    said, told = (set(memoryview(each.spellings).cast("q")) for each in (post, earlier))
    if passive.isdisjoint(said | told):
        found += _turned_round(ours, theirs)
    added, lost = said - told, told - said
    contraries = [text for text, one, other in pairs if one in added and other in lost]
    return [*map(post.shown, found), *contraries]


def _stated(words: Words) -> Stated:
    return {word.meaning: word for word in words if word.role < IDLE}


def _reversed(words: Words, earlier: Words, negation: Keyword | None) -> Iterator[Keyword]:
    """A word that both posts have, and that only one of them denies."""
    was_denied = {word.key: word.is_denied for word in earlier}
    for word in words:
        if word.is_denied != was_denied.get(word.key, word.is_denied):
            yield from (negation, word) if negation and word.is_denied else (word,)


def _exchanged(ours: Stated, theirs: Stated) -> Words:
    """The one word that takes another's place, as in "suspect arrested" and "suspect freed"."""
    if len(ours) != len(theirs):
        return []
    pairs = zip(ours.values(), theirs.values(), strict=True)
    differing = [a for a, b in pairs if a.key != b.key and a.meaning != b.meaning]
    return differing if len(differing) == 1 else []


def _recounted(ours: Stated, theirs: Stated) -> Iterator[Keyword]:
    """Another number before the same word, as when "3 dead, 9 hurt" becomes "9 dead, 3 hurt"."""
    if counts := {b: a for a, b in pairwise(theirs) if theirs[a].role == NUMBER}:
        for a, b in pairwise(ours):
            if ours[a].role == NUMBER and counts.get(b, a) != a:
                yield ours[a]


def _turned_round(ours: Stated, theirs: Stated) -> Iterator[Keyword]:
    """Two names that have changed sides, as in "Leeds beat York" and "York beat Leeds"."""
    places = {meaning: place for place, meaning in enumerate(theirs)}
    for (a, b), (_, c) in pairwise(pairwise(ours)):
        is_between_names = ours[a].role == ours[c].role == NAME and ours[b].role == PLAIN
        if is_between_names and places[a] > places[b] > places[c]:
            yield from (ours[a], ours[c])


@cache
def _small_words(code: str) -> tuple[list[tuple[str, int, int]], frozenset[int]]:
    """Each word such as "on" with its key and its opposite's, and the keys of a passive's "by"."""
    contrary, function, passive = (
        load_language(code).words(name) | load_language("en").words(name)
        for name in ("CONTRARY", "FUNCTION", "PASSIVE_BY")
    )
    small = [pair for entry in sorted(contrary) if function & set(pair := entry.split("/"))]
    pairs = [(a, key_of(a), key_of(b)) for a, b in small + [pair[::-1] for pair in small]]
    return pairs, frozenset(map(key_of, passive))
