"""One post's records as objects, for the rules and reasons that are plain Python."""

from collections.abc import Iterable, Iterator
from itertools import islice

from spacy_msa.arrays.keys import Records
from spacy_msa.normalization.piece_maker import STEPS
from spacy_msa.normalization.pieces import (
    HASHTAG,
    MENTION,
    NUMBER,
    PUNCTUATION,
    URL,
    WORD,
    Piece,
    PlacedPieces,
)
from spacy_msa.normalization.repair import REPAIRS
from spacy_msa.reading.lexicon import Lexicon
from spacy_msa.reading.records import CAPITALISED, FIRST, IN_TAG, SHOUTED
from spacy_msa.reading.rules import KINDS, Rules
from spacy_msa.reading.term import Term

_ATTACHED = frozenset({":", "'s", "’s"})
_FIELDS = "start", "end", "option", "flags", "kind", "repair"
# What stands for a token that has no option.
_USUAL = {int(kind): Piece(kind, "", "x", ("x",)) for kind in (WORD, NUMBER, HASHTAG)}
_USUAL |= {int(kind): Piece(kind, "", "", (), STEPS[kind]) for kind in (MENTION, URL)}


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
    """Each with its own `original`."""
    (placed,) = placed_pieces(tokens, [(text, language, len(tokens))], rules)
    pieces, kept = [], rules.maker(language).kept
    for piece, start, end in zip(*placed[1:], strict=True):
        if (written := text[start:end]) == piece.original:
            pieces.append(piece)
        elif piece.step:
            pieces.append(Piece(piece.kind, written, piece.text, piece.words, piece.step))
        else:
            pieces.append(kept(piece.kind, written))
    return pieces


def placed_pieces(
    tokens: Records, posts: Iterable[tuple[str, str, int]], rules: Rules
) -> Iterator[PlacedPieces]:
    """`posts` has each one's text, language and number of tokens."""
    rows = zip(*[tokens[name].tolist() for name in _FIELDS], strict=True)
    made, is_lowered = rules.pieces, rules.settings.lowercase
    for text, language, count in posts:
        _, pieces, starts, ends = placed = PlacedPieces(text, [], [], [])
        tags: dict[int, list[str]] = {}
        for start, end, option, flags, kind, repair in islice(rows, count):
            if flags & IN_TAG:
                word = made[option].text or made[option].original or text[start:end]
                tags.setdefault(len(pieces) - 1, []).append(word)
                continue
            if option:
                piece = made[option]
                if piece.original in _ATTACHED and pieces:
                    piece = _after(pieces[-1], piece)
                if repair and not piece.step:
                    piece = Piece(piece.kind, "", piece.text, piece.words, REPAIRS[repair])
            elif is_lowered and kind <= NUMBER:
                piece = rules.maker(language).kept(KINDS[kind], text[start:end])
            else:
                piece = _USUAL[kind]
                if kind == MENTION and text[max(0, start - 2) : start].lstrip() == ".":
                    pieces[-1] = Piece(PUNCTUATION, ".", "", (), "mentions")  # A public reply.
            pieces.append(piece)
            starts.append(start)
            ends.append(end)
        for at, words in tags.items():
            tag = placed.written(at), " ".join(words)
            pieces[at] = rules.maker(language).changed(HASHTAG, *tag, "hashtags")
        yield placed


def _after(owner: Piece, mark: Piece) -> Piece:
    """The ":" of "RT @ann:" and the "'s" of "@ann's" go if their owner goes."""
    is_dropped = not owner.text and owner.kind in STEPS
    return Piece(PUNCTUATION, mark.original, "", (), owner.step) if is_dropped else mark
