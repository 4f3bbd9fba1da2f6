"""The steps of reading, in order: cut, detect, look up, resolve, expand and join numbers."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.keys import code_points
from spacy_msa.arrays.ragged import Ragged
from spacy_msa.arrays.scratch import Scratch
from spacy_msa.lang.characters import Chars
from spacy_msa.lang.tables import number_of, table
from spacy_msa.normalization.hashtag_model import STEP, tag_model
from spacy_msa.normalization.settings import Settings
from spacy_msa.reading.context import Context, resolve
from spacy_msa.reading.cutting import PADDING, cut, splice
from spacy_msa.reading.detection import detect
from spacy_msa.reading.expansion import expand
from spacy_msa.reading.lexicon import Lexicon
from spacy_msa.reading.numbers import LONGEST_NUMBER, joined_number
from spacy_msa.reading.records import TERM, TOKEN
from spacy_msa.reading.rules import Rules
from spacy_msa.reading.tags import split_tags
from spacy_msa.reading.term import NUMBER
from spacy_msa.reading.views import terms_of

CHUNK_CHARACTERS = 200_000
"""Kernels take about so much at a time, which stays in the processor's cache."""

BUDGET = 64 * 2**20
"""Bytes, for all that is remembered of words, in all languages and by all jobs.

Beyond it, reading starts a new Lexicon. The old one lasts as long as a Batch that uses it.
"""

_UNCUT, _SPLICED, _TOKENS = Scratch(TOKEN), Scratch(TOKEN), Scratch(TOKEN)
_RARE, _PATH, _NUMBERS = Scratch((np.int32, 2)), Scratch(STEP), Scratch(np.int32)
_RULES_BYTES = 2**21  # So that many different settings also reach the budget.


class _Memory:
    """The Lexicon in use, and each normaliser's rules for it."""

    def __init__(self) -> None:
        self._lexicon = Lexicon()
        self._rules: dict[Settings, Rules] = {}
        self._lock = threading.Lock()

    def rules(self, settings: Settings) -> Rules:
        with self._lock:
            if self._lexicon.size > BUDGET:
                self._lexicon, self._rules = Lexicon(), {}
            if (rules := self._rules.get(settings)) is None:
                rules = self._rules[settings] = Rules(settings, self._lexicon)
                self._lexicon.size += _RULES_BYTES
            return rules


_memory = _Memory()


def read(
    settings: Settings, texts: Sequence[str], codes: Iterable[str | None]
) -> tuple[Rules, Sequence[str], NDArray[np.int32], Ragged, Ragged]:
    """The arguments of a Batch."""
    rules, sizes = _memory.rules(settings), list(map(len, texts))
    languages = _numbers(codes, len(texts))
    with rules.lexicon.lock:
        try:
            if sum(sizes) <= CHUNK_CHARACTERS:
                return rules, texts, languages, *_read_chunk(rules, texts, sizes, languages)
            parts = [_read_chunk(rules, texts[c], sizes[c], languages[c]) for c in _chunks(sizes)]
        except BaseException:
            rules.lexicon.size += BUDGET  # An interruption may have left it half changed.
            raise
    tokens, terms = map(Ragged.concatenate, zip(*parts, strict=True))
    return rules, texts, languages, tokens, terms


def tokens_of(settings: Settings, texts: Sequence[str]) -> Ragged:
    """Only the first step, which gives each token its kind and place, in any language."""
    rules = _memory.rules(settings)
    return _cut(rules, texts, list(map(len, texts)))[2].copy()


def _numbers(codes: Iterable[str | None], count: int) -> NDArray[np.int32]:
    known = [number_of(code) if code else 0 for code in codes]
    return np.array(known, np.int32) if known else np.zeros(count, np.int32)


def _chunks(sizes: list[int]) -> Iterator[slice]:
    numbers = np.cumsum(sizes) // CHUNK_CHARACTERS
    cuts = [0, *(np.diff(numbers).nonzero()[0] + 1).tolist(), len(sizes)]
    return (slice(start, end) for start, end in pairwise(cuts))


def _read_chunk(
    rules: Rules, texts: Sequence[str], sizes: list[int], languages: NDArray[np.int32]
) -> tuple[Ragged, Ragged]:
    text, chars, (starts, tokens) = _cut(rules, texts, sizes)
    detect(chars, tokens, starts, languages)

    found, path = _TOKENS(len(chars)), _PATH(len(chars))
    arrays = rules.usual_kinds, rules.own, tag_model(), path, found
    split_tags(tokens, starts, chars, languages, *arrays)
    split = Ragged(starts, found).copy()
    rules.lexicon.look_up(split, chars, languages)
    rules.find_forms(split, text, languages)
    return split, resolved_terms(rules, texts, split, corrects=True)


def _cut(rules: Rules, texts: Sequence[str], sizes: list[int]) -> tuple[str, Chars, Ragged]:
    """The posts and their repaired tokens as one text, its characters, and the tokens."""
    text = "\n".join(texts) + PADDING
    chars, starts = code_points(text), np.zeros(len(texts) + 1, np.int32)
    tokens, rare = _UNCUT(len(chars)), _RARE(len(chars))
    if count := cut(chars, np.array(sizes, np.int32), rules.characters, tokens, starts, rare):
        scans, repaired = rules.scans([text[start:end] for start, end in rare[:count].tolist()])
        offset, text = len(text), text + repaired + PADDING
        chars, uncut = code_points(text), tokens[: starts[-1]]
        tokens = _SPLICED(len(uncut) + len(scans) // 6)
        splice(uncut, starts, scans, chars, offset, rules.characters, tokens)
    return text, chars, Ragged(starts, tokens[: starts[-1]])


def resolved_terms(rules: Rules, texts: Sequence[str], tokens: Ragged, *, corrects: bool) -> Ragged:
    """Choose the tokens' options, and give the terms. The caller holds the Lexicon's lock."""
    words, options = rules.lexicon.words, rules.options
    context = Context(
        words, rules.forms.records, options, table("lexicon/members"), table("words/bigrams")
    )
    most = resolve(tokens.values, tokens.starts, context, corrects)
    terms, starts = np.empty(most, TERM), np.zeros(len(tokens.starts), np.int32)
    numbers = _NUMBERS(most)
    count = expand(
        tokens.values, tokens.starts, words, options, rules.terms, terms, starts, numbers
    )
    found = Ragged(starts, terms[: starts[-1]])
    return _with_numbers(found, numbers[:count], texts, rules.lexicon) if count else found


def _with_numbers(terms: Ragged, places: NDArray, texts: Sequence[str], lexicon: Lexicon) -> Ragged:
    """Make one term of each number that is written as several."""
    (starts, records), done = terms, 0
    is_kept, kinds = np.ones(len(records), bool), records["kind"]
    posts = starts.searchsorted(places, "right") - 1
    bounds = starts[posts].tolist(), starts[posts + 1].tolist()
    for at, post, first, stop in zip(places.tolist(), posts.tolist(), *bounds, strict=True):
        if at < done:
            continue
        first, last = max(first, done, at - 1), at + 1
        while (
            last < min(stop, at + LONGEST_NUMBER) and NUMBER in kinds[last - 1 : last + 2].tolist()
        ):
            last += 1
        near = terms_of(records[first:last], texts[post], lexicon)
        if found := joined_number(near, at - first, texts[post]):
            start, end, number = found
            record, done = records[at], first + end
            record["row"], record["start"] = lexicon.row_of(number), near[start].start
            record["end"] = near[end - 1].end
            is_kept[first + start : done] = False
            is_kept[at] = True
    return terms.select(is_kept)
