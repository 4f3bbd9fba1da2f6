"""What keeps two posts apart at the paraphrase level, however alike they score."""

import re
from functools import cache
from itertools import pairwise, product

from spacy_msa.dedup import differences
from spacy_msa.dedup.asides import between_asides
from spacy_msa.dedup.judge import conclude, letters
from spacy_msa.dedup.order import Block, blocks_of, is_passive, is_reversed
from spacy_msa.dedup.sides import Side, Word
from spacy_msa.dedup.specificity import CAPTION_WORDS
from spacy_msa.dedup.word_classes import is_name, is_noun, parts_of_speech
from spacy_msa.lang.english.wordnet import load_wordnet
from spacy_msa.lang.registry import load_language
from spacy_msa.reading.decoration import listed
from spacy_msa.reading.term import CONTENT, NEGATION, NUMBER, RETWEET

MOST_LONE_WORDS = 40
CLOSE_WORDS = 4
"""Where no more words than this lack a partner, each of them is likely to be the point."""

_SINGLE = re.compile(r"([a-z])\1").sub
_EDGE = object()


def conflict(a: Side, b: Side) -> str:
    """The name of the conflict between a new post and a kept one, which are aligned, or ""."""
    is_close = len(a.left_over) + len(b.left_over) <= CLOSE_WORDS
    is_respaced = letters(a.layout.statement) == letters(b.layout.statement)
    if is_respaced or not (a.left_over or b.left_over):
        return "" if conclude(a, b).level else "wording"
    ours, theirs = a.left_over, b.left_over = _without_asides(a), _without_asides(b)
    if not a.pairs or max(len(ours), len(theirs)) > MOST_LONE_WORDS or a.language.code != "en":
        return "words"
    if any(_denies(word, is_close) for word in ours + theirs):
        return "negation"
    if _brings_fact(a, b, is_close) or (is_close and (_has_unit(a) or _has_unit(b))):
        return "fact"
    if (
        all(word.term.kind is not CONTENT for word in ours + theirs)
        or _moves_place(a)
        or _moves_place(b)
    ):
        return "grammar"
    if any(s.specific < CAPTION_WORDS - 1 or (s.is_slight and s.layout.links) for s in (a, b)):
        return "too little"
    if not (is_close or _share_more_than_names(a, b)):
        return "topic only"
    if _comments(a, b) or _comments(b, a) or _goes_on(a, b) or (is_close and _is_headed(a, b)):
        return "addition"
    if _asks(a) != _asks(b):
        return "question"
    if _exchanges_words(a, b, is_close):
        return "key word"
    blocks = blocks_of(a.pairs)
    triples = (blocks[at : at + 3] for at in range(len(blocks)))
    if any(is_reversed(t) != is_passive(t) and (is_close or _swaps_things(t)) for t in triples):
        return "roles"
    return (
        differences.grammar(a, b, loosely=True) or differences.names(a, b) or between_asides(a, b)
    )


def _without_asides(side: Side) -> list[Word]:
    """The lone words, without those that only comment: "damn", "can't believe", "one of the"."""
    said = [word.term.word for word in side.stated]
    idle = {at for at, word in enumerate(said) if word in listed("EXCLAMATION")}
    for at, (word, then) in enumerate(pairwise(side.stated)):
        if said[at] == "one" and then.minor == ("of", "the"):
            idle.add(at)
        elif (
            word.term.kind is NEGATION
            and said[at + 1] == "believe"
            and "can" in said[at - 1] + said[at]
        ):
            idle |= {at - 1, at, at + 1}
    return [word for at, word in enumerate(side.stated) if not (word.partner or at in idle)]


def _has_unit(side: Side) -> bool:
    """Whether a lone word follows a shared number: "8 pm", "40 percent"."""
    return any(
        number.partner and number.term.kind is NUMBER and not (unit.partner or unit.minor)
        for number, unit in pairwise(side.stated)
    )


def _is_headed(a: Side, b: Side) -> bool:
    """Whether a lone word heads either post, as in "Fact check: ..." or "Replay: ..."."""
    neighbours = (*pairwise(a.stated), *pairwise(b.stated))
    return any(not word.partner and ":" in then.marks for word, then in neighbours)


def _swaps_things(blocks: list[Block]) -> bool:
    """Whether two things change places around a word that may be a verb."""
    first, middle, last = (block.sides[0] for block in blocks)
    has_verb = any("v" in parts_of_speech(word) for word in middle)
    return has_verb and all(any(map(is_noun, words)) for words in (first, last))


def _denies(word: Word, is_close: bool) -> bool:
    """Between posts that are otherwise the same, so does a word such as "may"."""
    said = word.term.word
    is_listed = said in listed("DENIAL", "HEDGE") or (
        is_close and said in listed("MODAL", "STATUS")
    )
    return word.term.kind is NEGATION or is_listed


def _brings_fact(a: Side, b: Side, is_close: bool) -> bool:
    """Whether the new post has a number, a date, a sign or a name that the kept one lacks.

    Two free tellings about the same name may differ in how fully they name it: "Vick wins the race"
    and "Michael Vick took the sprint".
    """
    ours, theirs = _new_words(a, b), _new_words(b, a)
    dates = [_dates(words) for words in (ours, theirs)]
    is_present = dates[0] <= listed("PRESENT") and not (is_close or dates[1])
    if any(word.term.kind >= NUMBER for word in ours) or (dates[0] and not is_present):
        return True
    names = [word for word in ours if _is_name(word, a)]
    if not names:
        return False
    is_retold = any(word.term.kind is CONTENT for word in theirs)
    is_listed = any("and" in word.minor or "," in word.marks for word in names)
    shares_name = any(_is_name(word, a) for word, _ in a.pairs)
    return is_listed or not (is_retold and shares_name) or any(_is_name(w, b) for w in theirs)


