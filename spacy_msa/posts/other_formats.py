"""Name a format that we do not read, so that its lines are never taken for posts."""

import re

from spacy_msa.errors import InputError
from spacy_msa.io.sources import Source

# Each one's endings, and how it starts. A bare tag is no sign: corpora write <user> and <url>.
_KINDS = {
    "HTML": (
        ".html .htm",
        r"""(?i:<(!doctype html|!--|(html|head|body|table|div|p)>|\w+ [\w:-]+=["']))""",
    ),
    "RTF": ("", r"\{\\rtf"),
    "PDF": ("", r"%PDF-\d"),
    "subtitles": (".srt", r"WEBVTT\b"),
    "YAML": (".yaml .yml", r"%YAML"),
    "SQL": (".sql", r"CREATE TABLE |INSERT INTO |-- (MySQL|PostgreSQL)"),
    "mail": (".mbox .eml", r"MIME-Version: |Return-Path: "),
    "a web archive": ("", r"WARC/1"),
    "printed Python objects": ("", r"\[?\{u?'\w+': "),
    "binary data": (".pkl .pickle .rds .rdata", r".PNG\r|[^\0]*\0+[^\0\r\n]"),
}


def refuse_other_formats(source: Source) -> None:
    for kind, (endings, start) in _KINDS.items():
        if source.ending in endings.split() or re.match(start, source.first_line.lstrip()):
            raise not_read(source, kind)


def not_read(source: Source, kind: str) -> InputError:
    return InputError(
        f"{source.name} holds {kind}, which cannot be read as posts. Export them as JSON or CSV "
        "or, if each line is a post, pass --format text."
    )
