"""What the rules make of rare and ambiguous tokens. They run once for each, in plain Python."""

from array import array
from functools import lru_cache, partial
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.keys import Index, Records, key_of, key_set
from spacy_msa.arrays.ragged import Ragged, with_room
from spacy_msa.lang import characters
from spacy_msa.lang.english.rules import condition
from spacy_msa.lang.tables import code_of, table
from spacy_msa.normalization.piece_maker import Option, PieceMaker
from spacy_msa.normalization.pieces import HASHTAG, MENTION, NUMBER, URL, WORD, Kind, Piece
from spacy_msa.normalization.rare_tokens import cut_token
from spacy_msa.normalization.settings import Settings
from spacy_msa.reading import records
from spacy_msa.reading.analysis import analysis_of
from spacy_msa.reading.lexicon import Lexicon
from spacy_msa.reading.lookup import find_forms
from spacy_msa.reading.term import FILLER, Term

KINDS = tuple(Kind)

_MOST_LANGUAGES = 64
_FORM_BYTES, _SCAN_BYTES, _OPTION_BYTES = 50, 250, 450  # About what each takes to remember.


class Rules:
    """One normaliser's rules, with all that they have made for one Lexicon.

    `forms` has each FORM that was met. `options` has an OPTION for each of `pieces`, and `terms`
    has the options' terms.
    """

    def __init__(self, settings: Settings, lexicon: Lexicon) -> None:
        self.settings, self.lexicon = settings, lexicon
        self.maker = lru_cache(_MOST_LANGUAGES)(partial(PieceMaker, settings))
        self.options, self.terms = np.zeros(64, records.OPTION), np.zeros(64, records.TERM)
        self.forms = Index(records.FORM)
        self.pieces = [Piece(WORD, "", "", ())]
        self._term_count = 0
        self._scans: dict[str, tuple[bytes, str]] = {}

        self._own = {*settings.protect, *dict(settings.replacements)}
        spellings = {word.removesuffix("'s") for word in self._own} | self._own
        self.own = key_set(key_of(mark + word) for word in spellings for mark in ("", "#"))
        self.characters = _with_rare("".join(word.lstrip("#@") for word in self._own))
        actions = {HASHTAG: "split", MENTION: "drop", URL: "drop"}
        chosen = {HASHTAG: settings.hashtags, MENTION: settings.mentions, URL: settings.links}
        usual = [WORD, NUMBER, *(kind for kind in actions if chosen[kind] == actions[kind])]
        self.usual_kinds = sum(1 << kind for kind in usual)

    def scans(self, tokens: list[str]) -> tuple[NDArray[np.int32], str]:
        """The rare tokens' pieces and repaired texts, as `splice` takes them."""
        known = self._scans.get
        pieces, texts = zip(*[known(token) or self._scan(token) for token in tokens], strict=True)
        return np.frombuffer(b"".join(pieces), np.int32), "\n".join(texts)

    def find_forms(self, tokens: Ragged, text: str, languages: NDArray) -> None:
        """Give each token that is not plain its form, and each new form its options."""
        forms, values = self.forms, tokens.values
        forms.reserve(len(values))
        known = self.lexicon.words, self.usual_kinds, self.own, forms.records, forms.slots
        count = find_forms(values, tokens.starts, languages, *known, forms.count)
        if count > forms.count:
            new, forms.count = forms.records[forms.count : count], count
            pairs = zip(values.take(new["place"]).tolist(), new["language"].tolist(), strict=True)
            spans = [self._options(token, text, code_of(number)) for token, number in pairs]
            new["first"], new["last"] = zip(*spans, strict=True)
            self.lexicon.size += _FORM_BYTES * len(new)

    def _scan(self, token: str) -> tuple[bytes, str]:
        text, cuts = cut_token(token, self.settings, self._own)
        pieces = array("i", chain((len(cuts), len(text)), *cuts)).tobytes()
        self._scans[token] = pieces, text
        self.lexicon.size += _SCAN_BYTES + len(pieces) + 4 * len(token)
        return pieces, text

    def _options(self, token: tuple[Any, ...], text: str, code: str) -> tuple[int, int]:
        """The first and the last of a new form's options."""
        _, _, _, _, first, last, row, _, _, flags, kind, repair = token
        written, joined = text[first:last], flags & records.JOINED != 0
        maker, analysis = self.maker(code), analysis_of(code)
        if is_simple := bool(row and flags & records.SIMPLE):
            self.lexicon.describe(row, analysis)
        options, start = maker.options(KINDS[kind], written, joined), len(self.pieces)
        is_simple = is_simple and analysis.is_ordinary(written)
        if is_simple and not repair and len(options) == 1 and maker.is_kept(options[0].piece):
            return 0, 0
        self.options = with_room(self.options, start + len(options))
        terms: list[tuple[int, ...]]
        for at, option in enumerate(options, start):
            if is_simple and maker.is_kept(option.piece):
                cases = flags & (records.CAPITALISED | records.SHOUTED)
                terms = [(row, 0, 0, 0, int(self.lexicon.words[row]["kind"]), cases)]
            else:
                terms = [self._term(term, option) for term in analysis.terms_of(option.piece)]
            self.options[at] = self._record(option, terms)
            self.pieces.append(option.piece)
        self.lexicon.size += len(options) * (_OPTION_BYTES + 8 * len(written))
        return start, len(self.pieces) - 1

    def _term(self, term: Term, option: Option) -> tuple[int, ...]:
        flags = term.is_capitalised * records.CAPITALISED + term.is_shouted * records.SHOUTED
        flags += records.CORRECTED if option.rule.step == "spelling" else 0
        return self.lexicon.row_of(term), 0, 0, 0, int(term.kind), flags

    def _record(self, option: Option, terms: list[tuple[int, ...]]) -> tuple[Any, ...]:
        (piece, test, rule), start = option, self._term_count
        self._term_count = end = start + len(terms)
        self.terms = with_room(self.terms, end)
        for at, term in enumerate(terms, start):
            self.terms[at] = term
        said = [term[0] for term in terms if term[4] <= FILLER] or [
            records.BREAK * bool(piece.text)
        ]
        (before, before_shapes), (after, after_shapes) = map(condition, (rule.before, rule.after))
        return (
            *(before, after, start, end, said[0], said[-1], before_shapes, after_shapes),
            *(int(piece.kind), int(test), rule.guarded, rule.needs_pair, rule.step == "spelling"),
        )


def _with_rare(text: str) -> Records:
    """The table of characters, in which the marks of the user's words call for the scanner."""
    usual = table("characters/characters")
    codes = [code for code in map(ord, set(text)) if code < characters.COVERED]
    marks = [
        code for code in codes if characters.MARK <= usual[code]["kind"] <= characters.MODIFIER
    ]
    if not marks:
        return usual
    changed = usual.copy()
    changed["kind"][marks] = characters.RARE
    changed.flags.writeable = False  # Numba would compile anew for an array that can change.
    return changed
