"""What the shared reading says of each token: its kind, its stem, and whether it is negated."""

from bisect import bisect_left, bisect_right
from typing import TYPE_CHECKING

from spacy.tokens import Token

from .doc_text import reading_of, text_of

if TYPE_CHECKING:
    from spacy_msa.reading.term import Term


def terms_of(token: Token, settings: str) -> "list[tuple[Term, bool]]":
    """The terms that were read from its characters, each with whether it is negated."""
    known = text_of(token.doc)
    if known.terms is None or known.terms[0] != settings:
        reading = reading_of(token.doc, settings)
        known.terms = (
            settings,
            list(zip(reading.all_terms, reading.batch.negated.tolist(), strict=True)),
        )
    terms = known.terms[1]
    first = bisect_right(terms, token.idx, key=lambda pair: pair[0].end)
    own = terms[first : bisect_left(terms, token.idx + len(token), key=lambda pair: pair[0].start)]
    if len(own) > 1:  # "do" and "n't" each get one of the terms of "don't".
        whole = token.doc.char_span(own[0][0].start, own[-1][0].end, alignment_mode="expand")
        if whole is not None and len(whole) == len(own):
            return [own[token.i - whole.start]]
    return own


def kind_of(terms: "list[tuple[Term, bool]]") -> str:
    """Of several, a negation comes first, and then the kind that says most."""
    kinds = [term.kind for term, _ in terms]
    return (
        min(kinds, key=lambda kind: (kind.name != "NEGATION", kind)).name.lower() if kinds else ""
    )
