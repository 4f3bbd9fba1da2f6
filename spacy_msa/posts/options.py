"""The options of reading, which travel together."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from spacy_msa.errors import SettingError
from spacy_msa.posts.times import DATE_ORDERS

FORMATS = ("json", "jsonl", "csv", "tsv", "xlsx", "parquet", "text")

Times = Literal["required", "optional", "ignored"]


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """See `read_posts`. `times` says what the job needs: an unreadable time stops only some."""

    format: str | None = None
    text_column: str | None = None
    id_column: str | None = None
    time_column: str | None = None
    columns: Sequence[str] | None = None
    separator: str | None = None
    sheet: str | None = None
    date_order: str | None = None
    encoding: str = "utf-8"
    skip_bad: bool = False
    times: Times = "optional"

    def __post_init__(self) -> None:
        for name, allowed in (("format", FORMATS), ("date_order", DATE_ORDERS)):
            if (value := getattr(self, name)) not in (None, *allowed):
                raise SettingError(f"Unknown {name} {value!r}. Use one of: {', '.join(allowed)}.")
        if isinstance(self.columns, str):
            raise SettingError('Pass columns as a list of names, such as ["id", "text"].')
