"""Fitting a table, so that the sum of a post's rows points where a teacher's vector does.

Each word starts from the teacher's vector for it alone, and the posts then correct it. The
constants were chosen on the tuning sets that docs/figures.md names.
"""

import os
from collections.abc import Iterable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack
from tqdm import tqdm

from spacy_msa.errors import InputError, SettingError
from spacy_msa.garbage import collector_paused
from spacy_msa.io.storage import PathLike
from spacy_msa.lang.registry import load_language
from spacy_msa.normalization.pieces import MENTION, RETWEET, URL
from spacy_msa.reading.batch import Batch, Reading
from spacy_msa.reading.normalizer import Normalizer
from spacy_msa.reading.reader import Reader
from spacy_msa.vectors import choosing, regression
from spacy_msa.vectors.choosing import Choice
from spacy_msa.vectors.encoder import Embedder
from spacy_msa.vectors.models import Encoder
from spacy_msa.vectors.packing import Vectors, lengths, pack
from spacy_msa.vectors.table import VectorTable
from spacy_msa.vectors.teaching import Projection, teach, word_directions
from spacy_msa.vectors.vocabulary import Vocabulary

LEAST_POSTS = 20
STEPS = 9  # Of the solver, both before and after the pairs are chosen.
PHRASE_USES = 5  # A listed phrase counts as this many posts.
HALF_WEIGHT_ZIPF = 6  # A word as common as this starts with half the weight of a rare one.
FLATTENING = 0.25  # A teacher leans on rare names, which says little about a post's kind.


def fit_vectors(
    posts: Iterable[Any],
    teacher: Encoder | PathLike,
    *,
    dimensions: int = 256,
    words: int = 80_000,
    phrases: Iterable[str] = (),
    word_teacher: Encoder | PathLike | None = None,
    normalizer: Normalizer | None = None,
    language: str | None = None,
    progress: bool = False,
) -> VectorTable:
    """Fit a table of static vectors to a sentence encoder, on your own posts.

    Args:
        posts: Strings, Docs, Posts, a frame or its column. They need no labels.
        teacher: The encoder to imitate, or its name or folder. It must know the posts' languages.
        dimensions: The length of a vector: an even number, which is cut to the teacher's.
        words: The most words to hold: those common in the posts or in their languages.
        phrases: Terms of two words that get a row of their own, however rare they are.
        word_teacher: A second encoder, which is asked only about single words.
        normalizer: How the posts are read.
        language: The code of every post's language. By default, each post's own.
        progress: Whether to show progress bars on a terminal.

    Returns:
        A table that covers each language with 2% of the posts or more.

    Example:
        >>> from spacy_msa import VectorTable, fit_vectors, read_posts
        >>> posts = read_posts("examples/posts.jsonl")
        >>> fit_vectors(posts, VectorTable.load(), dimensions=64, words=500).dimensions
        64
    """
    if not isinstance(dimensions, int) or dimensions < 2 or dimensions % 2:
        raise SettingError(f"dimensions is {dimensions!r}. Pass an even number, such as 256.")
    if not isinstance(words, int) or not 1 <= words <= 1_000_000:
        raise SettingError(f"words is {words!r}. Pass a number from 1 to 1000000.")
    bar = partial(tqdm, disable=None if progress else True)
    teachers = [Embedder(each).encoder for each in (teacher, word_teacher) if each is not None]
    with collector_paused():
        readings = Reader(normalizer, language).batch(posts)
        said = _distinct(bar(readings, "reading", unit=" posts"))
    languages = choosing.common_languages(list(said.values()))
    said = {text: reading for text, reading in said.items() if reading.language in languages}
    if len(said) < LEAST_POSTS or not (zipfs := choosing.ranked_words(said.values(), languages)):
        raise InputError(
            f"{len(said)} distinct posts in a known language are too few to fit vectors. Give "
            f"at least {LEAST_POSTS} that share some words, and thousands for a good table."
        )
    choice = choosing.choose(zipfs, languages, words, phrases)
    projection, prior, targets = _taught(teachers, list(said), choice, dimensions, bar)
    with bar(desc="fitting", total=2 * STEPS) as shown:
        vocabulary, rows = _solved(Batch.of(list(said.values())), choice, prior, targets, shown)
    name = teacher if isinstance(teacher, str | os.PathLike) else type(teacher).__name__
    return VectorTable(vocabulary, *pack(projection.spread(rows)), str(name))


