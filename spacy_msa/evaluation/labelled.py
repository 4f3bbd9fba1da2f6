"""Recognise and read posts that are labelled with their topic."""

import re
import unicodedata

from spacy_msa.errors import InputError
from spacy_msa.evaluation.layouts import free_columns
from spacy_msa.evaluation.sheet import Sheet
from spacy_msa.limits import check_text

TEXT_NAME = re.compile(r"(full|tweet|post)?text|tweet|post|content")
LABEL_NAME = re.compile(r"(gold|true)?(label|topic|class|category|event|story)(id|name)?")
MAX_LABEL_WORDS = 5


def labelled_posts(
    sheet: Sheet, text_column: str | None = None, label_column: str | None = None
) -> tuple[list[str], list[str]] | None:
    """The texts and their labels, or None if no column is named and the sheet holds neither."""
    text, label = _named(sheet) if sheet.header else _unnamed(sheet)
    text = sheet.find(text_column) if text_column else text
    label = sheet.find(label_column) if label_column else label
    if text is None or label is None:
        if text_column or label_column:
            missing = "--text-column" if text is None else "--label-column"
            raise InputError(f"{sheet.path} has {sheet.describe()}. Choose one with {missing}.")
        return None
    if not (text_column or label_column) and _has_second_text(sheet, text, label):
        return None
    sheet.check_widths()
    texts = sheet.cells(text)
    labels = [unicodedata.normalize("NFKC", cell).casefold() for cell in sheet.cells(label)]
    for row, post, topic in zip(sheet.rows, texts, labels, strict=True):
        check_text(post, f"{sheet.path}, line {row.line}: The text")
        if not topic:
            raise InputError(
                f"{sheet.path}, line {row.line}: The label is blank. Add it, or remove the post."
            )
    return texts, labels


def _named(sheet: Sheet) -> list[int | None]:
    found = [
        [column for column in range(sheet.width) if name.fullmatch(sheet.key(column))]
        for name in (TEXT_NAME, LABEL_NAME)
    ]
    return [columns[0] if len(columns) == 1 else None for columns in found]


def _unnamed(sheet: Sheet) -> list[int | None]:
    """Two columns, one of short labels that repeat."""
    for label in (0, 1) if sheet.width == 2 else ():
        names = set(sheet.cells(label))
        is_short = all(len(name.split()) <= MAX_LABEL_WORDS for name in names)
        if is_short and len(names) <= len(sheet.rows) / 2 and _is_prose(sheet, 1 - label):
            return [1 - label, label]
    return [None, None]


def _has_second_text(sheet: Sheet, text: int, label: int) -> bool:
    return any(_is_prose(sheet, column) for column in free_columns(sheet, [text, label]))


def _is_prose(sheet: Sheet, column: int) -> bool:
    return sum(" " in cell for cell in sheet.cells(column)) > len(sheet.rows) / 2