def _dates(words: list[Word]) -> set[str]:
    return {key for word in words for key in (word.term.word, word.meaning)} & listed("DATE")


def _new_words(side: Side, other: Side) -> list[Word]:
    """A doubled letter makes no other name: "Kris" and "Kriss"."""
    known = {key for word in other.words for key in (word.meaning, _SINGLE(r"\1", word.term.word))}
    return [w for w in side.left_over if known.isdisjoint((w.meaning, _SINGLE(r"\1", w.term.word)))]


def _is_name(word: Word, side: Side) -> bool:
    """A common word in capitals is only shouted."""
    term, wordnet = word.term, load_wordnet()
    is_common = len(term.word) > 2 and wordnet.lemmas(term.word) and not wordnet.is_name(term.word)
    return is_name(word, side) and not (term.is_shouted and is_common)


def _moves_place(side: Side) -> bool:
    """Whether it has "near the school" where the other has "in the school"."""
    return any(
        not word.partner
        and word.term.word in listed("PREPOSITION")
        and then.partner
        and not listed("PLACING").isdisjoint(then.partner.minor)
        for word, then in pairwise(side.stated)
    )


def _share_more_than_names(a: Side, b: Side) -> bool:
    """Two posts about one person score highly, whatever they say of that person."""
    if any(x.term.kind is CONTENT and not (_is_name(x, a) or _is_name(y, b)) for x, y in a.pairs):
        return True
    lone = ([word for word in side.left_over if word.term.kind is CONTENT] for side in (a, b))
    return any(_are_near(x, y, are_nouns=False) for x, y in product(*lone))


def _comments(a: Side, b: Side) -> bool:
    """Whether `a` repeats a post and says something of its own before or after it."""
    if not a.left_over:
        return False
    if any(term.kind is RETWEET for term in a.terms):
        return True
    quotes = a.layout.is_retweet or '"' in a.layout.statement
    following = dict(pairwise([*a.stated, a.closing]))
    is_opened = any(word.marks or word is a.stated[0] for word in a.left_over)
    is_closed = any(following[word].marks or word is a.stated[-1] for word in a.left_over)
    return not b.left_over and (quotes or (is_opened and is_closed and _has_marks(a)))


def _has_marks(side: Side) -> bool:
    return any(word.marks for word in side.stated)


def _goes_on(a: Side, b: Side) -> bool:
    """Whether `a` has the ending that `b` lost."""
    return bool(b.layout.cut) and any(word.place > a.pairs[-1][0].place for word in a.left_over)


def _asks(side: Side) -> bool:
    return "?" in side.layout.statement or differences.is_inverted(side)


def _exchanges_words(a: Side, b: Side, is_close: bool) -> bool:
    """Whether two lone words are opposites, or unrelated words in the same slot."""
    slots = _slots(a, is_ours=True) | _slots(b, is_ours=False)
    for x, y in product(a.left_over, b.left_over):
        if _are_opposite(x, y):
            return True
        is_alone = len(a.left_over) == len(b.left_over) == 1
        are_alike = x.term.kind is y.term.kind and (is_close or x.term.kind is CONTENT)
        if not (is_alone or are_alike):
            continue
        shared = [p for p, q in zip(slots[x], slots[y], strict=True) if p is q is not None]
        are_nouns = is_noun(x) and is_noun(y)
        is_beside = are_nouns and bool(shared) and (is_close or _heads_phrase(x, y))
        is_between = len(shared) == 2 and (is_close or _EDGE not in shared or are_nouns)
        if (is_alone or is_between or is_beside) and not _are_near(x, y, are_nouns):
            return True
    return False


def _heads_phrase(x: Word, y: Word) -> bool:
    """Whether both follow the same article or preposition: "a nurse", "a teacher"."""
    return bool(x.minor) and x.minor[-1:] == y.minor[-1:]


def _slots(side: Side, *, is_ours: bool) -> dict[Word, tuple[object, object]]:
    """What stands before and after each word, as the kept post's words."""
    row = [word for word in side.words if word.partner or not word.aside]
    around = [_EDGE, *(word.partner if is_ours else word for word in row), _EDGE]
    return {word: (around[at], around[at + 2]) for at, word in enumerate(row)}


def _are_opposite(x: Word, y: Word) -> bool:
    from spacy_msa.measures.opposites import opposites_of  # The other levels need no NumPy.

    return y.term.meaning in opposites_of(x.term) or x.term.meaning in opposites_of(y.term)


def _are_near(x: Word, y: Word, are_nouns: bool) -> bool:
    """Two nouns may share a rare sense and still differ, as "king" and "queen" do."""
    wordnet = load_wordnet()
    related = wordnet.derived(x.term.word) | (
        frozenset() if are_nouns else wordnet.synonyms(x.term.word)
    )
    is_listed = any({x.meaning, y.meaning} <= group for group in _near_groups())
    return is_listed or not related.isdisjoint(wordnet.lemmas(y.term.word))


@cache
def _near_groups() -> list[frozenset[str]]:
    english = load_language("en")
    return [frozenset(map(english.meaning, row.split("/"))) for row in english.words("NEAR")]
