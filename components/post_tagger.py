"""`post_tagger`: a `Tagger`'s scores as `doc.cats`."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from spacy.language import Language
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

MOST_EXAMPLES = 500  # Of each label, that `initialize` takes.
_UNWEIGHTED = (
    *("cats_score_desc", "cats_micro_p", "cats_micro_r", "cats_micro_f", "cats_macro_p"),
    *("cats_macro_r", "cats_macro_f", "cats_macro_auc", "cats_f_per_type"),
)
_NEEDS_LABELS = (
    'post_tagger needs either "labels" or "tagger" in its config, as in '
    'config={"labels": ["Floods", "Fires"]}, or else examples for nlp.initialize.'
)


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
    score_weights: ClassVar = {"cats_score": 1.0, **dict.fromkeys(_UNWEIGHTED)}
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
        with suppress(StorageError, SettingError):
            return self._tagger().labels
        return ()

    def add_label(self, label: str) -> int:
        """1 if the label is new, as in spaCy's own components."""
        is_new = label not in self.labels
        self._add_texts({label: []})
        return int(is_new)

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """Take each Doc's text as an example of the labels that its `cats` give it, or of none."""
        found: dict[str | None, list[str]] = {}
        for example in get_examples():
            if cats := example.reference.cats:
                found |= {label: [] for label in cats if label not in found}
                given: list[str | None] = [label for label in cats if cats[label] >= 0.5]
                for label in given or [None]:
                    if len(found.setdefault(label, [])) < MOST_EXAMPLES:
                        found[label].append(example.reference.text)
        if found and not self._config["tagger"]:
            self._add_texts(found)
        self._tagger()

    def score(self, examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
        """What `nlp.evaluate` reports. All but the AUC score the labels that the posts got."""
        examples, tagger = list(examples), self._tagger()
        predicted = {id(example.predicted) for example in examples}

        def decided(doc: Doc, attribute: str) -> dict[str, float]:
            if id(doc) in predicted:
                given = tag.labels if (tag := self.tag(doc)) else ()
                return {label: float(label in given) for label in tagger.labels}
            return (
                doc.cats
                if tagger.multi or not doc.cats
                else dict.fromkeys(tagger.labels, 0.0) | doc.cats
            )

        score_cats = partial(Scorer.score_cats, examples, "cats", labels=tagger.labels)
        scores = score_cats(getter=decided, threshold=0.5)
        ranking = {name: value for name, value in score_cats().items() if "auc" in name}
        return (
            scores | ranking | {"cats_score": scores["cats_macro_f"], "cats_score_desc": "macro F"}
        )

    def _add_texts(self, found: Mapping[str | None, list[str]]) -> None:
        if self._config["tagger"]:
            raise SettingError('A saved tagger keeps its labels. Give post_tagger "labels".')
        texts = dict(self._tagger().texts) if self._config["labels"] is not None else {}
        texts |= {label: [*texts.get(label, ()), *new] for label, new in found.items()}
        self._configure(self._config | {"labels": list(texts.items())}, self._copies)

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
        if config["labels"] is not None and config["tagger"] is not None:
            raise SettingError(_NEEDS_LABELS)
        if config["tagger"] and config["language"]:
            raise SettingError("A saved tagger keeps its own language. Leave that option out.")
        if config["labels"] is not None or config["tagger"]:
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
            return json.dumps(self._tagger().reader.normalizer.settings.changed())
        return normalizer_settings(doc, True, self._config["language"])


def _new_tagger(config: Mapping[str, Any], settings: str) -> "Tagger":
    from spacy_msa.tagging.tagger import Tagger

    labels, encoder = config["labels"], config["encoder"]
    if config["tagger"]:
        tagger = Tagger.load(config["tagger"], encoder=encoder)
    elif labels is None:
        raise SettingError(_NEEDS_LABELS)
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
