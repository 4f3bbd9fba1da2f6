"""Rough English for the common words of other languages, so that an English table serves them.

benchmarks/fit_glosses.py writes the files: a word, a tab, and English words between spaces.
"""

from functools import lru_cache

from spacy_msa.io.storage import resource
from spacy_msa.lang.registry import load_language
from spacy_msa.reading.lexicon import Column
from spacy_msa.reading.term import Term


def gloss_of(term: Term) -> str:
    """English for the word, or else for the commonest word with its stem, or else ""."""
    by_word, by_stem = _glosses(term.language)
    return by_word.get(term.word) or by_stem.get(term.stem, "")


GLOSSES = Column.of_terms(gloss_of, object)


@lru_cache(256)
def _glosses(code: str) -> tuple[dict[str, str], dict[str, str]]:
    file = resource("glosses", f"{code}.tsv")
    if not file.is_file():
        return {}, {}
    by_word = dict(line.split("\t") for line in file.read_text("utf-8").splitlines())
    stem = load_language(code).stem
    return by_word, {stem(word): gloss for word, gloss in reversed(by_word.items())}
