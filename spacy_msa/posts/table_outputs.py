"""CSV, TSV, xlsx and Parquet, written once the last row has shown what columns there are."""

import pickle
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import IO, Any

from spacy_msa.arrays.batching import batched
from spacy_msa.io.arrow_columns import arrow_array, arrow_type, kind_of
from spacy_msa.io.delimited import RowEncoder
from spacy_msa.io.workbook_writing import check_row, write_workbook
from spacy_msa.posts.headers import Header, flat
from spacy_msa.posts.outputs import Output
from spacy_msa.posts.platforms import own
from spacy_msa.posts.rows import Details, Row

ROW_GROUP = 20_000

Grid = tuple[list[str], Iterator[list[Any]]]


class _Spooled(Output):
    """Holds rows in a private scratch file."""

    format = "csv"

    def __init__(self, stream: IO[bytes], scratch: IO[bytes]) -> None:
        super().__init__(stream)
        self._scratch = scratch
        self._header = Header()

    def _put(self, row: Row, details: Details | None) -> None:
        cells = self._header.fit(row)
        self._check(cells)
        pickle.dump((cells, details and tuple(details)), self._scratch)

    def _check(self, cells: Row) -> None:
        """Refuse a row that the format cannot hold."""

    def _grid(self) -> Grid:
        """If any post would not read back under the final header, all state their details."""
        rows: Iterable[Row] = (cells for cells, _ in self._spooled())
        if not all(
            self._proofreader.reads_back(self._header.as_read(cells), details)
            for cells, details in self._spooled()
            if details
        ):
            self._header.add(own.COLUMNS)
            rows = (each.added_to(cells) if each else cells for cells, each in self._spooled())
        names = list(self._header.names or ("id", "text"))
        return names, (list(map(row.get, names)) for row in rows)

    def _spooled(self) -> Iterator[tuple[Row, Details | None]]:
        self._scratch.seek(0)
        for _ in range(self.count):
            cells, details = pickle.load(self._scratch)
            yield cells, details and Details(*details)


class Table(_Spooled):
    def __init__(self, stream: IO[bytes], scratch: IO[bytes], separator: str) -> None:
        super().__init__(stream, scratch)
        self._encoder = RowEncoder(separator)

    def finish(self) -> None:
        names, rows = self._grid()
        self.stream.write(self._encoder.header(names))
        self.stream.writelines(map(self._encoder.row, rows))


class Parquet(_Spooled):
    """A column of mixed types is text. So is a nested value, as JSON."""

    format = "parquet"

    def __init__(self, stream: IO[bytes], scratch: IO[bytes]) -> None:
        super().__init__(stream, scratch)
        self._kinds: dict[str, set[str | None]] = defaultdict(set)

    def finish(self) -> None:
        from pyarrow import parquet, record_batch, schema

        names, rows = self._grid()
        types = [arrow_type(self._kinds[name]) for name in names]
        with parquet.ParquetWriter(self.stream, schema(zip(names, types, strict=True))) as writer:
            for some in batched(rows, ROW_GROUP):
                arrays = map(arrow_array, zip(*some, strict=True), types)
                writer.write(record_batch(list(arrays), names))

    def _check(self, cells: Row) -> None:
        for name, value in cells.items():
            self._kinds[name].add(kind_of(value))


class Workbook(_Spooled):
    def __init__(self, stream: IO[bytes], scratch: IO[bytes]) -> None:
        super().__init__(stream, scratch)
        self._sheets: dict[str, Grid] = {}

    def add_sheet(self, name: str, rows: Iterable[Row]) -> None:
        rows = list(rows)
        names = list({column: None for row in rows for column in row})
        self._sheets[name] = names, ([flat(row.get(column)) for column in names] for row in rows)

    def finish(self) -> None:
        write_workbook(self.stream, {"posts": self._grid(), **self._sheets})

    def _check(self, cells: Row) -> None:
        number = self.count + 2
        place = f"post {cells['id']}" if "id" in cells else f"row {number}"
        check_row([*cells, *cells.values()], number, len(self._header.names), place)
