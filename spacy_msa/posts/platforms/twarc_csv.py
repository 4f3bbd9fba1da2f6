"""The tables of `twarc2 csv`, which write a line break as a backslash and an "n"."""

from contextlib import suppress

from spacy_msa.io.json_codec import loads
from spacy_msa.posts.found import Found, Record, cell

_COLUMNS = ("__twarc.version", "__twarc.url", "referenced_tweets.retweeted.id")
TABLES = [{"text", column} for column in _COLUMNS]
TABLES += [{"text", "author.username", column} for column in ("conversation_id", "author_id")]


def read(row: Record) -> Found:
    id, text = cell(row, "id"), cell(row, "text")
    is_private = str(row.get("author.protected")).lower() == "true"
    if str(id).startswith('"'):  # With --json-encode-text, every cell is a JSON string.
        with suppress(ValueError, RecursionError):
            names = ("text", "id", "created_at", "author.username", "lang")
            values = [loads(str(cell(row, name)) or '""') for name in names]
            return Found(row, *values)._replace(x_id=values[1], is_private=is_private)
    text = text.replace("\\n", "\n") if isinstance(text, str) else None
    return Found(row, text, x_id=id, is_private=is_private)
