"""One small network for all languages, which weighs a word's candidates by their evidence.

It is fitted so that the sum of a sentence's words points where its English original does.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from scipy.sparse import csr_array
from torch import nn
from torch.nn import functional

from benchmarks.equivalent_candidates import Candidates, english_rows
from benchmarks.equivalent_words import english_words
from benchmarks.parallel_texts import Pairs
from spacy_msa.arrays.ragged import Ragged
from spacy_msa.lang.registry import load_language
from spacy_msa.reading.reader import Reader
from spacy_msa.vectors.packing import Vectors
from spacy_msa.vectors.table import VectorTable

WEIGHTS = Path(__file__).with_name("equivalent_ranker.npz")
HIDDEN = 48
STEPS = 1200
SENTENCES_A_STEP = 64
SHARPNESS = 12


class Sentences(NamedTuple):
    """`uses` counts a language's words in each, and `rest` sums what carries across as it is.

    `targets` are the originals' sums, and `stems` marks the stems of their words.
    """

    uses: csr_array
    rest: Vectors
    targets: Vectors
    stems: csr_array

    @classmethod
    def of(cls, pairs: Pairs, code: str, words: list[str]) -> "Sentences":
        table, language = VectorTable.load(), load_language(code)
        originals, translations = (
            Reader(language=own).read_many([pair[side] for pair in pairs]).said
            for side, own in enumerate(("en", code))
        )
        places = {word: place for place, word in enumerate(words)}
        by_stem = {language.stem(word): places[word] for word in reversed(words)}
        vocabulary, found, rest = table.vocabulary, [], []
        for word in map(language.as_counted, translations.spellings):
            place = places.get(word.rstrip("'"), -1)
            if place < 0 and vocabulary.whole_row(word) is None:
                place = by_stem.get(language.stem(word), -1)
            found.append(place)
            rest.append(vocabulary.rows(word) if place < 0 and word.isascii() else [])
        rows, stem = Ragged.of(rest), load_language("en").stem
        numbers = stem_numbers()[0]
        stems = [numbers.get(stem(word), -1) for word in originals.spellings]
        return cls(
            _counts(translations.owners, np.array(found), (len(pairs), len(words))),
            table.totals(Ragged(rows.starts[translations.starts], rows.values)),
            table.totals(vocabulary.with_pairs(vocabulary.of_posts(originals))),
            _counts(originals.owners, np.array(stems), (len(pairs), len(numbers))).sign(),
        )

    def hits(self, english: np.ndarray) -> np.ndarray:
        """For each word's candidates, in how many of its sentences' originals they have a form."""
        together = csr_array(self.uses.sign().T @ self.stems)
        words = np.arange(len(english)).repeat(english.shape[1])
        return together[words, stem_numbers()[1][english].ravel()].reshape(english.shape)


@cache
def stem_numbers() -> tuple[dict[str, int], np.ndarray]:
    """A number for each English stem, and that of each of `english_words()`."""
    numbers, stems = {}, map(load_language("en").stem, english_words())
    return numbers, np.array([numbers.setdefault(stem, len(numbers)) for stem in stems])


def _counts(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> csr_array:
    cells = rows[columns >= 0], columns[columns >= 0]
    return csr_array((np.ones(len(cells[0]), np.float32), cells), shape)


class Ranker(nn.Module):
    def __init__(self, features: int) -> None:
        super().__init__()
        self.alone = nn.Sequential(nn.Linear(features, HIDDEN), nn.ReLU())
        self.rivals, self.length = nn.Linear(HIDDEN, HIDDEN), nn.Linear(HIDDEN, 1)
        self.own, self.scores = nn.Linear(HIDDEN, HIDDEN), nn.Linear(HIDDEN, 2)

    def forward(self, features: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """Each candidate's weight, and the log odds that a translation has a form of it."""
        alone = self.alone(features.float())
        hidden = (self.own(alone) + self.rivals(alone.amax(1, keepdim=True))).relu()
        shares, odds = self.scores(hidden).unbind(2)
        return (3 * shares).softmax(1) * functional.softplus(1 + self.length(hidden.mean(1))), odds

    def save(self) -> None:
        np.savez(WEIGHTS, **{name: each.numpy() for name, each in self.state_dict().items()})

    @classmethod
    def load(cls) -> "Ranker":
        state = {name: torch.tensor(each) for name, each in np.load(WEIGHTS).items()}
        ranker = cls(state["alone.0.weight"].shape[1])
        ranker.load_state_dict(state)
        return ranker


def fit_ranker(languages: list[tuple[Candidates, Sentences]]) -> Ranker:
    torch.manual_seed(0)
    draw, ranker = np.random.default_rng(0), Ranker(languages[0][0].features.shape[2])
    optimiser = torch.optim.Adam(ranker.parameters())
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.006, total_steps=STEPS)
    for step in range(STEPS):
        found, sentences = languages[step % len(languages)]
        rows = draw.choice(len(sentences.rest), SENTENCES_A_STEP, replace=False)
        optimiser.zero_grad()
        _loss(ranker, found, Sentences._make(each[rows] for each in sentences)).backward()
        optimiser.step()
        schedule.step()
    return ranker


def _loss(ranker: Ranker, found: Candidates, sentences: Sentences) -> torch.Tensor:
    words = np.unique(sentences.uses.indices)
    sentences, english = sentences._replace(uses=sentences.uses[:, words]), found.english[words]
    weights, odds = ranker(torch.from_numpy(found.features[words]))
    rows = torch.from_numpy(english), torch.from_numpy(english_rows())
    vectors = functional.embedding_bag(*rows, mode="sum", per_sample_weights=weights)
    sums = torch.tensor(sentences.uses.toarray()) @ vectors + torch.tensor(sentences.rest)
    targets = torch.tensor(sentences.targets)
    cosines = functional.normalize(sums) @ functional.normalize(targets).T
    sizes = (sums.norm(dim=1) + 0.1).log() - (targets.norm(dim=1) + 0.1).log()
    shares = sentences.hits(english) / sentences.uses.sign().sum(axis=0)[:, None]
    return (
        3 * (1 - cosines.diagonal().mean())
        + 0.3 * functional.cross_entropy(SHARPNESS * cosines, torch.arange(len(cosines)))
        + sizes.square().mean()
        + 2 * functional.binary_cross_entropy_with_logits(odds, torch.tensor(shares).float())
    )
