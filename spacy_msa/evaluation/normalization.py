"""Scoring the normaliser on files of hashtags (STAN, BOUN) and of LexNorm tweets."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, islice
from pathlib import Path
from typing import Any, NamedTuple, TypeGuard

from spacy_msa.errors import InputError
from spacy_msa.io.json_records import looks_like_json, read_json
from spacy_msa.io.sources import Source, open_source
from spacy_msa.io.storage import PathLike
from spacy_msa.io.tables import read_rows
from spacy_msa.io.workbooks import is_workbook
from spacy_msa.reading.normalizer import Normalizer
from spacy_msa.reading.reader import Reader

DATASETS = {
    "stan-dev": "hashtags/dev_corrected.tsv",
    "stan-train": "hashtags/train_corrected.tsv",
    "boun": "hashtags/boun-celebi-et-al.csv",
    "lexnorm": "lexnorm/train_data.json",
}
_NOTES = {
    "hashtags": "A split is right if it matches any listed answer, case and punctuation aside.",
    "lexnorm": "LexNorm keeps contractions, so they are expanded on both sides before comparing. "
    "It also keeps tags, symbols and laughter, so those steps are off.",
}
_SAMPLE = 30


class HashtagCase(NamedTuple):
    post: str
    tag: str
    answers: list[str]


class LexNormCase(NamedTuple):
    tokens: list[str]
    answers: list[str]


@dataclass(frozen=True)
class Scored:
    name: str
    task: str
    count: int
    figures: dict[str, float]
    note: str

    def __str__(self) -> str:
        figures = ", ".join(f"{name} {value:.3f}" for name, value in self.figures.items())
        return f"{self.name} ({self.count:,} cases): {figures}\n{self.note}"


def score_file(path: PathLike, *, encoding: str | None = None) -> Scored | None:
    """Score a hashtag or LexNorm file. Any other file gives None."""
    name = Path(path).name
    if tweets := read_lexnorm(path, encoding):
        return Scored(name, "lexnorm", len(tweets), lexnorm_figures(tweets), _NOTES["lexnorm"])
    if tags := read_hashtags(path, encoding):
        figures = {"accuracy": hashtag_accuracy(tags)}
        return Scored(name, "hashtags", len(tags), figures, _NOTES["hashtags"])
    return None


def split_in_post(post: str, tag: str) -> str:
    """How the normaliser splits a tag in its post, with no other step on."""
    hashtag = f"#{tag}"
    normalizer = Normalizer.verbatim(hashtags="split")
    found = (
        piece.text for piece in Reader(normalizer).read(post).pieces if piece.original == hashtag
    )
    return next(found, None) or normalizer(hashtag).text


def hashtag_accuracy(
    cases: Sequence[HashtagCase], split: Callable[[str, str], str] = split_in_post
) -> float:
    right = sum(_words(split(post, tag)) in map(_words, answers) for post, tag, answers in cases)
    return right / len(cases)


def normalize_tokens(tokens: list[str], *, laughter: bool = False) -> list[str]:
    """Each token's normal form in its tweet. LexNorm leaves tags, symbols and laughter alone."""
    things = ("hashtags", "mentions", "links", "retweets", "emoji", "emoticons")
    normalizer = Normalizer(**dict.fromkeys(things, "keep"), entities=False, laughter=laughter)
    outputs = list(tokens)
    starts = [0, *accumulate(len(token) + 1 for token in tokens)]
    index = len(tokens)
    for change in reversed(normalizer(" ".join(tokens)).changes):
        while starts[index] > change.start:
            index -= 1
        start, end = change.start - starts[index], change.end - starts[index]
        outputs[index] = outputs[index][:start] + change.replacement + outputs[index][end:]
    return outputs


def lexnorm_figures(
    cases: Iterable[LexNormCase], normalize: Callable[[list[str]], list[str]] = normalize_tokens
) -> dict[str, float]:
    """The shared task's measures. Expanding a contraction alone counts as no change."""
    right = made = needed = 0
    for tokens, answers in cases:
        for forms in zip(tokens, normalize(tokens), answers, strict=True):
            token, output, answer = map(expanded, forms)
            is_made, is_needed = token.isdisjoint(output), token.isdisjoint(answer)
            made += is_made
            needed += is_needed
            right += is_made and is_needed and not output.isdisjoint(answer)
    return {
        "precision": right / max(made, 1),
        "recall": right / max(needed, 1),
        "f1": 2 * right / max(made + needed, 1),
    }


