"""The terms of a collection: stems of content words, and whole hashtags."""

import unicodedata
from array import array
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from spacy_msa.concepts.analyzer import stem
from spacy_msa.lexicon.function_words import FUNCTION_WORDS, NEGATIONS
from spacy_msa.normalization.frequencies import zipf
from spacy_msa.normalization.normalizer import Normalizer
from spacy_msa.normalization.pieces import CASHTAG, HASHTAG, NUMBER, PUNCTUATION, WORD, Piece

LONGEST_TERM = 50
TERMS_PER_POST = 500

# Word counts come mostly from edited prose, so these would pass for rare and telling.
_FILLERS = frozenset(
    """
    ah aw aww bro bruh dude eh ha haha hehe hey hi hmm huh lmao lmfao lol nah naw oh ok okay omfg
    omg ooh please rofl smh thank thanks ugh um wow wtf yay yeah yep yes yo yup
    ass bitch bitches damn fuck fucked fucking hell hoe hoes nigga niggas shit
    amp breaking ft icymi mt retweet rt tweet tweets update
    """.split()  # noqa: SIM905
)
# So would other languages' function words, which would make a story of each language.
_FOREIGN = frozenset(
    """
    al che com como con da das de del della der des di du el em en es est et il le les lo
    mas na não os para por pra que se su um uma un una und une
    """.split()  # noqa: SIM905
)
_SKIPPED = FUNCTION_WORDS | NEGATIONS | _FILLERS | _FOREIGN
TAGS = (HASHTAG, CASHTAG)

# Correcting spelling takes long, and a story's words are mostly spelt right.
cut = Normalizer(spelling=False).pieces


class Terms(NamedTuple):
    """`matrix` has a row for each text and a column for each of `keys`, with 1 where it is used.

    `words` is each term's commonest form, and `zipfs` how common it is in English. `named` is the
    share of its uses, away from the start of a sentence, that are in a tag or have a capital.
    """

    matrix: csr_array
    keys: list[str]
    words: list[str]
    zipfs: NDArray[np.float64]
    named: NDArray[np.float64]

    @property
    def counts(self) -> NDArray[np.int64]:
        """How many texts use each term."""
        return np.bincount(self.matrix.indices, minlength=len(self.keys))


def read_terms(texts: Iterable[str]) -> Terms:
    numbers: dict[str, int] = {}
    columns, starts = array("i"), array("i", [0])
    uses: Counter[Piece] = Counter()
    openers: Counter[Piece] = Counter()
    for text in texts:
        pieces = cut(text)
        worded = [piece for piece in pieces if piece.words]
        keys = dict.fromkeys(keys_of(worded))
        columns.extend(
            [numbers.setdefault(key, len(numbers)) for key in islice(keys, TERMS_PER_POST)]
        )
        starts.append(len(columns))
        uses.update(worded)
        openers.update(_openers(pieces))

    forms: list[Counter[str]] = [Counter() for _ in numbers]
    capitals, inside = np.zeros((2, len(numbers)))
    for piece, count in uses.items():
        for key, word in terms_of(piece):
            if (number := numbers.get(key)) is not None:
                forms[number][word] += count
                inside[number] += count - openers[piece]
                if piece.kind in TAGS or piece.text[:1].isupper():
                    capitals[number] += count - openers[piece]
    matrix = csr_array(
        (np.ones(len(columns), np.float32), np.array(columns), np.array(starts)),
        shape=(len(starts) - 1, len(numbers)),
    )
    words = [max(counts, key=counts.__getitem__) for counts in forms]
    zipfs = np.array([max(map(zipf, counts)) for counts in forms])
    return Terms(matrix, list(numbers), words, zipfs, capitals / np.maximum(inside, 1))


@lru_cache(2**16)
def terms_of(piece: Piece) -> tuple[tuple[str, str], ...]:
    """Each term in a piece, as its key and its word. A tag counts whole and by its words."""
    if piece.kind not in (WORD, NUMBER, *TAGS):
        return ()
    if piece.kind is WORD and piece.step == "slang" and len(piece.words) > 1:
        return ()  # "Laughing out loud" is not about laughing.
    words = [word for word in piece.words if len(word) > 1 and word not in _SKIPPED]
    terms = {stem(_plain(word)): word for word in words}
    if piece.kind in TAGS and len(piece.words) > 1:
        terms[_plain(piece.original.lower())] = piece.original.lower()
    return tuple((key, word) for key, word in terms.items() if 0 < len(key) <= LONGEST_TERM)


def keys_of(pieces: Iterable[Piece]) -> list[str]:
    return [key for piece in pieces for key, _ in terms_of(piece)]


def is_tag(key: str) -> bool:
    return key.startswith(("#", "$"))


def _plain(word: str) -> str:
    """Without accents, which many writers leave out."""
    if word.isascii():
        return word
    return "".join(c for c in unicodedata.normalize("NFKD", word) if not unicodedata.combining(c))


def _openers(pieces: list[Piece]) -> list[Piece]:
    """The words that may begin a sentence, whose capital says nothing."""
    befores = [PUNCTUATION, *(piece.kind for piece in pieces)]
    return [
        piece
        for before, piece in zip(befores, pieces, strict=False)
        if piece.kind is WORD and before is not WORD
    ]
