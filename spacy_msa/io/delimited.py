"""Write the rows of CSV and TSV, and find them again in a file that is to be added to."""

import codecs
import csv
import io
from collections.abc import Generator, Iterable, Iterator
from pathlib import Path
from typing import Any

from spacy_msa.errors import StorageError
from spacy_msa.io.formulas import guard, tsv_line, unguard
from spacy_msa.io.json_codec import as_text
from spacy_msa.limits import MAX_RECORD_BYTES


class RowEncoder:
    """Makes a line of UTF-8 of each row, in which no cell can become a formula."""

    def __init__(self, separator: str) -> None:
        self.separator = separator
        self._line = io.StringIO()
        self._writer = csv.writer(self._line, quoting=csv.QUOTE_NONNUMERIC)

    def header(self, names: Iterable[str]) -> bytes:
        """It starts with the mark without which Excel does not read UTF-8."""
        return codecs.BOM_UTF8 + self.row(names)

    def row(self, values: Iterable[Any]) -> bytes:
        cells = [
            value if value is None or isinstance(value, int | float) else guard(as_text(value))
            for value in values
        ]
        if self.separator == "\t":
            line = tsv_line("" if cell is None else str(cell) for cell in cells)
            return line.encode(errors="replace")
        self._line.seek(0)
        self._line.truncate()
        self._writer.writerow(cells)
        return self._line.getvalue().encode(errors="replace")


def stored_rows(path: Path, separator: str) -> Generator[tuple[list[str], bytes], None, None]:
    """The cells of each row that is not blank, and its very bytes without the line break."""
    csv.field_size_limit(max(csv.field_size_limit(), 4 * MAX_RECORD_BYTES))
    taken: list[bytes] = []

    def lines(file: Iterable[bytes]) -> Iterator[str]:
        for line in file:
            taken.append(line)
            yield line.removeprefix(codecs.BOM_UTF8).decode(errors="replace")

    with path.open("rb") as file:
        try:
            for cells in csv.reader(lines(file), delimiter=separator):
                if cells:
                    yield list(map(unguard, cells)), b"".join(taken).rstrip(b"\r\n")
                taken.clear()
        except csv.Error as error:
            raise StorageError(
                f"Cannot append to {path}: {error}. Mend it, or name another file."
            ) from None
