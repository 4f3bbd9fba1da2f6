"""What can still differ between two posts whose stated words all have partners.

One principle runs through it: what says little may be added or left out, but not exchanged.
Each check returns the name of the difference, or "".
"""

from itertools import pairwise

from spacy_msa.dedup.order import BREAKS, roles
from spacy_msa.dedup.sides import Side, Word
from spacy_msa.dedup.word_classes import is_name, is_noun, is_participle
from spacy_msa.lang.english.frequencies import dictionary
from spacy_msa.lang.english.slips import respelt
from spacy_msa.lang.english.wordnet import load_wordnet
from spacy_msa.lang.language import without_accents
from spacy_msa.reading.decoration import listed
from spacy_msa.reading.term import CONTENT, FUNCTION, NEGATION, NUMBER

SHORT_SENTENCE = 4
LONGEST_UNIT = 4

_STRUCK_OUT = frozenset("\u0335\u0336\u0337\u0338")


def between_statements(a: Side, b: Side) -> str:
    return (
        question(a, b)
        or roles(a, b)
        or grammar(a, b)
        or names(a, b)
        or spelling(a, b)
        or punctuation(a, b)
    )


def question(a: Side, b: Side) -> str:
    """Two question marks must ask the same thing. A question that opens as one needs no mark."""
    if _opens_question(a) and _opens_question(b) and _verb_follows(a) == _verb_follows(b):
        return ""
    ours, theirs = _asked(a), _asked(b)
    is_same = {word and word.partner for word in ours} == set(theirs) or (
        len(ours) == len(theirs) == 1 and _ends_asking(a) and _ends_asking(b)
    )
    return "" if is_same and is_inverted(a) == is_inverted(b) else "question"


def _asked(side: Side) -> list[Word | None]:
    """The words that a question mark follows. None stands for one before the first."""
    marked = ["?" in word.marks for word in side.stated] + [_ends_asking(side)]
    return [word for word, asks in zip([None, *side.stated], marked, strict=True) if asks]


def _ends_asking(side: Side) -> bool:
    return "?" in side.closing.marks or side.closing.marks == ";"  # As Greek does.


def is_inverted(side: Side) -> bool:
    """Whether the statement opens with its verb: "is the bridge open", but not "do not cross"."""
    opening = [term.word for term in side.terms[:2]]
    verbs = side.language.words("AUXILIARY"), side.language.words("MODAL")
    return (
        len(opening) == 2
        and any(opening[0] in each for each in verbs)
        and opening[0] not in side.language.words("NONFINITE")
        and opening != ["do", "not"]
        and not (side.start and side.words[side.start - 1].term.in_hashtag)
    )


def _verb_follows(side: Side) -> bool:
    """Compare "how is the city coping" and "how the city is coping"."""
    return any(term.word in side.language.words("AUXILIARY") for term in side.terms[1:2])


def _opens_question(side: Side) -> bool:
    asking = side.language.words("QUESTION") if side.language.code == "en" else ()
    return is_inverted(side) or any(term.word in asking for term in side.terms[:1])


def grammar(a: Side, b: Side) -> str:
    """Minor words and endings that contradict each other."""
    if a.language.code != "en":
        return ""
    in_order = _is_in_order(a)
    for x, y in [*a.pairs, (a.closing, b.closing)]:
        if (x.minor != y.minor or x.term.word != y.term.word) and (
            found := _contradiction(x, y, a, in_order) or _contradiction(y, x, a, in_order)
        ):
            return found
    return _plurals(a) or _voice(a, b) or _voice(b, a)


def _voice(a: Side, b: Side) -> str:
    """A headline says "man shot" for "was shot". In a full sentence, "the man shot" is active."""
    passive = a.language.words("PASSIVE")
    if is_inverted(a) or "'s " in b.layout.statement or any("by" in x.minor for x in a.stated):
        return ""
    for x, y in a.pairs:
        is_passive = not passive.isdisjoint(x.minor) and passive.isdisjoint(y.minor)
        if is_passive and not y.aside and is_participle(x):
            subject = b.words[max(0, y.place - 2) : y.place]
            is_sentence = any("the" in w.minor or w.term.kind is FUNCTION for w in subject)
            if is_sentence or not a.language.words("AUXILIARY").isdisjoint(y.minor):
                return "roles"
    return ""


def _is_in_order(side: Side) -> bool:
    return all(x.place <= y.place for (_, x), (_, y) in pairwise(side.pairs))


