"""One spelling for each number, whether it is written in digits, in words or in both."""

import re
import unicodedata
from dataclasses import replace
from decimal import Decimal

from spacy_msa.arrays.kernels import helper
from spacy_msa.arrays.keys import Records, key_of
from spacy_msa.lang.english.rules import NUMERAL
from spacy_msa.lang.language import Language
from spacy_msa.lang.registry import load_language
from spacy_msa.reading.term import CONTENT, FUNCTION, MARK, NUMBER, SYMBOL, Term

LONGEST_NUMBER = 24  # Terms.

_AMOUNT = re.compile(r"(\d+(?:[.,:/]\d+)*)(.*)", re.DOTALL).fullmatch
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?").fullmatch
_DECIMAL = re.compile(r"\d{1,15}(?:\.\d{1,9})?").fullmatch
_SWAPPED_MARKS = str.maketrans(".,", ",.")
_POWERS = frozenset(str(10**exponent) for exponent in (2, 3, 6, 9, 12))
_SIGNS = {"-": "-", "−": "-", "–": "-", "+": "+"}
_LEADING_KEYS = tuple(map(key_of, (".", *_SIGNS)))
_MAY_LEAD = re.compile(r"(?<![^\s(:=~$£€])").match
_LONGEST_SCALE = 4  # Characters, with a space.


def split_amount(written: str, language: Language) -> tuple[str, str]:
    """The number that a word starts with, and its unit: "1,000km" is 1000 and "km".

    "2nd" is 2th, "5k" is 5000, and "3:00pm" is 3 and "pm".
    """
    match = _AMOUNT(written)
    if match is None:
        return written, ""
    amount, unit = match.groups()
    if not amount.isascii():
        amount = "".join(str(unicodedata.decimal(digit, digit)) for digit in amount)
    if language.words("DECIMAL_MARK"):
        swapped = amount.translate(_SWAPPED_MARKS)
        amount = swapped if _GROUPED(swapped) or _DECIMAL(swapped) else amount
    if _GROUPED(amount):
        amount = amount.replace(",", "")
    if unit in language.words("ORDINAL_ENDING"):
        return f"{amount}th", ""
    if unit == "k" and _DECIMAL(amount):
        return _digits(Decimal(amount) * 1000), ""
    return amount.removesuffix(":00") if amount.count(":") == 1 else amount, unit


@helper
def may_join(post: Records, at: int, words: Records) -> bool:
    """Whether the term at `at` is a number that `joined_number` should look at."""
    if int(post[at]["kind"]) != NUMBER:
        return False
    if at and post[at - 1]["end"] == post[at]["start"]:
        is_apart = at == 1 or post[at - 2]["end"] < post[at - 1]["start"]
        opens = is_apart or post[at - 2]["kind"] >= SYMBOL
        if opens and words[post[at - 1]["row"]]["word"] in _LEADING_KEYS:
            return True
        is_short = at + 1 < len(post) and post[at + 1]["end"] - post[at]["end"] <= _LONGEST_SCALE
        if post[at - 1]["kind"] == SYMBOL and is_short and post[at + 1]["kind"] == CONTENT:
            return True
    for place in range(at + 1, min(at + 3, len(post))):
        if post[place]["kind"] not in (MARK.value, FUNCTION.value):
            return (
                post[place]["kind"] == NUMBER and not words[post[place]["row"]]["shapes"] & NUMERAL
            )
    return False


def joined_number(terms: list[Term], at: int, text: str) -> tuple[int, int, Term] | None:
    """One term for "twenty five", "2.5 million", "-3" or the "3m" of "£3m", and those it replaces.

    "20 5" stays two numbers. The term's `word` says the number as the post does.
    """
    first, language = terms[at], load_language(terms[at].language)
    before = terms[at - 1] if at and terms[at - 1].end == first.start else None
    if before and len(before.word) == 1 and unicodedata.category(before.word) == "Sc":
        terms = [*terms[: at + 1], *_spelt_out(terms[at + 1 : at + 2], language), *terms[at + 2 :]]
    start, lead = at, ""
    if before and first.word[0].isdecimal() and _MAY_LEAD(text, before.start):
        if before.word == "." and first.word.isdecimal():
            terms = [*terms[:at], replace(first, stem=f"0.{first.stem}"), *terms[at + 1 :]]
            start, lead = at - 1, "0."
        elif before.word in _SIGNS:
            start, lead = at - 1, _SIGNS[before.word]
    end, value = _read_number(terms, at, language)
    if end - start < 2:
        return None
    value = value if lead == "0." else lead + value
    said = lead + " ".join([term.word for term in terms[at:end] if term.kind is not MARK])
    return start, end, replace(first, word=said, stem=value, meaning=value)


def _spelt_out(following: list[Term], language: Language) -> list[Term]:
    """After an amount of money, "m" is a million."""
    scales = dict(entry.split("=") for entry in language.words("MONEY_SCALE"))
    if not (following and (word := scales.get(following[0].word))):
        return following
    return [replace(following[0], kind=NUMBER, word=word, stem=language.numbers[word])]


def _read_number(terms: list[Term], at: int, language: Language) -> tuple[int, str]:
    """Where the number that starts at `at` ends, and its digits."""
    first, end = terms[at], at + 1
    following = _next_word(terms, end, language)
    if following is None or not _DECIMAL(first.stem):
        return end, first.stem
    total, group = Decimal(0), Decimal(first.stem)  # "Two thousand | three hundred five".
    is_spelt = first.word.isalpha()
    while following is not None:
        term = terms[following]
        value = int(term.stem)
        if term.stem in _POWERS and following == end and 0 < group < value:
            total, group = (
                (total, group * value) if value == 100 else (total + group * value, Decimal(0))
            )
        elif is_spelt and total + group and (total + group) % 10 ** len(term.stem) == 0:
            group += value
        else:
            break
        end = following + 1
        following = _next_word(terms, end, language)
    return end, _digits(total + group)


def _next_word(terms: list[Term], at: int, language: Language) -> int | None:
    """The place of a spelt number at `at`, or just after the hyphen or "and" there."""
    for place, term in enumerate(terms[at : at + 2], at):
        if term.kind is NUMBER:
            is_spelt = term.word.isalpha() and term.stem.isdecimal()
            return place if is_spelt and term.hashtag == terms[at - 1].hashtag else None
        is_hyphen = term.kind is MARK and term.word == "-"
        if not (is_hyphen or term.word in language.words("NUMBER_GLUE")):
            break
    return None


def _digits(value: Decimal) -> str:
    return f"{value.normalize():f}"
