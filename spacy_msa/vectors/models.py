"""Encoders from other libraries: opening one by name, and checking what it returns."""

import json
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from inspect import signature
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

import numpy as np

from spacy_msa.errors import MissingExtraError, SettingError, StorageError
from spacy_msa.io.storage import PathLike
from spacy_msa.vectors import minilm
from spacy_msa.vectors.packing import Vectors, unit_rows
from spacy_msa.vectors.table import TABLE_FILES, VectorTable

_MODEL2VEC = ("model2vec", None)


@runtime_checkable
class Encoder(Protocol):
    """Anything that turns texts into vectors, as sentence-transformers and model2vec models do.

    Example:
        >>> from spacy_msa import embed
        >>> class Lengths:
        ...     def encode(self, texts):
        ...         return [[len(text), 4] for text in texts]
        >>> embed(["abc"], encoder=Lengths())
        array([[0.6, 0.8]], dtype=float32)
    """

    def encode(self, texts: list[str], /) -> Any:
        """Encode a batch.

        Args:
            texts: At least one text. None is blank.

        Returns:
            An array with a row of numbers for each text. The rows may have any length.
        """


def load_encoder(name: PathLike) -> Encoder:
    """A table's folder, "minilm" or its folder, or a sentence-transformers or model2vec model.

    A model's name may end in "@REVISION", which pins it.
    """
    if any(Path(name, file).exists() for file in TABLE_FILES):
        return VectorTable.load(name)
    if minilm.holds_minilm(Path(name)):
        return minilm.load_minilm(Path(name).resolve())
    if name == minilm.NAME and not Path(name).is_dir():
        return minilm.load_minilm()
    return _load_model(str(name))


@lru_cache(2)
def _load_model(name: str) -> Encoder:
    if not name.strip() or (name.startswith((".", "/", "~")) and not Path(name).is_dir()):
        raise StorageError(f"There is no encoder in {name!r}. Check the folder's path.")
    model, _, revision = (name, "", "") if Path(name).is_dir() else name.partition("@")
    library = "sentence-transformers (or model2vec, for its own models)"
    try:
        if _is_model2vec(model, revision or None):
            library = "model2vec"
            from huggingface_hub import snapshot_download
            from model2vec import StaticModel

            source = snapshot_download(model, revision=revision) if revision else model
            return StaticModel.from_pretrained(source)
        library = "sentence-transformers"
        from sentence_transformers import SentenceTransformer

        return SentenceTransformer(model, revision=revision or None)
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"{name!r} is not a vector table's folder, and as a model it needs {error.name}. "
            f"Install that with: pip install {library}"
        ) from error
    except Exception as error:  # Neither the libraries nor their downloads have a narrower class.
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise StorageError(
            f"Cannot open the encoder {name!r} ({cause}). Give a folder from `spacy-msa fit "
            "--vectors`, or the name or folder of a sentence-transformers or model2vec model."
        ) from error


def _is_model2vec(model: str, revision: str | None) -> bool:
    """sentence-transformers opens such a model too, but may ignore its weights and mapping."""
    config = Path(model, "config.json")
    if "/" in model and not Path(model).is_dir():
        from huggingface_hub import hf_hub_download
        from huggingface_hub.errors import EntryNotFoundError

        with suppress(EntryNotFoundError):
            config = Path(hf_hub_download(model, config.name, revision=revision))
    # A transformer's config always says which type it is.
    return config.is_file() and json.loads(config.read_bytes()).get("model_type") in _MODEL2VEC


def encode_checked(
    encoder: Encoder, texts: Sequence[str], width: int | None = None, prompt: str = ""
) -> Vectors:
    """Unit rows from any encoder. `width` is the length that its earlier rows had."""
    # Tokenisers refuse a lone surrogate, which is what is left of an emoji that was cut in half.
    valid = [text.encode(errors="replace").decode() for text in texts]
    encode: Any = encoder.encode
    if prompt and "prompt" in signature(encode).parameters:
        result = encode(valid, prompt=prompt)  # Some models leave the prompt out of their mean.
    else:
        result = encode([prompt + text for text in valid])
    fault = f"The encoder {type(encoder).__name__} returned"
    remedy = "Its encode(texts) must return a dense array with a row of numbers for each text."
    try:
        rows = np.array(np.asarray(result), np.float32, order="C")
    except (TypeError, ValueError) as error:
        raise SettingError(f"{fault} {type(result).__name__} ({error}). {remedy}") from None
    if rows.ndim != 2 or not rows.size or rows.shape != (len(texts), width or rows.shape[1]):
        wanted = f"({len(texts)}, {width or 'dimensions'})"
        raise SettingError(f"{fault} the shape {rows.shape} instead of {wanted}. {remedy}")
    if not np.isfinite(rows).all():
        raise SettingError(f"{fault} NaN or infinity. {remedy}")
    return unit_rows(rows)