def _contradiction(x: Word, y: Word, side: Side, in_order: bool) -> str:
    words = side.language.words
    ours, theirs, said = set(x.minor), set(y.minor), (x.term.word, y.term.word)
    if any(
        f"{one}/{other}" in words("CONTRAST") for one in ours - theirs for other in theirs - ours
    ):
        return "tense or article"
    has_verbs = ours & words("AUXILIARY") and theirs & words("AUXILIARY")
    if has_verbs and not x.meaning and ours != theirs:
        return "wording"  # "Yes I do", "Yes I have".
    if (
        said[0].endswith("ing")
        and respelt(said[0]) != respelt(said[1])
        and (said[1].endswith("ed") or has_verbs)
    ):
        return "tense"
    if ours & {"a", "an"} and not theirs & {"a", "an"} and _is_plural_of(y, x):
        return "number"
    if said[0] in words("SCARCE") and ("a" in ours) != ("a" in theirs):
        return "negation"
    if said[0] == "one" and ("the" in ours) != ("the" in theirs):
        return "tense or article"
    if "." in x.marks and ours & words("AUXILIARY") and not theirs & words("AUXILIARY"):
        return "wording"  # A sentence of its own: "Just did. Thanks".
    return "preposition" if _lacks_preposition(x, y, side, in_order) else ""


def _lacks_preposition(x: Word, y: Word, side: Side, in_order: bool) -> bool:
    """One of in, at and on can replace another before a place, and be left out before a day."""
    ours, theirs = (side.language.words("PLACING").intersection(word.minor) for word in (x, y))
    if not ours or ours == theirs:
        return False
    if not x.meaning:
        return True
    if theirs:
        return x.term.kind is NUMBER or x.term.word == "time"
    is_when = x.term.kind is NUMBER or {x.meaning, x.term.word} & side.language.words("DATE")
    return in_order and not (y.aside or is_when or y.marks or "of" in y.minor)


def _is_plural_of(many: Word, one: Word) -> bool:
    longer, shorter, endings = many.term.word, one.term.word, tuple(listed("PLURAL_ENDING"))
    is_inflected = longer.endswith(endings) and not shorter.endswith(endings)
    return is_inflected and not (longer.startswith(shorter) and len(longer) > len(shorter) + 3)


def _plurals(side: Side) -> str:
    """One bomb is not several. Only "flood damages" and "floods damage" are taken as the same."""
    changed = [(x, y) for x, y in side.pairs if _is_plural_of(x, y) or _is_plural_of(y, x)]
    are_next = len(changed) == 2 and changed[0][0].place + 1 == changed[1][0].place
    if are_next and _is_plural_of(*changed[0]) != _is_plural_of(*changed[1]):
        return ""
    is_counted = any(is_noun(x) and is_noun(y) and not (x.aside or y.aside) for x, y in changed)
    return "number" if is_counted else ""


def names(a: Side, b: Side) -> str:
    """A name has no synonyms or inflections: Mr Wood is not Mr Woods."""
    for x, y in a.pairs if a.language.code == "en" else ():
        is_respelt = without_accents(x.term.word) != without_accents(y.term.word)
        if is_respelt and x.meaning == y.meaning and x.term.kind is CONTENT:
            if any(word.term.is_shouted or len(word.term.word) < 4 for word in (x, y)):
                continue  # An abbreviation.
            unknown = [word for word in (x, y) if word.term.word not in dictionary()]
            is_odd = len(unknown) == 2 or any(_is_odd_name(word, a, b) for word in unknown)
            is_date = x.meaning in a.language.words("DATE")
            if not is_date and (is_odd or (is_name(x, a) and is_name(y, b))):
                return "name"
    return ""


def _is_odd_name(word: Word, a: Side, b: Side) -> bool:
    """An unknown word with a capital is a slip only where it opens the post, for a common word."""
    assert word.partner
    is_first = word in (*a.stated[:1], *b.stated[:1]) and not word.minor
    is_common = not load_wordnet().is_name(word.partner.term.word)
    return word.term.is_capitalised and not (is_first and is_common and len(word.term.word) > 7)


