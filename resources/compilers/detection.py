"""The word counts that tell languages apart, from wordfreq. lang/word_scores.py reads them."""

import logging
from functools import cache
from pathlib import Path

import numpy as np
import wordfreq

from spacy_msa.arrays.keys import Records, hash_table, key_of, key_set
from spacy_msa.io.storage import resource
from spacy_msa.lang.candidates import candidates, scripts
from spacy_msa.lang.english.rules import rule_table
from spacy_msa.lang.language import without_accents
from spacy_msa.lang.tables import number_of
from spacy_msa.lang.word_scores import CANDIDATE, add_scores, entry

RAREST_ZIPF = 3.0
RAREST_ENGLISH_ZIPF = 2.2
SLANG_ZIPF = 4.4  # Posts use slang far more than the books and news in wordfreq do.
UNACCENTED = 0.8  # log10 of how much rarer a word is when typed without its accents.
SCREENED_ENGLISH, SCREENED_OTHERS = 6000, 150  # The commonest words of each.


def compile_into(folder: Path) -> None:
    logging.getLogger("wordfreq").setLevel(logging.ERROR)  # It warns that "no" means its "nb".
    tables = [_zipfs(candidate.code) for candidate in candidates()]
    key = cache(key_of)
    scores = key_set(
        entry(key(word), place, round(10 * zipf))
        for place, table in enumerate(tables)
        for word, zipf in table.items()
    )
    languages = np.array(
        [
            (sum(1 << scripts()[name] for name in names - {"LATIN"}), number_of(code), handicap)
            for code, names, handicap in candidates()
        ],
        CANDIDATE,
    )
    np.save(folder / "scores.npy", scores)
    np.save(folder / "candidates.npy", languages)
    np.save(folder / "screen.npy", _screen(tables, scores, languages))


def _zipfs(code: str) -> dict[str, float]:
    """The commonest word first. Only languages that share a script need any words."""
    names = next(each.scripts for each in candidates() if each.code == code)
    if code == "und" or names.isdisjoint({"LATIN", "CYRILLIC", "ARABIC"}):
        return {}
    if code == "hi":
        return romanised_hindi()
    size, rarest = ("large", RAREST_ENGLISH_ZIPF) if code == "en" else ("small", RAREST_ZIPF)
    bands = wordfreq.get_frequency_list(code, size)[: round(100 * (9 - rarest))]
    table = {word: 9 - band / 100 for band, words in enumerate(bands) for word in words}
    if code == "en":
        slang = (word.lower() for step in ("slang", "contractions") for word in rule_table(step))
        return table | {word: max(table.get(word, 0), SLANG_ZIPF) for word in slang}
    for word, zipf in list(table.items()):
        if zipf - UNACCENTED >= RAREST_ZIPF:
            bare = without_accents(word)
            table[bare] = max(table.get(bare, 0), zipf - UNACCENTED)
    return table


def romanised_hindi() -> dict[str, float]:
    lines = resource("romanised_hindi.tsv").read_text("utf-8").splitlines()
    table: dict[str, float] = {}
    for zipf, words in (line.split("\t") for line in lines if not line.startswith("#")):
        table = dict.fromkeys(words.split(), float(zipf)) | table
    return dict(sorted(table.items(), key=lambda entry: -entry[1]))


def _screen(tables: list[dict[str, float]], scores: Records, languages: Records) -> Records:
    """English's lead over its strongest rival, for the commonest tokens."""
    hindi = [candidate.code for candidate in candidates()].index("hi")
    words = {*list(tables[0])[:SCREENED_ENGLISH], *tables[hindi]}
    for candidate, table in zip(candidates(), tables, strict=True):
        words.update(list(table)[:SCREENED_OTHERS] if "LATIN" in candidate.scripts else ())
    leads = {}
    for word in sorted(word for word in words if word.replace("'", "").isalpha()):
        for token in (word, word.capitalize(), word.upper()):
            totals = np.zeros(len(languages), int)
            facts = key_of(word), len(word), token.islower(), token.isascii()
            add_scores(*facts, scores, languages, totals)
            english, *rivals = totals.tolist()
            if word not in tables[hindi]:  # A post with no Hindi word is not Hindi.
                del rivals[hindi - 1]
            leads[token] = english - max(rivals)
    # The rival that one word suits seldom suits the next, so a small loss is no loss.
    kept = [(key_of(token), lead) for token, lead in leads.items() if not -10 <= lead <= 0]
    return hash_table(np.array(kept, [("key", "i8"), ("lead", "i8")]))
