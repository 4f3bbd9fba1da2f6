"""What the judgement of novelty knows of a word: its English meaning, role and vector."""

from functools import cache
from typing import Any

import numpy as np

from spacy_msa.arrays.keys import Records
from spacy_msa.dedup.sides import spoken_signs
from spacy_msa.dedup.word_facts import code_of
from spacy_msa.lang.english.wordnet import load_wordnet
from spacy_msa.lang.equivalents import english_of
from spacy_msa.lang.registry import load_language
from spacy_msa.measures.opposites import opposites_of
from spacy_msa.reading import term as kinds
from spacy_msa.reading.analysis import analysis_of
from spacy_msa.reading.lexicon import Column, Lexicon, Places
from spacy_msa.reading.term import Term
from spacy_msa.reading.topics import ANY_NUMBER_ZIPF, topic_zipf
from spacy_msa.vectors.table import VectorTable

# A word's role. Those before GRAMMAR are what a post is about.
PLAIN, NAME, NUMBER, DATE, GRAMMAR, HEDGE, NEGATION, DENIAL = range(8)
IDLE = 8  # It says nothing in a label or a condolence: "photo", "praying".
EMPTY = 9  # It says nothing anywhere: "really".

# A word's flags. An auxiliary gives its tense to the next word, as "by" makes that an AGENT.
PAST, PRESENT, AGENT = 1, 2, 4
DENIED = 16  # It is the first that a negation reaches.
OPENS_CLAUSE = 32
IN_TAG = 64
AT_EDGE = 128  # It may be decoration.
IN_TEASER = 256  # It is among the first words of an article, which a feed adds to the headline.
TRUNCATED = 512
ADDRESS = 1024  # A mention, or a link without its scheme.
ASIDE = AT_EDGE | IN_TEASER | TRUNCATED

UNIT = 16
"""The weight of a middling word."""

RAREST_ZIPF = 2.5
OPPOSITES, SIGN_BITS = 6, 128

WORD = np.dtype(
    [
        ("stem", "i4"),
        ("meaning", "i4"),  # In English, if the word has a translation.
        ("signs", "u4", SIGN_BITS // 32),  # Those of its vector, from which cosines are estimated.
        ("post", "u4"),  # For the index: its post, and how far back its two keys were filed before.
        ("earlier", "u4", 2),
        ("flags", "u2"),
        ("weight", "u1"),
        ("role", "u1"),
    ]
)
_FACTS = np.dtype(
    [
        *((name, WORD[name]) for name in ("stem", "meaning", "weight", "role", "flags")),
        ("opposites", "i4", OPPOSITES),
        ("signs", WORD["signs"]),
    ],
    align=True,
)

_ROLES = dict.fromkeys(("LABEL", "REMARK", "SYMPATHY", "CHATTER"), IDLE) | {"EXCLAMATION": EMPTY}
_ROLES |= {"DATE": DATE, "DENIAL": DENIAL, "MODAL": HEDGE, "HEDGE": HEDGE}
_FLAGS = {"PAST": PAST, "NOT_PAST": PRESENT, "PASSIVE_BY": AGENT}
_NO_OPPOSITES = [0] * OPPOSITES


def _facts(lexicon: Lexicon, rows: Places) -> Records:
    facts = np.array([_of_term(lexicon.term(row)) for row in rows.tolist()], _FACTS)
    table = VectorTable.load()
    vectors = table.totals(table.vocabulary.column(lexicon, rows).ragged())
    folded = vectors.reshape(len(rows), -1, SIGN_BITS).sum(axis=1)
    facts["signs"] = np.packbits(folded > 0, axis=1).view(np.uint32)
    return facts


CLAIM_FACTS = Column(_facts, _FACTS)


def _of_term(term: Term) -> tuple[Any, ...]:
    term = spoken_signs().get(term.meaning, term) if term.kind is kinds.SYMBOL else term
    (roles, flags, near), zipf = _classes(term.language or "und"), topic_zipf(term)
    stem, meaning, role, english = term.stem, term.meaning, PLAIN, term
    if term.kind is kinds.NEGATION:
        stem, meaning, role = "not", "not", NEGATION
    elif term.kind is kinds.NUMBER or term.kind is kinds.SYMBOL:
        stem, role, zipf = meaning, NUMBER, ANY_NUMBER_ZIPF
    else:
        if term.language not in ("en", ""):
            english = analysis_of("en").term_of(english_of(term.word, term.language) or term.word)
            meaning = english.meaning
        if term.word in roles or term.kind is not kinds.CONTENT:
            role = roles.get(term.word, GRAMMAR)
        elif english.word in _classes("en")[0] and english is not term:
            role = _classes("en")[0][english.word]
        elif load_wordnet().is_name(term.word):
            role = NAME
    opposites = [code_of(near.get(each, each)) for each in sorted(opposites_of(english))]
    weight = UNIT * (kinds.COMMONEST_ZIPF - max(zipf, RAREST_ZIPF)) / 3.5
    codes = code_of(stem), code_of(near.get(meaning, meaning))
    return *codes, weight, role, flags.get(term.word, 0), (opposites + _NO_OPPOSITES)[:OPPOSITES], 0


@cache
def _classes(code: str) -> tuple[dict[str, int], dict[str, int], dict[str, str]]:
    """The words' roles and flags, and one name for the meanings that are nearly alike."""
    language, english = load_language(code), load_language("en")
    roles, flags = (
        {word: value for name, value in classes.items() for word in language.words(name)}
        for classes in (_ROLES, _FLAGS)
    )
    groups = [[*map(english.meaning, row.split("/"))] for row in sorted(english.words("NEAR"))]
    return roles, flags, {meaning: group[0] for group in groups for meaning in group}
