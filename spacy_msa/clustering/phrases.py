"""The short runs of words in a story's posts that could name it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from typing import NamedTuple

from spacy_msa.clustering.terms import TAGS, is_tag, keys_in
from spacy_msa.normalization.pieces import HASHTAG, Piece

LONGEST_PHRASE = 6

_LINKS = frozenset({"a", "an", "the", "of", "in", "at", "on", "for", "to", "from", "and", "after"})


class Phrase(NamedTuple):
    """A run of words, or one tag of several words, with the votes for each of its spellings."""

    keys: frozenset[str]
    length: int
    is_tag: bool
    spellings: Counter[tuple[str, ...]]

    @property
    def text(self) -> str:
        """The commonest spelling, preferring one that does not shout."""
        votes = self.spellings
        return " ".join(max(votes, key=lambda words: (not _shouts(words), votes[words])))


def find_phrases(
    sources: Iterable[tuple[Sequence[Piece], int]], telling: Set[str], barred: Set[str]
) -> list[Phrase]:
    """Every phrase that begins and ends with a telling term, in texts that each have some votes."""
    found: dict[tuple, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for pieces, votes in sources:
        for run in filter(None, _runs(pieces, barred)):
            keys = tuple(map(keys_in, run))
            places = [at for at, held in enumerate(keys) if not telling.isdisjoint(held)]
            words = tuple(map(_shown, run)) if places else ()
            for rank, start in enumerate(places):
                for end in places[rank : rank + LONGEST_PHRASE]:
                    if end - start < LONGEST_PHRASE:
                        found[keys[start : end + 1]][words[start : end + 1]] += votes
    return [
        Phrase(frozenset().union(*keys), len(keys), any(map(is_tag, keys[0])), spellings)
        for keys, spellings in found.items()
    ]


def is_compound_tag(piece: Piece) -> bool:
    return piece.kind in TAGS and len(piece.words) > 1


def _runs(pieces: Iterable[Piece], barred: Set[str]) -> Iterator[list[Piece]]:
    """The stretches that read as a phrase. A tag of several words stands alone."""
    run: list[Piece] = []
    for piece in pieces:
        keys = keys_in(piece)
        if piece.original == "-":
            continue
        if not barred.isdisjoint(keys) or not (keys or piece.text.lower() in _LINKS):
            yield run
            run = []
        elif is_compound_tag(piece):
            yield from (run, [piece])
            run = []
        elif run and run[-1].kind in TAGS and piece.kind in TAGS:
            yield run
            run = [piece]
        else:
            run.append(piece)
    yield run


def _shown(piece: Piece) -> str:
    if piece.kind is HASHTAG:
        return piece.original if is_compound_tag(piece) else piece.original[1:]
    return piece.text.lower() if piece.text.lower() in _LINKS else piece.text


def _shouts(words: Sequence[str]) -> bool:
    return any(word.isupper() and len(word) > 4 for word in words)
