"""Name a story with a short phrase that carries its most telling terms."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from math import fsum
from typing import NamedTuple

from spacy_msa.clustering.terms import TAGS, is_tag, keys_of
from spacy_msa.normalization.pieces import Kind, Piece

LONGEST_PHRASE = 6
WORD_COST = 0.14
RECURRENCE_BONUS = 0.5
SECOND_PHRASE_COST = 0.04
TAG_DISCOUNT = 0.5
MOST_VOTES = 3
ROOT_LETTERS = 4  # Enough to see that "Russia" adds nothing to "Russian".

_LINKS = frozenset({"a", "an", "the", "of", "in", "at", "on", "for", "to", "from", "and", "after"})


class Phrase(NamedTuple):
    """The ways in which one run of words is spelt, with how many posts use each."""

    keys: frozenset[str]
    length: int
    is_tag: bool
    spellings: Counter[tuple[str, ...]]


def name_story(
    posts: Sequence[Sequence[Piece]],
    copies: Sequence[int],
    titles: Sequence[Sequence[Piece]],
    scores: Mapping[str, float],
    barred: Set[str],
) -> str:
    """The best phrase of the posts or the concepts' titles, and a second if it adds enough.

    `scores` has the story's telling terms, the best at 1. No barred term is used.
    """
    votes = [min(count, MOST_VOTES) for count in copies]
    voters = sum(votes)
    sources = [(title, voters // 10 + 1) for title in titles] + [*zip(posts, votes, strict=True)]
    phrases = _phrases(sources, scores, barred)
    if not phrases:
        return ""

    # The "big" and "wet" of "#bigwet" would make no sense apart.
    uses = Counter(keys_of(piece for pieces in posts for piece in pieces))
    in_tags = Counter(keys_of(p for pieces in posts for p in pieces if _is_compound_tag(p)))
    as_words = {key: score * (1 - in_tags[key] / (uses[key] + 1)) for key, score in scores.items()}

    def value(phrase: Phrase, said: Set[str] = frozenset()) -> float:
        new = [key for key in phrase.keys if key[:ROOT_LETTERS] not in said]
        if phrase.is_tag:
            carried = TAG_DISCOUNT * max((scores.get(key, 0) for key in new), default=0)
        else:
            carried = fsum(as_words.get(key, 0) for key in new)
        recurrence = min((phrase.spellings.total() - 1) / voters, 1) ** 0.5
        return carried * (1 + RECURRENCE_BONUS * recurrence) - WORD_COST * phrase.length

    first = max(phrases, key=value)
    chosen, said = [first], {key[:ROOT_LETTERS] for key in first.keys}
    others = [
        phrase
        for phrase in phrases
        if phrase.length <= min(3, LONGEST_PHRASE - first.length)
        and (
            phrase.is_tag or first.is_tag or said.isdisjoint(k[:ROOT_LETTERS] for k in phrase.keys)
        )
    ]
    second = max(others, key=lambda phrase: value(phrase, said), default=None)
    if second and value(second, said) >= SECOND_PHRASE_COST * first.length**2:
        both, length = first.keys | second.keys, first.length + second.length
        # "New York" reads better than "New, York".
        joined = [p for p in phrases if p.keys == both and p.length <= length + 1 and not p.is_tag]
        chosen = [max(joined, key=value)] if joined else [first, second]
    name = ", ".join(_spelling(phrase) for phrase in sorted(chosen, key=lambda p: p.is_tag))
    return name[0].upper() + name[1:] if name.split()[0].islower() else name


def _phrases(
    sources: Iterable[tuple[Sequence[Piece], int]], scores: Mapping[str, float], barred: Set[str]
) -> list[Phrase]:
    """Every short run of words that begins and ends with a telling term."""
    found: dict[tuple, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for pieces, votes in sources:
        for run in _runs(pieces, barred):
            keys = [tuple(keys_of([piece])) for piece in run]
            words = tuple(_shown(piece) for piece in run)
            telling = [at for at, held in enumerate(keys) if not scores.keys().isdisjoint(held)]
            for rank, start in enumerate(telling):
                for end in telling[rank:]:
                    if end - start >= LONGEST_PHRASE:
                        break
                    found[tuple(keys[start : end + 1])][words[start : end + 1]] += votes
    return [
        Phrase(
            frozenset(key for held in keys for key in held),
            len(keys),
            any(map(is_tag, keys[0])),
            spellings,
        )
        for keys, spellings in found.items()
    ]


def _runs(pieces: Iterable[Piece], barred: Set[str]) -> Iterator[list[Piece]]:
    """The stretches that read as a phrase. A tag of several words stands alone."""
    run: list[Piece] = []
    for piece in pieces:
        keys = keys_of([piece])
        if piece.original == "-":
            continue
        if not barred.isdisjoint(keys) or not (keys or piece.text.lower() in _LINKS):
            yield run
            run = []
        elif _is_compound_tag(piece):
            yield from (run, [piece])
            run = []
        elif run and run[-1].kind in TAGS and piece.kind in TAGS:
            yield run
            run = [piece]
        else:
            run.append(piece)
    yield run


def _is_compound_tag(piece: Piece) -> bool:
    return piece.kind in TAGS and len(piece.words) > 1


def _shown(piece: Piece) -> str:
    if piece.kind is Kind.HASHTAG:
        return piece.original if _is_compound_tag(piece) else piece.original[1:]
    return piece.text.lower() if piece.text.lower() in _LINKS else piece.text


def _spelling(phrase: Phrase) -> str:
    """The commonest, preferring one that does not shout."""
    counts = phrase.spellings
    return " ".join(max(counts, key=lambda words: (not _shouts(words), counts[words])))


def _shouts(words: Sequence[str]) -> bool:
    return any(word.isupper() and len(word) > 4 for word in words)
