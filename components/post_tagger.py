"""`post_tagger`: a `Tagger`'s scores as `doc.cats`."""

import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from spacy.scorer import Scorer
from spacy.tokens import Doc
from spacy.training import Example

from spacy_msa.errors import SettingError, StorageError
from spacy_msa.posts.post import Post
from spacy_msa.tagging.tags import Tag

from .component import Component, Extension
from .doc_text import batches_of, reader_from, text_of
from .tweet_normalizer import normalizer_settings
from .user_data import Setup, store, stored_result

if TYPE_CHECKING:
    from spacy_msa.tagging.tagger import Tagger


class PostTagger(Component):
    """`labels` is what `Tagger` takes, or a file for `read_labels`. `tagger` is a saved one."""

    factory = "post_tagger"
    defaults: ClassVar = {
        "labels": None,
        "tagger": None,
        "threshold": None,
        "multi": None,
        "encoder": None,
        "language": None,
    }
    also_assigns = ("doc.cats",)
    word_lists = ("labels",)
    reading_options = ()

    @classmethod
    def tag(cls, doc: Doc) -> Tag | None:
        if not (stored := stored_result(doc, cls.factory)):
            return None
        label, score, reason, labels, scores, margin = stored
        post = Post(text_of(doc).text)
        return Tag(post, label, score, reason, tuple(labels), dict(scores), margin)

    @property
    def labels(self) -> tuple[str, ...]:
        """spaCy asks for them while it loads a pipeline, before they may have been read."""
        with suppress(StorageError):
            return self._tagger().labels
        return ()

    def score(self, examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
        """What `nlp.evaluate` reports, as for spaCy's own text categorisers."""
        tagger = self._tagger()
        threshold = tagger.threshold if tagger.multi else None
        return Scorer.score_cats(
            examples, "cats", labels=tagger.labels, multi_label=tagger.multi, threshold=threshold
        )

    @classmethod
    def _extensions(cls) -> Iterable[Extension]:
        yield Doc, "post_tag", {"getter": cls.tag}

    def _configure(self, config: Mapping[str, Any], copies: Mapping[str, Any]) -> None:
        """A file of labels is read now, so that the saved pipeline holds them."""
        if isinstance(path := config["labels"], str) and Path(path).is_file():
            from spacy_msa.tagging.label_files import read_labels

            config = {**config, "labels": list(read_labels(path).items())}
        self._taggers: dict[str, Tagger] = {}
        super()._configure(config, copies)

    def _open(self, config: dict[str, Any]) -> Any:
        if (config["labels"] is None) == (config["tagger"] is None):
            raise SettingError(
                'post_tagger needs either "labels" or "tagger" in its config, as in '
                'config={"labels": ["Floods", "Fires"]}.'
            )
        if config["tagger"] and config["language"]:
            raise SettingError("A saved tagger keeps its own language. Leave that option out.")
        self._tagger()
        return {}

    def _tagger(self, settings: str = "{}") -> "Tagger":
        """Labels are read as the posts are, so there is a tagger for each normaliser."""
        if settings not in self._taggers:
            self._taggers[settings] = _new_tagger(self._local_config, settings)
        return self._taggers[settings]

    def _annotate(self, docs: Sequence[Doc]) -> None:
        for alike, settings, batch in batches_of(docs, self._settings):
            tags = self._tagger(settings).tag_many(batch)
            for doc, tag in zip(alike, tags, strict=True):
                doc.cats.update(tag.scores)
                result = tag.label, tag.score, tag.reason, tag.labels, tag.scores, tag.margin
                store(doc, self.factory, Setup(settings), result)

    def _settings(self, doc: Doc) -> str:
        if self._config["tagger"]:
            return json.dumps(self._tagger().reader.to_data())
        return normalizer_settings(doc, True, self._config["language"])


def _new_tagger(config: Mapping[str, Any], settings: str) -> "Tagger":
    from spacy_msa.tagging.tagger import Tagger

    labels, encoder = config["labels"], config["encoder"]
    if config["tagger"]:
        tagger = Tagger.load(config["tagger"], encoder=encoder)
    elif isinstance(labels, str):
        raise StorageError(f"There is no file of labels at {labels!r}. Check the path.")
    else:
        normalizer = reader_from(settings).normalizer
        tagger = Tagger(labels, encoder=encoder, normalizer=normalizer, language=config["language"])
    if config["threshold"] is not None:
        tagger.threshold = config["threshold"]
    if config["multi"] is not None:
        tagger.multi = config["multi"]
    return tagger


make_post_tagger = PostTagger.register()
