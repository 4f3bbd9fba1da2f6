"""The options of reading, which travel together."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from spacy_msa.errors import SettingError
from spacy_msa.posts.times import DATE_ORDERS

FORMATS = ("json", "jsonl", "csv", "tsv", "xlsx", "parquet", "text", "rss", "sse", "whatsapp")
PLATFORMS = ("x",)

Times = Literal["required", "optional", "quiet", "ignored"]


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """See `read_posts`. The last three say what the job needs.

    An unreadable time stops only a job whose `times` are required, and "quiet" ones, which
    are read only to be written, give no warning either. With several `inputs`, each record
    gets the field "source_file".
    """

    format: str | None = None
    text_column: str | None = None
    id_column: str | None = None
    time_column: str | None = None
    author_column: str | None = None
    language_column: str | None = None
    link_column: str | None = None
    source_column: str | None = None
    platform: str | None = None
    columns: Sequence[str] | None = None
    separator: str | None = None
    sheet: str | None = None
    date_order: str | None = None
    encoding: str | None = None
    skip_bad: bool = False
    include_private: bool = False
    times: Times = "optional"
    may_be_empty: bool = False
    inputs: Sequence[str] = ()

    def __post_init__(self) -> None:
        choices = {"format": FORMATS, "date_order": DATE_ORDERS, "platform": PLATFORMS}
        for name, allowed in choices.items():
            if (value := getattr(self, name)) not in (None, *allowed):
                raise SettingError(f"Unknown {name} {value!r}. Use one of: {', '.join(allowed)}.")
        if isinstance(self.columns, str):
            raise SettingError('Pass columns as a list of names, such as ["id", "text"].')
