"""Make a Post of a record."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice
from typing import Any

from spacy_msa.errors import InputError
from spacy_msa.io.file_names import short_name
from spacy_msa.io.json_codec import as_text
from spacy_msa.io.sources import Source
from spacy_msa.limits import MAX_POST_CHARACTERS, check_text
from spacy_msa.posts import x_ids
from spacy_msa.posts.cells import as_author, as_language, as_link, without_r_escapes
from spacy_msa.posts.columns import ROLES, Columns, column_named, find_columns, lookup
from spacy_msa.posts.dating import Dater, time_cell
from spacy_msa.posts.found import Found, Record
from spacy_msa.posts.options import ReadOptions
from spacy_msa.posts.post import Post
from spacy_msa.posts.unpacking import is_plain, unpack

# Each post takes the next, which is its id if it has none. None leaves it without one.
Positions = Iterator[int | None]

_MOST_WITHOUT_TEXT = 1000  # At the start of a source.
_NOTHING_FOUND = Found(None)[1:]
# How people keep a spreadsheet from rounding an id: '123', '123, "123" or ="123".
_PROTECTED_ID = re.compile(r"""=?["'](\d+)["']?""")
_ROUNDED_ID = re.compile(r"\d([.,]\d+)?[eE]\+\d\d|\d{16,}\.0")


class PostMaker:
    """Takes each field from the column that an option names, the platform, or a usual column."""

    def __init__(
        self,
        source: Source,
        options: ReadOptions,
        format: str,
        positions: Positions,
        is_from_x: Callable[[], bool],
    ) -> None:
        self._source = source
        self._file_name = len(options.inputs) > 1 and short_name(source.name, options.inputs)
        self._options = options
        self._positions = positions
        named = {role: getattr(options, f"{role}_column") for role in ROLES}
        self._chosen = {role: name for role, name in named.items() if name is not None}
        self._columns = lru_cache(256)(find_columns)
        self._wants_time = options.times != "ignored" or bool(options.time_column)
        self._is_json = format in ("json", "jsonl", "sse")
        self._dater = Dater(source, options, self._is_json, is_from_x)
        # Parquet may hold nested records as well as rows, so it is matched as JSON is.
        self._is_table = not self._is_json and format != "parquet"
        self._no_text: InputError | None = None
        self._has_exact_ids = False

    def posts(self, records: Iterable[tuple[int, Any]]) -> Iterator[Post]:
        """A record may lack the text's field, as a photo does, if some other record has it."""
        posts, head = self._posts(records), []
        for post in islice(posts, _MOST_WITHOUT_TEXT):
            head.append(post)
            if post.text or not self._no_text:
                return chain(head, posts)
        if self._no_text:
            raise self._no_text
        return posts

    def _posts(self, records: Iterable[tuple[int, Any]]) -> Iterator[Post]:
        """Most records have the keys of the one before, so what follows from those is kept."""
        keys, columns = None, None
        for line, value in records:
            if (new := tuple(value) if type(value) is dict else ()) != keys:
                keys = new
                columns = self._columns(keys) if keys and is_plain(keys, self._is_table) else None
            if columns:
                founds: Iterable[Any] = ((value,) + _NOTHING_FOUND,)  # noqa: RUF005  (Quicker.)
            else:
                founds = unpack(value, self._options.text_column, self._is_table)
            for found in founds:
                if not columns and found.is_private and not self._options.include_private:
                    self._source.problems.private += 1
                    continue
                try:
                    yield self._post(found, columns or self._columns_of(found), line)
                except InputError as error:
                    self._source.reject(line, error)

    def _columns_of(self, found: Found) -> Columns:
        if not isinstance(found.record, dict) or not isinstance(found.inner or {}, dict):
            raise InputError("The record is not a JSON object. Mend or remove it.")
        return self._columns(tuple(found.inner or found.record))

    def _post(self, found: tuple[Any, ...], columns: Columns, line: int) -> Post:
        source = self._source.name
        if self._chosen:
            found, source = self._with_chosen(Found(*found), columns, line)
        record, text, id, time, author, language, link, x_id, inner, _ = found
        fields = inner or record
        if text is None:
            text = self._usual_text(fields, columns, line)
        if not (isinstance(text, str) and text and (self._is_json or "<U+" not in text)):
            text = self._text(text, line)
        if id is None and columns.id:
            id = fields[columns.id]
            if columns.other_id and id in (None, ""):
                id = fields[columns.other_id]
        if not (isinstance(id, str) and (self._is_json or id.isdigit())):
            id = self._id(id, line)
        if author is not None or columns.author:
            author = _first(as_author, author, fields, columns.author)
        if language is not None or columns.language:
            language = _first(as_language, language, fields, columns.language)
        if link is not None or columns.link:
            link = _first(as_link, link, fields, columns.link)
        if x_id := x_id or (self._options.platform == "x" and id):
            if not (isinstance(x_id, str) and x_id.isdigit()):
                x_id = self._id(x_id, line) or ""
            if not self._has_exact_ids and self._is_rounded(x_id, fields, line):
                link = link if "link" in self._chosen or x_ids.id_in(link) else None
            # Beside X's id, a column such as "url" may hold a page that the post shares.
            elif "link" not in self._chosen and not (link and x_id in link):
                link = x_ids.link_to(x_id, author)
        wants_time = self._wants_time
        if time is None and columns.time and wants_time:
            time = time_cell(fields, columns.time, columns.date)
            wants_time = not self._dater.can_skip(time)
        if not wants_time:
            time = None
        elif time is None or time == "":
            time = self._dater.from_id(id, x_id, link)
        else:
            time = self._dater.read(time, line)
        if self._file_name:
            _add_field(record, "source_file", self._file_name)
        if len(text) > MAX_POST_CHARACTERS:  # Refuse it before it takes a position.
            check_text(text, "The post")
        position = next(self._positions)
        id = id or (None if position is None else str(position))
        return Post(text, id, time, record, author, language, link, source)

    def _with_chosen(self, found: Found, columns: Columns, line: int) -> tuple[Found, str]:
        fields = found.inner or found.record
        values = {role: self._chosen_value(found, role, columns, line) for role in self._chosen}
        if "time" in values and (name := column_named(tuple(fields), self._chosen["time"])):
            values["time"] = time_cell(fields, name, columns.date)
        if not self._is_json and found.text and values.get("text") == fields.get(columns.text):
            values.pop("text", None)  # Naming a table's usual column does not undo its repair.
        source = values.pop("source", None) or self._source.name
        values = {role: "" if value is None else value for role, value in values.items()}
        return found._replace(**values), str(source)

    def _chosen_value(self, found: Found, role: str, columns: Columns, line: int) -> Any:
        """The value in the column that an option names. An empty name stands for no column."""
        if not (name := self._chosen[role]):
            return None
        for fields in (found.inner or {}, found.record):
            try:
                return lookup(fields, name)
            except KeyError:
                continue
        error = _no_column(repr(name), role, found.inner or found.record)
        if role != "text":
            raise error
        return self._missing_text(error, columns, line)

    def _missing_text(self, error: InputError, columns: Columns, line: int) -> str:
        """Only a record with an id or a time can be taken for a post without text."""
        if not (columns.id or columns.time):
            raise error
        self._no_text = self._no_text or self._source.error(line, error)
        return ""

    def _usual_text(self, fields: Record, columns: Columns, line: int) -> Any:
        if columns.text is None:
            error = _no_column("with a usual name for the text", "text", fields)
            return self._missing_text(error, columns, line)
        text = fields[columns.text]
        # Exports with both fill in "full_text" only for long posts, or leave it cut in retweets.
        if columns.other_text and isinstance(other := fields[columns.other_text], str):
            return max(text or "", other, key=len) if isinstance(text or "", str) else text
        return text

    def _text(self, text: Any, line: int) -> str:
        if not isinstance(text, str):
            if text is not None and (self._is_json or isinstance(text, dict | list | bytes)):
                raise InputError(f"The text is {type(text).__name__}, not a string. Mend it.")
            text = "" if text is None else as_text(text)  # A sheet makes a number of "2024".
        if not text:
            self._warn("blank", line, "There is no text. Such records are read as blank posts.")
        return without_r_escapes(text)

    def _id(self, value: Any, line: int) -> str | None:
        if type(value) is not str:
            if value is None or value != value:
                return None
            if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
                value = int(value)
            if isinstance(value, dict) and len(value) == 1:
                [value] = value.values()  # MongoDB's {"$numberLong": "1"}.
        id = str(value).strip()
        if id.isdigit():
            return id
        if protected := _PROTECTED_ID.fullmatch(id):
            return protected[1]
        if isinstance(value, float) or _ROUNDED_ID.fullmatch(id):
            self._warn(
                "id",
                line,
                f"The id {id} was stored as a rounded number, so posts may share an id. Export "
                "the ids as text, or pass --id-column '' to number the posts.",
            )
        return id

    def _is_rounded(self, x_id: str, fields: Record, line: int) -> bool:
        """Whether a spreadsheet has cut the id's last digits. It does that to all, or to none."""
        was_in_table = not self._is_json or column_named(tuple(fields), "tweet_id")
        if was_in_table and "id_str" not in fields and x_ids.looks_rounded(x_id):
            problem = f"The id {x_id} was rounded by a spreadsheet, so such posts get no link."
            self._warn("rounded", line, f"{problem} Export the ids as text.")
            return True
        self._has_exact_ids = x_ids.could_hold_time(x_id)
        return False

    def _warn(self, topic: str, line: int, problem: str) -> None:
        self._source.problems.warn(topic, str(self._source.error(line, problem)))


def _first(tidy: Callable[[Any], str | None], known: Any, fields: Record, names: list[str]) -> Any:
    """What is already known, or else the first usable value in the columns with these names."""
    if known is not None:
        return tidy(known)
    for name in names:
        if value := tidy(fields[name]):
            return value
    return None


def _add_field(record: Record, name: str, value: str) -> None:
    if name in record:
        _add_field(record, f"original_{name}", record[name])
    record[name] = value


def _no_column(wanted: str, role: str, fields: Record) -> InputError:
    names = ", ".join(f"{name:.40}" for name in list(fields)[:30]) or "none"
    return InputError(
        f"There is no column or field {wanted}. The record has: {names}. Pass --{role}-column NAME."
    )
