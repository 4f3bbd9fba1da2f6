"""Telling the user about the posts in languages that a table does not cover."""

import logging
from collections import Counter

from spacy_msa.reading.batch import Batch, Mask

NAMED_LANGUAGES = 5

logger = logging.getLogger(__name__)


class Coverage:
    """Counts one job's posts. A job that is fed in parts warns again once the count has doubled."""

    def __init__(self) -> None:
        self._posts, self._reported, self._uncovered = 0, 0, Counter[str]()

    def add(self, batch: Batch, is_covered: Mask) -> None:
        self._posts += len(batch)
        if not is_covered.all():
            self._uncovered.update(batch.languages[at] for at in (~is_covered).nonzero()[0])

    def warn(self, consequence: str) -> None:
        """`consequence` says what becomes of such posts, as "get no theme" does."""
        if (count := self._uncovered.total()) and count >= 2 * self._reported:
            self._reported, commonest = count, self._uncovered.most_common(NAMED_LANGUAGES)
            logger.warning(
                "Posts in languages that the vectors do not cover %s: %s of %s (%s). Pass a "
                "multilingual --encoder, or --language if they were taken for the wrong one.",
                consequence,
                f"{count:,}",
                f"{self._posts:,}",
                ", ".join(f"{code} {posts:,}" for code, posts in commonest),
            )
