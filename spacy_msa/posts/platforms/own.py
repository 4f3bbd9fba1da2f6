"""Our own output, where a row states what its record alone would not say. It is asked first."""

from spacy_msa.posts.found import Found, Record, cell

COLUMNS = ("msa_time", "msa_author", "msa_language", "msa_link")
SHAPES = TABLES = [{"id", "text", *COLUMNS}]


def read(row: Record) -> Found:
    """A job that needed no times leaves the time to the usual columns."""
    time, author, language, link = (cell(row, name) for name in COLUMNS)
    return Found(row, cell(row, "text"), cell(row, "id"), time or None, author, language, link)
