"""Posts as features for scikit-learn."""

from collections.abc import Iterable
from math import isfinite
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix, hstack, vstack
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from spacy_msa.concepts.finder import ConceptFinder
from spacy_msa.concepts.settings import Spaces
from spacy_msa.errors import InputError, SettingError
from spacy_msa.garbage import collector_paused
from spacy_msa.io.storage import PathLike
from spacy_msa.reading.batch import Batch
from spacy_msa.reading.normalizer import Normalizer
from spacy_msa.reading.reader import Reader
from spacy_msa.tagging.blocks import Block, Concepts, Dimensions, Words
from spacy_msa.vectors.encoder import Embedder, Encoder


class PostVectorizer(TransformerMixin, BaseEstimator):
    """A scikit-learn transformer from posts to their words, their vector and their concepts.

    Each of the three blocks of columns is scaled so that its length in a row is its weight. A
    weight of 0 leaves the block out. Only vectors have negative values. The defaults suit a
    logistic regression with its default `C`.

    Args:
        words: The weight of the words, by TF-IDF. Forms of a word share a column.
        vectors: The weight of the post's vector.
        concepts: The weight of the concepts that the post's words ground.
        min_df: The fewest training posts that a word or a concept must be in.
        spaces: The concept spaces, by name or path.
        encoder: Any object with `encode(list[str]) -> array`, or a model's name or folder.
        normalizer: How to read the posts.
        language: The code of every post's language. By default, each post's own.

    Example:
        >>> from sklearn.linear_model import LogisticRegression
        >>> from sklearn.pipeline import make_pipeline
        >>> from spacy_msa import PostVectorizer
        >>> model = make_pipeline(PostVectorizer(), LogisticRegression())
        >>> _ = model.fit(["They lost my bag", "Two hours late"], ["luggage", "delay"])
        >>> model.predict(["Where is our suitcase?"]).tolist()
        ['luggage']
    """

    def __init__(
        self,
        *,
        words: float = 3.0,
        vectors: float = 5.0,
        concepts: float = 1.0,
        min_df: int = 1,
        spaces: Spaces = ("wordnet",),
        encoder: Encoder | PathLike | None = None,
        normalizer: Normalizer | None = None,
        language: str | None = None,
    ) -> None:
        self.words, self.vectors, self.concepts = words, vectors, concepts
        self.min_df, self.spaces = min_df, spaces
        self.encoder, self.normalizer, self.language = encoder, normalizer, language

    def fit(self, X: Iterable[Any], y: Any = None) -> Self:
        """Choose the columns.

        Args:
            X: Strings, Docs, Posts, a frame or its column.
            y: Ignored.

        Returns:
            This vectorizer.
        """
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Iterable[Any], y: Any = None) -> csr_matrix:
        """Do `fit` and `transform`, reading each post once.

        Args:
            X: As for `fit`.
            y: Ignored.

        Returns:
            As for `transform`.
        """
        reader, blocks = Reader(self.normalizer, self.language), self._new_blocks()
        with collector_paused():
            batch = reader.batch(_column(X))
            if not batch:
                raise InputError("There are no posts to fit on. Pass at least one.")
            parts = [weight * block.fit(batch) for weight, block in blocks]
        if not any(part.shape[1] for part in parts):
            raise InputError(
                f"No word or concept is in {self.min_df} or more of the posts, so there are no "
                "features. Lower min_df, or give vectors a weight."
            )
        self.reader_, self.blocks_ = reader, blocks
        return hstack(parts, format="csr")

    def transform(self, X: Iterable[Any]) -> csr_matrix:
        """Give each post its features. They do not depend on the other posts.

        Args:
            X: As for `fit`.

        Returns:
            A sparse float32 matrix, with a row for each post. That of a blank post is zeros.
        """
        check_is_fitted(self)
        with collector_paused():
            parts = [self._rows(batch) for batch in self.reader_.batches(_column(X))]
        width = sum(len(block.names) for _, block in self.blocks_)
        return vstack(parts, format="csr") if parts else csr_matrix((0, width), dtype=np.float32)

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        """Name the columns, as in "word:delayed", "vector:017" and "concept:power outage".

        Args:
            input_features: Ignored.

        Returns:
            A distinct name for each column.
        """
        check_is_fitted(self)
        return np.array([name for _, block in self.blocks_ for name in block.names], object)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags

    def _rows(self, batch: Batch) -> csr_matrix:
        return hstack([weight * block.rows(batch) for weight, block in self.blocks_], "csr")

    def _new_blocks(self) -> list[tuple[float, Block]]:
        weights = {"words": self.words, "vectors": self.vectors, "concepts": self.concepts}
        for name, weight in weights.items():
            if not (isinstance(weight, Real) and isfinite(weight) and weight >= 0):
                raise SettingError(f"{name} cannot be {weight!r}. Use a weight of 0 or more.")
        if not any(weights.values()):
            raise SettingError("words, vectors and concepts are all 0. Give one of them a weight.")
        if not (isinstance(self.min_df, Integral) and self.min_df >= 1):
            raise SettingError(f"min_df cannot be {self.min_df!r}. Use a whole number from 1.")
        embedder = Embedder(self.encoder)
        blocks: list[tuple[float, Block]] = []
        if self.words:
            blocks.append((float(self.words), Words(self.min_df)))
        if self.vectors:
            blocks.append((float(self.vectors), Dimensions(embedder)))
        if self.concepts:
            finder = ConceptFinder.open(self.spaces, embedder=embedder)
            blocks.append((float(self.concepts), Concepts(finder, self.min_df)))
        return blocks


def _column(posts: Any) -> Any:
    """A ColumnTransformer passes a list of one column as a table."""
    if getattr(posts, "shape", ())[1:] == (1,):
        return posts.iloc[:, 0] if hasattr(posts, "iloc") else np.asarray(posts)[:, 0]
    return posts
