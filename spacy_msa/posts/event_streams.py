"""Server-sent events whose data is JSON, as Mastodon streams its statuses over HTTP."""

import re
from collections.abc import Iterator
from typing import Any

from spacy_msa.io.json_codec import loads
from spacy_msa.io.json_documents import problem_of
from spacy_msa.io.sources import Source

_SURE = re.compile(r':thump\s*$|data: ?(\{"|\d+\s*$)')
_POSSIBLE = re.compile(r"(:\)|:\s?ok|event: ?[\w.]+)\s*$")


def is_event_stream(source: Source) -> bool:
    """Mastodon opens with the comment ":)", which could be a post, so read on until it is sure."""
    line = source.first_line
    for _ in range(2):
        if _POSSIBLE.match(line):
            line = source.look_ahead()
    return bool(_SURE.match(line))


def read_events(source: Source) -> Iterator[tuple[int, Any]]:
    """New posts. Deletions, edits and notifications are passed over."""
    event = ""
    for number, line in source.lines():
        field, _, value = line.partition(":")
        if field == "event":
            event = value.strip()
        elif field == "data":
            is_post, event = event in ("", "update", "message"), ""
            try:
                if is_post:
                    yield number, loads(value)
            except (ValueError, RecursionError) as error:
                source.reject(number, problem_of(error))
        elif field not in ("", "id", "retry"):
            source.reject(number, "This is no line of an event stream. Mend or remove it.")
