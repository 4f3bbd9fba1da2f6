"""One post's records as objects, for the rules and reasons that are plain Python."""

from spacy_msa.arrays.keys import Records
from spacy_msa.normalization.piece_maker import STEPS
from spacy_msa.normalization.pieces import HASHTAG, MENTION, NUMBER, PUNCTUATION, Piece
from spacy_msa.normalization.repair import REPAIRS
from spacy_msa.reading.lexicon import Lexicon
from spacy_msa.reading.records import CAPITALISED, FIRST, IN_TAG, SHOUTED
from spacy_msa.reading.rules import KINDS, Rules
from spacy_msa.reading.term import Term

_ATTACHED = frozenset({":", "'s", "’s"})


def terms_of(terms: Records, text: str, lexicon: Lexicon) -> list[Term]:
    found, word_of, spellings = [], lexicon.term, lexicon.spellings
    for row, tag, start, end, _, flags in terms.tolist():
        word = word_of(row)
        found.append(
            Term(
                word.kind,
                text[start:end] if flags & FIRST else "",
                word.word,
                word.stem,
                word.meaning,
                word.zipf,
                word.language,
                flags & CAPITALISED != 0,
                flags & SHOUTED != 0,
                spellings[tag],
                start,
                end,
            )
        )
    return found


def pieces_of(tokens: Records, text: str, language: str, rules: Rules) -> list[Piece]:
    maker, made = rules.maker(language), rules.pieces
    pieces: list[Piece] = []
    tags: dict[int, list[str]] = {}
    for _, _, start, end, _, _, _, _, option, flags, kind, repair in tokens.tolist():
        if flags & IN_TAG:
            word = made[option].text or made[option].original or text[start:end]
            tags.setdefault(len(pieces) - 1, []).append(word)
        elif not option:
            if kind <= NUMBER:
                pieces.append(maker.kept(KINDS[kind], text[start:end]))
                continue
            if kind == MENTION and text[max(0, start - 2) : start].lstrip() == ".":
                pieces[-1] = Piece(PUNCTUATION, ".", "", (), "mentions")  # It made a reply public.
            pieces.append(Piece(KINDS[kind], text[start:end], "", (), STEPS[KINDS[kind]]))
        else:
            piece = made[option]
            if piece.original in _ATTACHED and pieces and len(pieces) - 1 not in tags:
                piece = _after(pieces[-1], piece)
            if repair:
                step = piece.step or REPAIRS[repair]
                piece = Piece(piece.kind, text[start:end], piece.text, piece.words, step)
            pieces.append(piece)
    for at, words in tags.items():
        pieces[at] = maker.changed(HASHTAG, pieces[at].original, " ".join(words), "hashtags")
    return pieces


def _after(owner: Piece, mark: Piece) -> Piece:
    """The ":" of "RT @ann:" and the "'s" of "@ann's" go if their owner goes."""
    is_dropped = not owner.text and owner.kind in STEPS
    return Piece(PUNCTUATION, mark.original, "", (), owner.step) if is_dropped else mark