def _taught(
    teachers: list[Encoder], texts: list[str], choice: Choice, dimensions: int, bar: Any
) -> tuple[Projection, Vectors, Vectors]:
    """The projection, the words' priors, and the targets of the posts, spare words and phrases."""
    named = [*choice.words, *choice.phrases]
    of_posts = teach(teachers[0], texts, bar, "teaching posts")
    alone = teach(teachers[0], named + choice.spare, bar, "teaching words")
    second = teach(teachers[1], named, bar, "teaching words") if teachers[1:] else None
    projection = Projection(of_posts, alone, dimensions)
    first, of_spare = np.split(projection.apply(alone), [len(named)])
    stems = list(map(load_language(choice.vocabulary.languages[0]).stem, named))
    of_words, of_phrases = np.split(word_directions(first, second, stems), [len(choice.words)])
    zipfs = np.fromiter(choice.words.values(), np.float32)
    prior = of_words / (1 + 10 ** (zipfs[:, None] - HALF_WEIGHT_ZIPF))
    targets = np.vstack([projection.apply(of_posts), of_spare, *[of_phrases] * PHRASE_USES])
    return projection, prior, targets


def _solved(
    batch: Batch, choice: Choice, prior: Vectors, targets: Vectors, bar: Any
) -> tuple[Vocabulary, Vectors]:
    """Fit the entries, choose the pairs that explain most of what is left, and fit them all."""
    plain = choice.vocabulary
    posts, phrases = plain.of_posts(batch), plain.of_words(choice.phrases * PHRASE_USES)
    texts = posts, plain.of_words(choice.spare), phrases

    def uses(vocabulary: Vocabulary) -> csr_array:
        return vstack(list(map(vocabulary.uses, texts)), "csr")

    rows = _fitted(uses(plain), targets, prior, prior, bar)
    pairs = choosing.common_pairs(plain, posts, len(choice.words))
    order = _most_useful(uses(Vocabulary(plain.languages, plain.entries, pairs)), targets, rows)
    pairs = np.union1d(pairs[order[: choice.most_pairs]], plain.neighbours(phrases)[::2])
    vocabulary = Vocabulary(plain.languages, plain.entries, pairs)
    rows = _fitted(uses(vocabulary), targets, prior, rows, bar)
    rows[: len(plain)] /= (lengths(rows[: len(plain)])[:, None] + 1e-6) ** FLATTENING
    return vocabulary, rows


def _distinct(readings: Iterable[Reading]) -> dict[str, Reading]:
    """Each post under what the teacher is shown: its normalised text, without handles or links."""
    found = {}
    for reading in readings:
        kept = [p.text for p in reading.pieces if p.text and p.kind not in (MENTION, URL, RETWEET)]
        found[" ".join(kept).lstrip(":. ")] = reading
    found.pop("", None)
    return found


def _fitted(uses: csr_array, targets: Vectors, prior: Vectors, start: Vectors, bar: Any) -> Vectors:
    prior, start = _padded(prior, uses), _padded(start, uses)
    levelled = regression.levelled(uses, start)
    return regression.solve(levelled, targets, prior, start, STEPS, bar.update)


def _most_useful(uses: csr_array, targets: Vectors, rows: Vectors) -> NDArray[np.intp]:
    """The order of the columns that have no row yet, by how much of the error each explains."""
    levelled = regression.levelled(uses, _padded(rows, uses))
    errors = targets - levelled[:, : len(rows)] @ rows
    return np.argsort(-regression.gains(levelled[:, len(rows) :], errors), kind="stable")


def _padded(rows: Vectors, uses: csr_array) -> Vectors:
    return np.pad(rows, ((0, uses.shape[1] - len(rows)), (0, 0)))
