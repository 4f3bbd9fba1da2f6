"""The saved tagger: one JSON file. The model is fitted again from its labels when it is opened."""

import json
from typing import NamedTuple

import numpy as np

from spacy_msa.errors import SettingError, StorageError
from spacy_msa.io.storage import PathLike, check_format, read_stored, replacing
from spacy_msa.reading.reader import Reader
from spacy_msa.tagging.labels import Labels, as_labels
from spacy_msa.tagging.learning import Adjustment
from spacy_msa.vectors.encoder import Embedder

FORMAT = "spacy-msa tagger"
VERSION = 1
_REMEDY = "Make the tagger again from its labels."


class Saved(NamedTuple):
    """`encoder` is the identity that the encoder must have, or None if any will do."""

    labels: Labels
    threshold: float
    multi: bool
    reader: Reader
    encoder: str | None
    lesson: Adjustment | None


def write_tagger(path: PathLike, saved: Saved) -> None:
    data = {"format": FORMAT, "version": VERSION, **saved._asdict()}
    data["labels"] = [{"label": name, "texts": texts} for name, texts in saved.labels.items()]
    data["reader"] = saved.reader.to_data()
    data["lesson"] = saved.lesson and [array.tolist() for array in saved.lesson]
    with replacing(path) as draft:
        draft.write_text(json.dumps(data) + "\n", "utf-8")


def read_tagger(path: PathLike, embedder: Embedder) -> tuple[Saved, Embedder]:
    """What was saved, and the encoder as it was used then."""
    data = read_stored(path, "tagger", _REMEDY)
    check_format(data, FORMAT, VERSION, path)
    embedder = embedder.as_stored(data.get("encoder"))
    if not (data.get("encoder") is None or embedder.matches(data["encoder"])):
        raise SettingError(
            f"{path} was made with another encoder ({data['encoder']}) than this one "
            f"({embedder.identity}). Pass that encoder, or make the tagger again from its labels."
        )
    try:
        labels = as_labels([(each["label"], each["texts"]) for each in data["labels"]])
        lesson = None
        if data["lesson"] is not None:
            weights, offsets = (np.array(each, np.float64) for each in data["lesson"])
            count = len(labels.keys() - {None})
            lesson = Adjustment(weights.reshape(embedder.dimensions, count), offsets.reshape(count))
        if not 0 <= data["threshold"] <= 1:
            raise ValueError("its threshold is not from 0 to 1")
        settings = float(data["threshold"]), bool(data["multi"]), Reader.from_data(data["reader"])
        return Saved(labels, *settings, data["encoder"], lesson), embedder
    except (ValueError, LookupError, TypeError) as error:
        raise StorageError(f"The tagger {path} is damaged ({error!r}). {_REMEDY}") from None
