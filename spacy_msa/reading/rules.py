"""What the rules make of rare and ambiguous tokens. They run once for each, in plain Python."""

from array import array
from functools import lru_cache, partial
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.keys import Records, key_of, key_set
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
from spacy_msa.reading.term import FILLER, Term

KINDS = tuple(Kind)

_MOST_LANGUAGES = 64
_KEY_BYTES, _SCAN_BYTES, _OPTION_BYTES = 120, 250, 450  # About what each takes to remember.


class Rules:
    """One normaliser's rules, with all that they have made for one Lexicon.

    `options` has an OPTION for each of `pieces`, and `terms` has the options' terms.
    """

    def __init__(self, settings: Settings, lexicon: Lexicon) -> None:
        self.settings, self.lexicon = settings, lexicon
        self.maker = lru_cache(_MOST_LANGUAGES)(partial(PieceMaker, settings))
        self.options, self.terms = np.zeros(64, records.OPTION), np.zeros(64, records.TERM)
        self.pieces = [Piece(WORD, "", "", ())]
        self._term_count = 0
        self._scans: dict[str, tuple[bytes, str]] = {}
        self._first_options: dict[int, int] = {}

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

    def give_options(
        self, tokens: Ragged, ambiguous: NDArray, text: str, languages: NDArray
    ) -> None:
        """Give each ambiguous token its first option, or none if no rule applies after all."""
        places, keys, known = ambiguous[0], ambiguous[1].tolist(), self._first_options
        firsts = list(map(known.get, keys))
        if None in firsts:
            new = {keys[at]: at for at, first in enumerate(firsts) if first is None}
            at = places.take(list(new.values()))
            codes = map(
                code_of, languages.take(tokens.starts.searchsorted(at, "right") - 1).tolist()
            )
            for key, token, code in zip(new, tokens.values.take(at).tolist(), codes, strict=True):
                known[key] = self._first_option(token, text, code)
            self.lexicon.size += _KEY_BYTES * len(new)
            firsts = list(map(known.get, keys))
        tokens.values["option"][places] = firsts

    def _scan(self, token: str) -> tuple[bytes, str]:
        text, cuts = cut_token(token, self.settings, self._own)
        pieces = array("i", chain((len(cuts), len(text)), *cuts)).tobytes()
        self._scans[token] = pieces, text
        self.lexicon.size += _SCAN_BYTES + len(pieces) + 4 * len(token)
        return pieces, text

    def _first_option(self, token: tuple[Any, ...], text: str, code: str) -> int:
        _, _, _, _, first, last, row, _, flags, kind, repair = token
        written, joined = text[first:last], flags & records.JOINED != 0
        maker, analysis = self.maker(code), analysis_of(code)
        if row and flags & records.SIMPLE and not repair:
            self.lexicon.describe(row, analysis)
            if analysis.is_ordinary(written) and maker.is_plain(written, joined):
                return 0
        options = maker.options(KINDS[kind], written, joined)
        start, end = len(self.pieces), len(self.pieces) + len(options)
        self.options = with_room(self.options, end)
        for at, option in enumerate(options, start):
            self.options[at] = self._record(option, analysis.terms_of(option.piece), start, end - 1)
        self.pieces += [option.piece for option in options]
        self.lexicon.size += len(options) * (_OPTION_BYTES + 8 * len(written))
        return start

    def _record(self, option: Option, terms: list[Term], first: int, last: int) -> tuple[Any, ...]:
        piece, test, rule = option
        is_correction, start, said = rule.step == "spelling", self._term_count, []
        self.terms = with_room(self.terms, start + len(terms))
        for at, term in enumerate(terms, start):
            row = self.lexicon.row_of(term)
            flags = term.is_capitalised * records.CAPITALISED + term.is_shouted * records.SHOUTED
            self.terms[at] = row, 0, 0, 0, term.kind, flags + is_correction * records.CORRECTED
            said += [row] * (term.kind <= FILLER)
        self._term_count += len(terms)
        said = said or [records.BREAK if piece.text else 0]
        (before, before_shapes), (after, after_shapes) = (
            condition(rule.before),
            condition(rule.after),
        )
        return (
            *(before, after, start, self._term_count, said[0], said[-1], first, last),
            *(before_shapes, after_shapes, piece.kind, test),
            *(rule.guarded, rule.needs_pair, is_correction),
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
