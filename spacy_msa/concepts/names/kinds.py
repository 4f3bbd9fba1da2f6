"""Whether an encyclopedia's article is about a name, and of what kind."""

import re
from functools import cache

from spacy_msa.concepts.names.records import EVENT, KINDS, NAME, PERSON, PLACE, TOPIC
from spacy_msa.io.storage import resource

_BRACKET = re.compile(r"\s*\([^()]*\)")
_LIFE = re.compile(
    r"[^()]{0,60}\((?:[^()]*\b(?:born|née|died)\b|[^()]*\d{4}\)? ?[–-] ?\w+ \w+,? \d{4})"
)
_VERB = re.compile(
    r" (?:is|was|are|were) (?:(?:one|any) of |(?:the|a) name of |a (?:type|kind) of )?"
)
_PHRASE_END = re.compile(
    r"[.;:](?: |$)|\n| (?:of|in|on|at|by|for|from|to|with|that|which|who|whose|where|about|near"
    r"|between|as|starring|featuring|owned|based|located|known"
    r"|[a-z]{3,}ed (?=in|by|on|at|for|as))\b"
)
_TEAM = re.compile(r"\b(?:team|club|franchise)\b")
_NAMING_BRACKET = re.compile(r"\b(?:film|series|band|song|album|novel|company|video game)\)$")
_WORD = re.compile(r"[^\W\d_]+")


def base_of(title: str) -> str:
    """A title without its bracket."""
    return (title.endswith(")") and title.rpartition(" (")[0]) or title


def is_about_team(opening: str) -> bool:
    return bool(_TEAM.search(opening))


def kind_of_phrase(phrase: str) -> int | None:
    """The kind of a description such as "American rock band from Seattle", by its head noun."""
    head = _PHRASE_END.split(phrase, maxsplit=1)[0].lower()
    kinds = [kind for word in _WORD.findall(head) if (kind := _head_nouns().get(word))]
    return kinds[-1] if kinds else None


def likely_kind(title: str, text: str) -> int | None:
    """The kind that an article would have if it were about a name."""
    base, opening = base_of(title), text[:600]
    if kind := kind_of_phrase(title[len(base) :]):
        return kind
    plain = _BRACKET.sub("", _BRACKET.sub("", opening))
    verb = _VERB.search(plain, 0, 250)
    if kind := verb and kind_of_phrase(plain[verb.end() :]):
        return kind
    if _LIFE.match(opening):
        return PERSON
    if (
        not base[-1:].isdigit()
        and (kind := kind_of_phrase(base.partition(",")[0])) != PERSON
        and kind
    ):
        return kind
    return PLACE if ", " in base and " of " not in base and not base.endswith(".") else None


def kind_of(title: str, text: str, kind: int | None, is_capitalised: bool) -> int:
    """TOPIC, unless the title is a name. `is_capitalised` says how other texts write it.

    Titles are in sentence case, so one of several words shows by itself whether it is a name.
    """
    base = base_of(title)
    first, *rest = base.split() or [title]
    if _NAMING_BRACKET.search(title):
        is_name = True
    elif rest:
        has_capital = any(word[0].isupper() for word in rest) or f"he {base}" in text
        is_dated = kind == EVENT and (first[0].isdigit() or has_capital)
        is_name = not rest[-1].islower() or is_dated
    elif not base[1:].islower():
        is_name = not base.isdigit()
    else:
        capitals = len(re.findall(rf"[a-z,] \"?{re.escape(base)}\b", text))
        lower = len(re.findall(rf"\b{re.escape(base.lower())}s?\b", text))
        is_defined = text.startswith((f"A {base.lower()}", f"An {base.lower()}"))
        if kind and not is_defined and (text or base != title):
            is_name = lower <= 2 * capitals + is_capitalised
        else:
            is_name = capitals > lower or (is_capitalised and not lower)
    return (kind or NAME) if is_name else TOPIC


@cache
def _head_nouns() -> dict[str, int]:
    lines = resource("name_kinds.tsv").read_text("utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return {word: KINDS.index(kind) for kind, words in rows for word in words.split()}
