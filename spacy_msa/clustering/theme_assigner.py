"""Put posts into themes that were found earlier, leaving out the words that all of them share."""

from collections.abc import Mapping, Set
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from spacy_msa.arrays.keys import keys_of
from spacy_msa.arrays.ragged import Ragged
from spacy_msa.clustering.partition import Labels, mapped
from spacy_msa.clustering.scope import Placed, Scope
from spacy_msa.clustering.stored_stems import analysis_of, stems_under
from spacy_msa.clustering.term_matrix import TermMatrix
from spacy_msa.clustering.themes import Boundaries
from spacy_msa.clustering.weights import GATHERED_SHARE, shares_of
from spacy_msa.errors import SettingError
from spacy_msa.normalization.pieces import MENTION
from spacy_msa.reading.batch import Batch, Mask
from spacy_msa.reading.reader import ANALYSIS_VERSION
from spacy_msa.reading.records import FIRST
from spacy_msa.reading.term import MARK
from spacy_msa.reading.topics import Texts, whole_tags
from spacy_msa.vectors.encoder import Embedder
from spacy_msa.vectors.packing import Vectors, unit_rows

HANDLE_SHARE = 0.05
PRIOR_POSTS = 20  # A language with so many posts has half of its mean removed.


@dataclass(frozen=True)
class ThemeAssigner:
    """`targets` is each theme's cluster, or -1. `identity` is that of the themes' encoder.

    `biases` has what the vectors of each language's posts have in common. Files before version 3
    have no `scope`, and leave out no post.
    """

    embedder: Embedder
    identity: str
    left_out: frozenset[str]
    boundaries: Boundaries
    targets: Labels
    biases: Mapping[str, Vectors]
    scope: Scope | None
    analysis: int = ANALYSIS_VERSION

    def assign(self, batch: Batch) -> Labels:
        if not self.embedder.matches(self.identity):
            raise SettingError(
                f"These themes were found with {self.identity}, not {self.embedder.identity}. "
                "Pass the same encoder (--encoder), or cluster the posts again."
            )
        vectors = vectors_without(self.left_out, batch, self.embedder, self.analysis)
        themes = self.boundaries.themes_of(unbiased(vectors, batch, self.biases))
        if self.scope:
            terms, is_addressed = TermMatrix.of(batch), addressing(self.left_out, batch)
            placed = Placed(batch.texts, terms, vectors, themes, is_addressed)
            themes[~self.scope.holds(placed)] = -1
        return mapped(themes, self.targets)

    def to_data(self) -> dict[str, Any]:
        return {
            "encoder": self.identity,
            "left_out": sorted(self.left_out),
            "theme_directions": self.boundaries.directions.tolist(),
            "theme_offsets": self.boundaries.offsets.tolist(),
            "theme_clusters": self.targets.tolist(),
            "language_biases": {code: each.tolist() for code, each in self.biases.items()},
            "scope": self.scope and self.scope.to_data(),
        }

    @classmethod
    def from_data(cls, data: dict[str, Any], clusters: int, embedder: Embedder) -> Self:
        """Raise ValueError unless the arrays fit together."""
        targets = np.array(data["theme_clusters"], np.int64).ravel()
        offsets = np.array(data["theme_offsets"], np.float32).reshape(len(targets))
        directions = np.array(data["theme_directions"], np.float32)
        embedder = embedder.as_stored(data["encoder"])
        if len(targets) and embedder.matches(data["encoder"]):
            directions = directions.reshape(len(targets), embedder.dimensions)
        biases = {
            code: np.array(bias, np.float32).reshape(directions.shape[1:])
            for code, bias in dict(data.get("language_biases", {})).items()
        }
        if not all(np.isfinite(each).all() for each in (directions, offsets, *biases.values())):
            raise ValueError("a weight is out of range")
        if not np.all((targets >= -1) & (targets < clusters)):
            raise ValueError("a theme has no cluster")
        left_out, boundaries = frozenset(data["left_out"]), Boundaries(directions, offsets)
        scope = Scope.from_data(data["scope"], directions.shape) if data.get("scope") else None
        analysis = analysis_of(data)
        return cls(
            embedder, data["encoder"], left_out, boundaries, targets, biases, scope, analysis
        )


