"""The word counts that the build step compiled for each language with a table."""

from functools import cache

from spacy_msa.lang.tables import table


@cache
def read_frequencies(code: str) -> dict[str, float]:
    """Each word's Zipf value, the commonest word first."""
    words = table(f"frequencies/{code}.words").tobytes().decode().split("\n")
    values = [hundredths / 100 for hundredths in range(900)]  # Words share these objects.
    zipfs = map(values.__getitem__, table(f"frequencies/{code}.zipfs").data)
    return dict(zip(words, zipfs, strict=True))