_FULL_FORMS = {
    r"\b(can't|cannot)\b": ["can not"],
    r"\bwon't\b": ["will not"],
    r"\bain't\b": ["am not", "is not", "are not", "have not"],
    r"\by'all\b": ["you all"],
    r"\blet's\b": ["let us"],
    r"\bc'mon\b": ["come on"],
    r"\bgonna\b": ["going to"],
    r"\bwanna\b": ["want to"],
    r"\bgotta\b": ["got to"],
    r"n't\b": [" not"],
    r"'m\b": [" am"],
    r"'re\b": [" are"],
    r"'ve\b": [" have"],
    r"'ll\b": [" will"],
    r"'d\b": [" would", " had", " did"],
    r"'s\b": [" is", " has"],
}


def expanded(text: str) -> set[str]:
    """Every reading of a text's contractions. It shares no table with what it judges."""
    readings = {text.lower().replace("’", "'")}
    for pattern, forms in _FULL_FORMS.items():
        readings = {re.sub(pattern, form, reading) for reading in readings for form in forms}
    return readings


def read_lexnorm(path: PathLike, encoding: str | None = None) -> list[LexNormCase]:
    """JSON records with `input` and `output` tokens, or nothing if the file is of another kind."""
    cases: list[LexNormCase] = []
    with open_source(path, encoding) as source:
        if is_workbook(source) or not looks_like_json(source.first_line):
            return []
        for line, record in read_json(source):
            fields = {k.lower(): v for k, v in record.items()} if isinstance(record, dict) else {}
            tokens, answers = fields.get("input"), fields.get("output")
            if not cases and not isinstance(tokens, list):
                return []
            if not (_are_tokens(tokens) and _are_tokens(answers) and len(tokens) == len(answers)):
                raise source.error(
                    line,
                    'A LexNorm record needs "input" and "output" lists with equally many tokens. '
                    "Use the file that has the answers.",
                )
            cases.append(LexNormCase(tokens, answers))
    return cases


def read_hashtags(path: PathLike, encoding: str | None = None) -> list[HashtagCase]:
    """Rows of an optional post, a tag and its answers. A file of another kind gives none."""
    with open_source(path, encoding) as source:
        rows = ((line, _cells(row)) for line, row in read_rows(source))
        try:
            head = list(islice(rows, _SAMPLE))
        except InputError:
            return []  # The reader that the file is meant for will say what is wrong.
        columns = [[_is_answered(cells, column) for _, cells in head] for column in range(5)]
        fits = max(columns, key=sum)
        if 2 * sum(fits) <= len(fits):
            return []
        body = chain(head[fits.index(True) :], rows)
        return [_hashtag_case(source, line, cells, columns.index(fits)) for line, cells in body]


def _hashtag_case(source: Source, line: int, cells: list[str], column: int) -> HashtagCase:
    tag = cells.pop(column).lstrip("#") if column < len(cells) else ""
    if not (tag and any(cells)):
        raise source.error(line, "The row needs a hashtag and its words. Mend or remove it.")
    posts = [cell for cell in cells if "#" in cell]  # Never an answer, even if it is only the tag.
    answers = [cell for cell in cells if cell not in posts and _letters(cell) == _letters(tag)]
    return HashtagCase("".join(posts[:1]), tag, answers)


def _is_answered(cells: list[str], column: int) -> bool:
    """Whether this column has a tag, and another has its letters, perhaps with spaces."""
    tag = cells[column] if column < len(cells) else ""
    is_tag = len(tag.split()) == 1 and any(map(str.isalpha, tag))
    return is_tag and sum(_letters(cell) == _letters(tag) for cell in cells) > 1


def _cells(row: list[Any]) -> list[str]:
    return ["" if cell is None else str(cell).strip() for cell in row]


def _letters(text: str) -> str:
    return "".join(_words(text))


def _are_tokens(value: Any) -> TypeGuard[list[str]]:
    return isinstance(value, list) and all(isinstance(token, str) for token in value)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub("['’]", "", text.lower()))
