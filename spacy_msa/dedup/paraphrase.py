"""The paraphrase level: a post that adds nothing to a kept one, if the hybrid measure agrees."""

from collections.abc import Callable
from typing import Any

from spacy_msa.dedup.claims import Claims, claims_of
from spacy_msa.dedup.judge import Judge
from spacy_msa.dedup.kept import Finding, Kept, Match
from spacy_msa.dedup.novelty import NEW, Novelty
from spacy_msa.dedup.personal import Speaker
from spacy_msa.dedup.sketch import Sketch
from spacy_msa.posts.post import Post
from spacy_msa.reading.reader import Reader
from spacy_msa.streams.window import Window

DEFAULT_THRESHOLD = 0.5


class Paraphrases:
    """`readers` are the user's and the sketcher's, and `options` the hybrid's."""

    def __init__(
        self,
        judge: Judge,
        readers: tuple[Reader, Reader],
        threshold: float | None,
        window: Window,
        kept: Callable[[int], Kept],
        **options: Any,
    ) -> None:
        from spacy_msa.measures.registry import load_measure

        self.threshold = DEFAULT_THRESHOLD if threshold is None else threshold
        (self._reader, self._plain_reader), self._kept = readers, kept
        self.measure = load_measure("hybrid", normalizer=self._reader.normalizer, **options)
        self._novelty = Novelty(judge, window, kept)
        self._latest: tuple[object, Claims] | None = None

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_latest": None}

    def add(self, post: Post, sketch: Sketch, speaker: str | None, position: int) -> None:
        self._novelty.add(*self._claim(post, sketch), post.time, speaker, position)

    def remove_oldest(self) -> None:
        self._novelty.remove_oldest()

    def match(self, post: Post, sketch: Sketch, speaker: Speaker) -> Match | None:
        found = self._novelty.judge(*self._claim(post, sketch), post, speaker)
        if found.novelty >= NEW:
            return None
        kept = self._kept(found.closest)
        both = self._reader.read_many([post.text, kept.text], [post.language, kept.language])
        score = float(self.measure.score_pairs([both[0]], [both[1]])[0])
        reason = f"paraphrase: adds nothing, with a novelty of {found.novelty:.2f}"
        return (kept, Finding("paraphrase", score, reason)) if score >= self.threshold else None

    def _claim(self, post: Post, sketch: Sketch) -> tuple[Claims, int]:
        """Those of a whole Batch are made at once. A sketch from another process has no Batch."""
        sketches, place = sketch
        source = post if sketches.batch is None else sketches.batch
        if not self._latest or self._latest[0] is not source:
            batch = sketches.batch or self._plain_reader.read_many([post.text], [post.language])
            self._latest = source, claims_of(batch)
        return self._latest[1], 0 if source is post else place