def spelling(a: Side, b: Side) -> str:
    """Letter case, accents and strokes, where they make another word."""
    is_cased = all(_has_both_cases(side) for side in (a, b))
    last = None
    for x, y in a.pairs:
        written = x.term.written, y.term.written
        if written[0] != written[1]:
            if _STRUCK_OUT.isdisjoint(written[0]) != _STRUCK_OUT.isdisjoint(written[1]):
                return "struck-out word"
            if a.language.code != "en" and x.term.word != y.term.word and _accents_count(x, a, b):
                return "accent"
            if written[0].lower() == written[1].lower():
                is_unit = x.term.kind is NUMBER or (last and last.term.kind is NUMBER)
                if is_unit and _is_unit(written[0]) and not any(_is_shouting(s) for s in (a, b)):
                    return "unit"
                if is_cased and (_is_lone_capital(x, y, a) or _is_lone_capital(y, x, b)):
                    return "name"
        last = x
    return ""


def _accents_count(word: Word, a: Side, b: Side) -> bool:
    """Accents may be left out, but not by one who types them, or from "è" or "où"."""
    is_typed = all(any(t.word != without_accents(t.word) for t in side.terms) for side in (a, b))
    is_short = word.term.kind is FUNCTION and len(word.term.word) <= 2
    return word.term.kind is not NUMBER and (is_typed or is_short)


def _is_unit(written: str) -> bool:
    unit = written.lstrip("0123456789.,:").lower().replace(".", "")
    is_word = len(unit) > 2 and unit in dictionary()
    return 0 < len(unit) <= LONGEST_UNIT and not (is_word or unit in listed("ANY_CASE"))


def _is_shouting(side: Side) -> bool:
    return side.layout.statement.isupper()


def _has_both_cases(side: Side) -> bool:
    statement = side.layout.statement
    return side.language.code == "en" and not (statement.islower() or statement.isupper())


def _is_lone_capital(word: Word, other: Word, side: Side) -> bool:
    """Whether a common word has a capital that its neighbours lack: "Turkey" and "turkey"."""
    term = word.term
    if term.is_shouted and other.term.written.islower():
        return term.word in side.language.words("HOMOGRAPH")
    if word.aside or not (term.written.istitle() and other.term.written.islower()):
        return False
    if word is side.stated[0] or word.marks or term.kind is not CONTENT:
        return False
    near = side.words[max(0, word.place - 1) : word.place + 2]
    is_alone = (
        sum(neighbour.term.is_capitalised and neighbour is not side.stated[0] for neighbour in near)
        == 1
    )
    return is_alone and term.word in dictionary() and not load_wordnet().is_name(term.word)


def punctuation(a: Side, b: Side) -> str:
    """Marks may be added or left out, except where they are known to change what is said."""
    moved: set[bool] = set()
    in_order, last = _is_in_order(a), None
    for x, y in [*a.pairs, (a.closing, b.closing)]:
        if last and x.marks != y.marks and not (x.aside or y.aside):
            differing = set(x.marks) ^ set(y.marks)
            is_next = last.partner and last.partner.place + 1 == y.place
            has_break = [not BREAKS.isdisjoint(word.marks) for word in (x, y)]
            if last.term.kind is NUMBER and is_next:
                is_between = x.term.kind is NUMBER and not (x.minor or y.minor)
                if (is_between and differing - {",", "("}) or differing & {'"', "'"}:
                    return "number"
            if has_break[0] != has_break[1] and x.meaning and is_next:
                is_address = x is a.stated[-1] and len(a.stated) <= SHORT_SENTENCE
                if is_address or NEGATION in (last.term.kind, x.term.kind):
                    return "punctuation"
                moved.add(has_break[0])
        last = x
    is_moved = in_order and len(moved) == 2
    return (
        "punctuation" if is_moved or _footnotes(a) != _footnotes(b) or _scare_quotes(a, b) else ""
    )


def _footnotes(side: Side) -> int:
    """Asterisks in pairs are only emphasis."""
    return side.layout.statement.count("*") % 2


def _scare_quotes(a: Side, b: Side) -> bool:
    """Whether just one post has a word or two in quotation marks."""
    return bool(
        (_quotes_words(a) and not _has_quotes(b)) or (_quotes_words(b) and not _has_quotes(a))
    )


def _has_quotes(side: Side) -> bool:
    return any(_is_quoted(word) for word in (*side.stated, side.closing))


def _is_quoted(word: Word) -> bool:
    return '"' in word.marks or "'" in word.marks


def _quotes_words(side: Side) -> bool:
    places = [at for at, word in enumerate(side.stated) if _is_quoted(word)] + [len(side.stated)]
    return any(later - earlier <= 2 for earlier, later in pairwise(places))
