"""all-MiniLM-L6-v2 on ONNX Runtime: the `[neural]` extra."""

import json
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from spacy_msa.errors import MissingExtraError, StorageError
from spacy_msa.io.storage import PathLike

NAME = "minilm"
HUB_NAME = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
_FILES = ["tokenizer.json", "onnx/model.onnx"]
_TRUNCATION = {"direction": "Right", "max_length": 256, "strategy": "LongestFirst", "stride": 0}
_BATCH_TEXTS = 32


class MiniLM:
    """`source` is a folder with tokenizer.json and model.onnx (or onnx/model.onnx).

    Without one, the model comes from the Hugging Face hub, which keeps it after the first use.
    `file` may name another of its ONNX files, such as model_quantized.onnx. With no
    number of `threads`, it uses every core.
    """

    def __init__(
        self, source: PathLike | None = None, file: str = "model.onnx", threads: int = 0
    ) -> None:
        try:
            import onnxruntime
            from tokenizers import Tokenizer

            folder = _download(file) if source is None else Path(source)
        except ImportError as error:
            raise MissingExtraError(
                f"MiniLM needs {error.name}. Install it with: pip install 'spacy-msa[neural]'"
            ) from None
        self._arguments = None if source is None else folder.resolve(), file, threads
        model = _model_in(folder, file)
        try:
            # The settings go into the JSON, which is the same for every version of tokenizers.
            settings = json.loads((folder / "tokenizer.json").read_bytes())
            settings |= {"padding": None, "truncation": _TRUNCATION}
            tokenizer = Tokenizer.from_str(json.dumps(settings))
            options = onnxruntime.SessionOptions()
            options.intra_op_num_threads = threads
            self._session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
        except Exception as error:  # Neither library has a narrower base class.
            raise StorageError(
                f"Cannot open MiniLM in {folder} ({error}). "
                f"The folder needs {' and '.join(_FILES)} from {HUB_NAME}."
            ) from None
        # From tokenizers 1.0 on, only a compiled tokenizer encodes.
        self._tokenizer = tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer

    def __reduce__(self) -> tuple[object, ...]:
        return load_minilm, self._arguments

    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """A unit vector for each text. Texts of equal length run together, so nothing is padded."""
        valid = [text.encode(errors="replace").decode() for text in texts]  # lone surrogates
        tokens = [encoding.ids for encoding in self._tokenizer.encode_batch(valid)]
        lengths = np.array([len(ids) for ids in tokens])
        vectors = np.empty((len(texts), 384), np.float32)
        for length in np.unique(lengths):
            rows = np.flatnonzero(lengths == length)
            for batch in np.split(rows, range(_BATCH_TEXTS, len(rows), _BATCH_TEXTS)):
                ids = np.array([tokens[row] for row in batch], np.int64)
                inputs = {
                    "input_ids": ids,
                    "attention_mask": np.ones_like(ids),
                    "token_type_ids": np.zeros_like(ids),
                }
                vectors[batch] = self._session.run(None, inputs)[0].mean(axis=1)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


@lru_cache(2)
def load_minilm(source: Path | None = None, file: str = "model.onnx", threads: int = 0) -> MiniLM:
    """Opened once in a process."""
    return MiniLM(source, file, threads)


def holds_minilm(folder: Path) -> bool:
    """Whether it has ONNX weights, and none of the files by which another library opens a model."""
    others = "modules.json", "model.safetensors", "pytorch_model.bin"
    has_others = any((folder / name).exists() for name in others)
    return _model_in(folder, "model.onnx").is_file() and not has_others


def _model_in(folder: Path, file: str) -> Path:
    return folder / "onnx" / file if (folder / "onnx").is_dir() else folder / file


def _download(file: str = "model.onnx") -> Path:
    from huggingface_hub import hf_hub_download

    names = "tokenizer.json", f"onnx/{file}"
    try:
        tokenizer, _ = (hf_hub_download(HUB_NAME, name, revision=REVISION) for name in names)
    except Exception as error:  # The hub passes on httpx's errors, which are not OSErrors.
        raise StorageError(
            f"Cannot download {HUB_NAME} ({error}). Go online once, or give a folder that holds it."
        ) from None
    return Path(tokenizer).parent
