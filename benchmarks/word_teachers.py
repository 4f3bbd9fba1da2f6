"""The multilingual models that say which English words a foreign word is near."""

import warnings
from collections import defaultdict
from functools import partial
from typing import NamedTuple

import numpy as np

from benchmarks.minilm import Cached
from spacy_msa.vectors.packing import Vectors, unit_rows

TOKENS_A_TEXT = 32


class Teacher(NamedTuple):
    """A lone word is matched as well after a model's first `layers` as after all of them."""

    name: str
    revision: str
    layers: int

    def vectors(self, words: list[str]) -> Vectors:
        """Unit rows, less what all the words share: their language."""
        rows = Cached(f"{self.name}-{self.layers}-words", partial(_Layers, self)).encode(words)
        return unit_rows(rows - rows.mean(axis=0))


LABSE = Teacher("LaBSE", "836121a0533e5664b21c7aacc5d22951f2b8b25b", 3)
MINILM = Teacher(
    "paraphrase-multilingual-MiniLM-L12-v2", "e8f8c211226b894fcb81acc59f3b34ba3efd5f42", 7
)


class _Layers:
    def __init__(self, teacher: Teacher) -> None:
        import torch
        from transformers import AutoModel, AutoTokenizer

        name, revision = f"sentence-transformers/{teacher.name}", teacher.revision
        self._tokenizer = AutoTokenizer.from_pretrained(name, revision=revision).backend_tokenizer
        self._tokenizer.no_padding()
        self._model = AutoModel.from_pretrained(name, revision=revision).eval()
        del self._model.encoder.layer[teacher.layers :]
        self._model.pooler = None
        with warnings.catch_warnings(action="ignore"):
            in_bytes = {torch.nn.Linear: torch.ao.quantization.per_channel_dynamic_qconfig}
            torch.ao.quantization.quantize_dynamic(self._model, in_bytes, inplace=True)

    def encode(self, words: list[str]) -> Vectors:
        by_length = defaultdict(dict)
        for place, word in enumerate(words):
            tokens = min((self._tokenizer.encode(each).ids for each in _spellings(word)), key=len)
            by_length[len(tokens)][place] = tokens
        rows = np.zeros((len(words), self._model.config.hidden_size), np.float32)
        for length, group in by_length.items():
            if length > 2:
                rows[list(group)] = self._side_by_side(np.array(list(group.values())))
        return rows

    def _side_by_side(self, tokens: np.ndarray) -> Vectors:
        """Words of one length share their opening and closing tokens, which halves the work."""
        import torch

        size = tokens.shape[1] - 2
        count = min(len(tokens), max(1, TOKENS_A_TEXT // size))
        inner = np.resize(tokens[:, 1:-1], (-(-len(tokens) // count), count * size))
        texts = np.hstack([np.tile(tokens[0, [0, -1]], (len(inner), 1)), inner])
        positions = np.array([[0, size + 1, *[*range(1, size + 1)] * count]])
        owners = np.append([-1, -1], np.arange(count).repeat(size))
        hidden = np.where((owners[:, None] == owners) | (owners < 0), 0, -1e9).astype(np.float32)
        with torch.inference_mode():
            states = self._model.embeddings(
                torch.tensor(texts), torch.tensor(0 * texts), torch.tensor(positions)
            )
            states = self._model.encoder(states, torch.tensor(hidden)[None, None])[0].numpy()
        return states[:, 2:].reshape(-1, size, states.shape[2]).mean(axis=1)[: len(tokens)]


def _spellings(word: str) -> list[str]:
    """The counts fold case. The spelling with the fewest tokens is the one that a model knows."""
    word = word.removesuffix("σ") + "ς" if word.endswith("σ") else word
    forms = dict.fromkeys([word, word.replace("ss", "ß")])
    return [*forms, *map(str.capitalize, forms)]
