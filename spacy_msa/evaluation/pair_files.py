"""Read a file of rated pairs, in a user's own layout or in one of the public sets'."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

import numpy as np

from spacy_msa.errors import InputError, SettingError
from spacy_msa.evaluation import layouts
from spacy_msa.evaluation.layouts import Layout
from spacy_msa.evaluation.pairs import DEBATABLE, NO, YES, RatedPairs, Values
from spacy_msa.evaluation.ratings import check_scale, parse_rating, parse_ratings, usual_scale
from spacy_msa.evaluation.sheet import Row, Sheet, read_lines, read_sheet
from spacy_msa.io.storage import PathLike
from spacy_msa.limits import check_text

LEE_TEXTS = "lee.cor"
# Sets that come as a file of texts and a file of ratings, by the parts of their names that differ.
COMPANIONS = ((".input.", ".gs."), (".data", ".label"), (LEE_TEXTS, "similarities0-1.txt"))
PART_OF_SPEECH = re.compile(r"(\w+)-[nvj]")


@dataclass(frozen=True, kw_only=True)
class FileOptions:
    """What a user says about a file. A column is given by its name, or its number from 1."""

    text_columns: Sequence[str] | None = None
    rating_column: str | None = None
    group_column: str | None = None
    ratings: PathLike | None = None
    scores: Sequence[PathLike] = ()
    scale: tuple[float, float] | None = None
    encoding: str | None = None


def companions(path: Path) -> tuple[Path, Path | None]:
    """The file of texts and the file of ratings, given either one."""
    for texts, ratings in COMPANIONS:
        found = [
            path.with_name(path.name.replace(*swap))
            for swap in ((ratings, texts), (texts, ratings))
        ]
        if found[0] != found[1] and all(file.is_file() for file in found):
            return found[0], found[1]
    return path, None


def read_pairs(path: Path, options: FileOptions) -> RatedPairs:
    path, companion = companions(path)
    ratings_file = Path(options.ratings) if options.ratings else companion
    if ratings_file and _is_matrix(ratings_file):
        encoding = "latin-1" if path.name == LEE_TEXTS else options.encoding
        sheet, layout = _unfold(path, encoding, ratings_file), Layout(0, 1, 2)
    else:
        names = [*(options.text_columns or ()), options.rating_column, options.group_column]
        sheet = read_sheet(path, options.encoding, names)
        layout = _layout(sheet, options)
    if layout.rating is not None:
        ratings = sheet.ratings(layout.rating)
    elif ratings_file:
        ratings = _one_per_pair(ratings_file, sheet)
    else:
        raise InputError(
            f"{path} has no ratings beside its texts. Add a column of them, or give a file of one "
            "rating a line with --ratings."
        )
    rated = np.flatnonzero(~np.isnan(ratings)).tolist()
    if not rated:
        raise InputError(f"Every rating for {path} is blank. Rate the pairs first.")
    ratings = ratings[rated]
    if layout.kind == "pit" and layout.rating is None and ratings.max() <= 1:
        ratings = np.round(ratings * 5, 6)  # The file of labels has them from 0 to 1.
    low, high = options.scale or ((0.0, 5.0) if layout.kind else usual_scale(ratings))
    scale = (low, high)
    check_scale(scale, ratings, ratings_file or path)
    left, right = _texts(sheet, layout, rated)
    return RatedPairs(
        name=path.name,
        left=left,
        right=right,
        ratings=ratings,
        scale=scale,
        scale_is_assumed=not (options.scale or layout.kind),
        labels=_labels(ratings, sheet, layout),
        groups=None if layout.group is None else [sheet.cell(row, layout.group) for row in rated],
        scores={Path(source).name: _scores(source, sheet, rated) for source in options.scores},
        unrated=len(sheet.rows) - len(rated),
    )


def _layout(sheet: Sheet, options: FileOptions) -> Layout:
    texts = [sheet.find(name) for name in options.text_columns or ()]
    if texts and len(set(texts)) != 2:
        raise SettingError("A pair needs two different text columns.")
    rating, group = (
        sheet.find(name) if name else None for name in (options.rating_column, options.group_column)
    )
    if not texts and rating is None and (layout := layouts.public_layout(sheet)):
        layout = layout._replace(rating=None) if options.ratings else layout
        return layout if group is None else layout._replace(group=group)
    sheet.check_widths()
    scores = [sheet.find(str(name)) for name in options.scores if not _is_file(name, sheet)]
    taken = [*texts, rating, group, *scores]
    if rating is None and not options.ratings:
        rating = layouts.rating_column(sheet, taken)
    left, right = texts or layouts.text_columns(sheet, [*taken, rating])
    return Layout(left, right, rating, group)


def _texts(sheet: Sheet, layout: Layout, rows: Sequence[int]) -> list[list[str]]:
    sides = [[sheet.cell(row, column) for row in rows] for column in (layout.left, layout.right)]
    for side in sides:
        for row, text in zip(rows, side, strict=True):
            where = f"{sheet.path}, line {sheet.rows[row].line}: a text"
            check_text(text, where)
            if not text:
                raise InputError(f"{where} of the pair is missing. Add it, or remove the pair.")
    if all(PART_OF_SPEECH.fullmatch(text) for side in sides for text in side):  # MEN's "berry-n"
        return [[text[:-2] for text in side] for side in sides]
    return sides


def _labels(ratings: Values, sheet: Sheet, layout: Layout) -> np.ndarray | None:
    if layout.kind == "pit":
        # Two votes of five are debatable, and so is a 3 from the test set's one expert.
        voted = layout.rating is not None and any("(" in c for c in sheet.cells(layout.rating))
        middle = 2 if voted else 3
        return np.select([ratings > middle, ratings < middle], [YES, NO], DEBATABLE)
    return ratings.astype(np.int64) if set(ratings) <= {YES, NO} else None


def _is_file(source: PathLike, sheet: Sheet) -> bool:
    return sheet.named(str(source)) is None and Path(source).is_file()


def _scores(source: PathLike, sheet: Sheet, rated: list[int]) -> Values:
    if _is_file(source, sheet):
        scores = _one_per_pair(Path(source), sheet)[rated]
    else:
        scores = sheet.ratings(sheet.find(str(source)))[rated]
    if np.isnan(scores).any():
        line = sheet.rows[rated[int(np.isnan(scores).argmax())]].line
        raise InputError(
            f"{source} has no score for the pair on line {line} of {sheet.path}. Measures are "
            "compared on the same pairs: add the score, or blank that pair's rating."
        )
    return scores


def _one_per_pair(path: Path, sheet: Sheet) -> Values:
    """A file of one value a line, after any tab. A blank line stands for a pair without one."""
    count = len(sheet.rows)
    cells = [(number, line.split("\t")[-1]) for number, line in enumerate(read_lines(path), 1)]
    while len(cells) > count and not cells[-1][1].strip():
        cells.pop()
    if cells and parse_rating(cells[0][1]) is None:
        del cells[0]  # a header
    if len(cells) != count:
        raise InputError(
            f"{path} has {len(cells):,} values, and {sheet.path} has {count:,} pairs. It needs one "
            "line for each pair, in the same order."
        )
    return parse_ratings(cells, path)


def _is_matrix(path: Path) -> bool:
    rows = [line.split() for line in read_lines(path) if line.strip()]
    return len(rows) > 2 and all(len(row) == len(rows) for row in rows)


def _unfold(path: Path, encoding: str | None, matrix: Path) -> Sheet:
    """Lee50's layout: a text a line, and the ratings in a matrix's upper triangle."""
    texts = [line for line in read_lines(path, encoding) if line.strip()]
    rows = [line.split() for line in read_lines(matrix) if line.strip()]
    if len(texts) != len(rows):
        raise InputError(
            f"{matrix} rates {len(rows):,} texts, and {path} has {len(texts):,}. It needs a row "
            "and a column for each line of text."
        )
    pairs = combinations(range(len(texts)), 2)
    return Sheet(matrix, [], [Row(a + 1, [texts[a], texts[b], rows[a][b]]) for a, b in pairs])
