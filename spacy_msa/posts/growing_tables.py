"""CSV and TSV that are appended to, row by row."""

from collections.abc import Generator
from contextlib import closing
from pathlib import Path
from typing import IO, Any

from spacy_msa.errors import StorageError
from spacy_msa.io.delimited import RowEncoder, stored_rows
from spacy_msa.io.mending import mend_table
from spacy_msa.io.storage import replacing
from spacy_msa.posts.headers import OTHER_FIELDS, Header
from spacy_msa.posts.outputs import Output
from spacy_msa.posts.platforms import own
from spacy_msa.posts.rows import Details, Row


class GrowingTable(Output):
    """A row that needs a new column has the file written again, wider, and swapped in whole."""

    format = "csv"

    def __init__(self, path: Path, separator: str) -> None:
        super().__init__(path.open("ab"))
        self._path = path
        self._encoder = RowEncoder(separator)
        self._header = Header()
        self._states_details = False

    def close(self) -> None:
        self.stream.close()

    def _put(self, row: Row, details: Details | None) -> None:
        if not self.count:
            self._resume(row)
        width = len(self._header.names)
        cells = self._header.fit(row)
        if details and not self._states_details:
            self._states_details = not (
                self._proofreader.reads_back(self._header.as_read(cells), details)
                and (width in (0, len(self._header.names)) or self._old_rows_read_the_same())
            )
        if details and self._states_details:
            self._header.add(own.COLUMNS)
            cells = details.added_to(cells)
        if not width:
            self.stream.write(self._encoder.header(self._header.names))
        elif width < len(self._header.names):
            self._widen(width)
        self.stream.write(self._encoder.row(map(cells.get, self._header.names)))

    def _resume(self, row: Row) -> None:
        """Take the file's header, if it is a table of such rows."""
        with closing(stored_rows(self._path, self._encoder.separator)) as rows:
            names, _ = next(rows, ([], b""))
        needed = row.keys() & {"id", "text"} or row.keys()
        if names and not (needed <= {*names} and len(names) == len({*names})):
            raise StorageError(
                f"Cannot append to {self._path}: its header must name each column once, among "
                f"them {', '.join(sorted(needed))}. Name another file."
            )
        mend_table(self._path, self._encoder.separator)
        self._header = Header(names)
        self._states_details = {*own.COLUMNS} <= {*names}

    def _old_rows(self) -> Generator[tuple[dict[str, str], bytes], None, None]:
        """Each row in the file, the header too, as a record and as bytes with all its cells."""
        self.stream.flush()
        names: list[str] = []
        for cells, line in stored_rows(self._path, self._encoder.separator):
            names = names or cells
            if (missing := len(names) - len(cells)) < 0:
                raise StorageError(
                    f"Cannot append to {self._path}: a row has more cells than the header. "
                    "Mend it, or name another file."
                )
            record = dict(zip(names, cells + [""] * missing, strict=True))
            yield record, line + self._encoder.separator.encode() * missing

    def _old_rows_read_the_same(self) -> bool:
        """A new column such as `id_str` would be preferred, even where it is empty."""
        with closing(self._old_rows()) as rows:
            next(rows)
            return all(
                self._proofreader.reads_back(self._header.as_read(record), self._details(record))
                for record, _ in rows
            )

    def _details(self, record: Row) -> Details:
        post = self._proofreader.read(record)
        return Details.of(post) if post else Details(None, None, None, None)

    def _widen(self, width: int) -> None:
        new = list(self._header.names)[width:]
        adds_details = not {*own.COLUMNS}.isdisjoint(new)
        separator = self._encoder.separator.encode()
        with replacing(self._path) as draft, draft.open("wb") as file:
            for number, (record, line) in enumerate(self._old_rows()):
                added: list[Any] = [None] * len(new) if number else new
                if number and adds_details:
                    added = list(map(self._details(record).added_to({}).get, new))
                file.write(line + separator + self._encoder.row(added))
            self.stream.close()  # Windows cannot replace a file that is open.
        self.stream = self._path.open("ab")


class PipedTable(Output):
    """A header that has gone down a pipe cannot change, so it provides for any later row."""

    def __init__(self, stream: IO[bytes], separator: str) -> None:
        super().__init__(stream)
        self._encoder = RowEncoder(separator)
        self._header = Header(widenings=0)

    def _put(self, row: Row, details: Details | None) -> None:
        row = details.added_to(row) if details else row
        if not self.count:
            self._header.add([*row, OTHER_FIELDS])
            self.stream.write(self._encoder.header(self._header.names))
        self.stream.write(self._encoder.row(map(self._header.fit(row).get, self._header.names)))
