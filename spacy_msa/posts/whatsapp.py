"""WhatsApp's export of a chat, in which a message opens with its time and may run over lines."""

import re
from collections.abc import Iterator

from spacy_msa.io.sources import Source

_TIME = (
    r"(\d{1,4}[./-]\d\d?[./-]\d{1,4}),? (\d\d?[:.]\d\d(?:[:.]\d\d)?)(?:\s?([AaPp])\.?\s?[Mm]\.?)?"
)
# Android writes "TIME - Ann: Hi", and iOS "[TIME] Ann: Hi".
_OPENING = re.compile(rf"\u200e?\[?{_TIME}(?:\]| -) (.*)", re.S)
_SENDER = re.compile(r"~?\s?([^:\n]{1,100}):(?:\s|$)(.*)", re.S)
# iOS starts the app's own words with U+200E, in any language.
_NOTICE = re.compile(
    r"(?:\A\u200e.*|\u200e(?:<[^<>\n]*>|\w+ omitted)|\A<\w[\w ]* \w+>|<This message was edited>"
    r"|\A\S+ \(file attached\)|\A(?:This message was deleted|You deleted this message|null))$",
    re.M,
)


def is_chat(source: Source) -> bool:
    return bool(_OPENING.match(source.first_line))


def read_chat(source: Source) -> Iterator[tuple[int, dict[str, str]]]:
    """An entry without a sender, such as "Ann added Bo", is passed over."""
    for number, entry in _entries(source):
        if not (opening := _OPENING.match(entry)):
            source.reject(number, "A message of WhatsApp must start with its date and time.")
        elif sent := _SENDER.match(opening[4]):
            day, clock, half = opening[1], opening[2].replace(".", ":"), opening[3]
            time = f"{day} {clock} {half.upper()}M" if half else f"{day} {clock}"
            author, text = sent[1].strip("\u202a\u202c"), _NOTICE.sub("", sent[2]).strip()
            yield number, {"time": time, "author": author, "text": text}


def _entries(source: Source) -> Iterator[tuple[int, str]]:
    start, lines = 1, list[str]()
    for number, line in source.raw_lines():
        if _OPENING.match(line):
            if any(lines):
                yield start, "\n".join(lines)
            start, lines = number, []
        lines.append(line.rstrip("\r\n"))
    if any(lines):
        yield start, "\n".join(lines)