def shared_words(terms: TermMatrix, batch: Batch) -> set[str]:
    """The keys that most posts use, and the handles, such as "@valleyair", that many address."""
    mentions = batch.tokens.select(batch.tokens.values["kind"] == int(MENTION))
    addressed = np.unique(np.column_stack([mentions.values["row"], mentions.owners()]), axis=0)
    rows = np.flatnonzero(np.bincount(addressed[:, 0]) >= HANDLE_SHARE * len(batch) + 3)
    keys = (terms.keys[column] for column in np.flatnonzero(shares_of(terms) > GATHERED_SHARE))
    return {*keys, *(batch.lexicon.spellings[row] for row in rows)}


def addressing(words: Set[str], batch: Batch) -> Mask:
    """Whether each post mentions a handle among those words or, if there is one, opens with any."""
    handles = keys_of(word for word in words if word[0] == "@")
    tokens = batch.tokens.select(batch.tokens.values["kind"] == int(MENTION))
    is_listed = np.isin(batch.lexicon.words["word"][tokens.values["row"]], handles)
    is_listed |= (tokens.values["start"] <= 1) & (len(handles) > 0)
    return np.bincount(tokens.owners(), is_listed, len(batch)) > 0


def language_biases(vectors: Vectors, batch: Batch) -> dict[str, Vectors]:
    """How each language's mean differs from the main language's. It would make a theme of each."""
    codes, has_vector = np.array(batch.languages), vectors.any(axis=1)
    groups = [vectors[has_vector & (codes == code)] for code in sorted(set(codes[has_vector]))]
    main = max(groups, key=len, default=vectors)
    return {
        str(code): (own - main.mean(axis=0)).sum(axis=0) / np.float32(len(own) + PRIOR_POSTS)
        for code, own in zip(sorted(set(codes[has_vector])), groups, strict=True)
        if own is not main
    }


def unbiased(vectors: Vectors, batch: Batch, biases: Mapping[str, Vectors]) -> Vectors:
    """In place."""
    codes, has_vector = np.array(batch.languages), vectors.any(axis=1)
    for code, bias in biases.items():
        rows = has_vector & (codes == code)
        vectors[rows] = unit_rows(vectors[rows] - bias)
    return vectors


def vectors_without(
    words: Set[str], batch: Batch, embedder: Embedder, analysis: int = ANALYSIS_VERSION
) -> Vectors:
    """The posts' vectors without those words, and without mentions, links and retweet marks."""
    is_left_out = _left_out(words, batch, stems_under(analysis, batch))
    if embedder.is_table:
        return embedder.vectors(batch.select(~is_left_out))
    gaps = batch.select(is_left_out & batch.has(FIRST))
    spans = Ragged(gaps.starts, gaps.terms[["start", "end"]])
    return embedder.texts([_around(text, spans.row(at)) for at, text in enumerate(batch.texts)])


def _left_out(words: Set[str], batch: Batch, stems: Texts) -> Mask:
    """The terms of a written word or tag go together, if all its keys do or it is a handle."""
    written = batch.has(FIRST).cumsum()
    keys = np.column_stack([stems, whole_tags(batch)])
    is_key, is_listed = (
        keys.astype(bool),
        np.frompyfunc(words.__contains__, 1, 1)(keys).astype(bool),
    )
    has_listed, has_other = (
        np.bincount(written, each.any(axis=1))[written] > 0
        for each in (is_listed, is_key & ~is_listed)
    )
    handles = keys_of(sign + word[1:] for word in words if word[0] == "@" for sign in ("", "#"))
    spellings = batch.lexicon.words["word"][np.where(batch.tags, batch.tags, batch.rows)]
    return (batch.kinds > int(MARK)) | (has_listed & ~has_other) | np.isin(spellings, handles)


def _around(text: str, gaps: list[tuple[int, int]]) -> str:
    bounds = [0, *(at for gap in gaps for at in gap), len(text)]
    parts = (text[start:end].strip() for start, end in zip(bounds[::2], bounds[1::2], strict=True))
    return " ".join(filter(None, parts)).lstrip(": ") if gaps else text
