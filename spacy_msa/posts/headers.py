"""The columns of a table whose records may differ."""

from collections.abc import Iterable
from typing import Any

from spacy_msa.io.json_codec import as_text, dumps
from spacy_msa.posts.rows import Row

OTHER_FIELDS = "other_fields"
MOST_WIDENINGS = 100
"""So many rows may add columns. If each could, a table would grow with the square of its rows."""


class Header:
    def __init__(self, names: Iterable[str] = (), widenings: int = MOST_WIDENINGS) -> None:
        self.names = dict.fromkeys(names)
        self._widenings = widenings

    def add(self, names: Iterable[str]) -> None:
        self.names.update(dict.fromkeys(names))

    def fit(self, row: Row) -> dict[str, Any]:
        """The row's cells. A new field gets a column or, if too many have, goes into one cell."""
        if not row.keys() <= self.names.keys():
            if self._widenings:
                self._widenings -= 1
            else:
                others = {k: v for k, v in row.items() if k not in self.names or k == OTHER_FIELDS}
                row = {k: v for k, v in row.items() if k not in others} | {OTHER_FIELDS: others}
            self.add(row)
        return {name: flat(value) for name, value in row.items()}

    def as_read(self, cells: Row) -> dict[str, str]:
        """The record that a reader would make of these cells."""
        record = dict.fromkeys(self.names, "")
        record.update((name, as_text(cell)) for name, cell in cells.items() if cell is not None)
        return record


def flat(value: Any) -> Any:
    return dumps(value).decode() if isinstance(value, dict | list | tuple) else value
