"""The paraphrase level: whatever the hybrid measure scores highly, unless a fact differs."""

from collections.abc import Sequence
from itertools import product

from spacy_msa.dedup import differences
from spacy_msa.dedup import vocabulary as words
from spacy_msa.dedup.alignment import Side, Word, align
from spacy_msa.dedup.features import Features
from spacy_msa.dedup.index import Index, Kept
from spacy_msa.dedup.judge import Finding
from spacy_msa.dedup.order import blocks_of, is_passive, is_reversed
from spacy_msa.dedup.reading import Reading, read
from spacy_msa.lexicon.wordnet import load_wordnet
from spacy_msa.storage import PathLike

DEFAULT_THRESHOLD = 0.65
CANDIDATES = 12

_FACTS = words.DENIALS | words.HEDGES | words.DATES


class Paraphrases:
    def __init__(self, threshold: float | None, spaces: Sequence[PathLike] | None) -> None:
        from spacy_msa.measures.registry import load_measure

        self.threshold = DEFAULT_THRESHOLD if threshold is None else threshold
        self.measure = load_measure("hybrid", **({"spaces": spaces} if spaces else {}))

    def candidates(self, features: Features, index: Index) -> list[Kept]:
        return sorted(index.sharing_words(features, CANDIDATES))

    def best(self, text: str, candidates: list[Kept]) -> tuple[Kept, Finding] | None:
        """The candidate that scores highest, and the earliest of those."""
        allowed = [kept for kept in candidates if not conflict(read(text), read(kept.text))]
        if not allowed:
            return None
        scores = self.measure.score_pairs([text] * len(allowed), [kept.text for kept in allowed])
        best, score = allowed[scores.argmax()], float(scores.max())
        if score < self.threshold:
            return None
        reason = f"paraphrase: the hybrid measure gives {score:.2f}"
        return best, Finding("paraphrase", score, reason)


def conflict(post: Reading, other: Reading) -> str:
    """What keeps two posts apart however alike they score, or ""."""
    a, b = align(post, other)
    ours, theirs = a.left_over, b.left_over
    if not a.pairs:
        return "words"
    if not (ours or theirs):
        return differences.between_equals(a, b)
    if any(_is_fact(word, side) for side, lone in ((a, ours), (b, theirs)) for word in lone):
        return "fact"
    if all(word.shape == "f" for word in ours + theirs) and any(
        word.term.word in words.TURNING for word in ours + theirs
    ):
        return "grammar"
    if _comments(a, b) or _comments(b, a) or _goes_on(a, b):
        return "addition"
    if _asks(a) != _asks(b):
        return "question"
    if any(_is_exchange(x, a, y, b) for x, y in product(ours[:30], theirs[:30])):
        return "key word"
    blocks = blocks_of(a.pairs)
    triples = (blocks[at : at + 3] for at in range(len(blocks)))
    if any(is_reversed(triple) != is_passive(triple) for triple in triples):
        return "roles"
    return (
        differences.grammar(a, b, loosely=True)
        or differences.names(a, b)
        or differences.trimmings(a, b)
    )


def _is_fact(word: Word, side: Side) -> bool:
    said = word.term.word
    is_listed = said in _FACTS or word.term.meaning in words.DATES
    return word.shape in "n0$" or is_listed or differences.is_name(word, side)


def _comments(a: Side, b: Side) -> bool:
    """Whether `a` quotes a post and says something of its own before or after it."""
    shape = a.post.shape
    if not a.left_over or not ("R" in shape or '"' in shape or "L:" in shape):
        return False
    return "R" in shape[a.post.start : a.post.end] or not b.left_over


def _goes_on(a: Side, b: Side) -> bool:
    """Whether `a` has the ending that `b` lost."""
    return b.post.cut and any(word.place > a.pairs[-1][0].place for word in a.left_over)


def _asks(side: Side) -> bool:
    return "?" in side.post.shape[side.post.start : side.post.end] or differences.is_inverted(side)


def _is_exchange(x: Word, a: Side, y: Word, b: Side) -> bool:
    """Whether two lone words are opposites, or unrelated words in the same slot."""
    wordnet = load_wordnet()
    bases = set(wordnet.lemmas(y.term.word))
    if bases & wordnet.antonyms(x.term.word):
        return True
    if bases & (wordnet.synonyms(x.term.word) | wordnet.derived(x.term.word)):
        return False
    shared = sum(
        p == q for p, q in zip(_neighbours(x, a, True), _neighbours(y, b, False), strict=True)
    )
    return shared == 2 or (shared == 1 and _is_noun(x) and _is_noun(y))


def _neighbours(word: Word, side: Side, across: bool) -> list[object]:
    """The stated words on either hand, or with `across` their partners. An edge is itself."""
    row: list[Word | None] = [None, *(w for w in side.words if w.stated or w.partner), None]
    at = row.index(word)
    return [
        "edge" if other is None else other.partner if across else other
        for other in (row[at - 1], row[at + 1])
    ]


def _is_noun(word: Word) -> bool:
    """Whether WordNet lacks the word, or has at least half of its senses as nouns."""
    wordnet = load_wordnet()
    parts = list(map(wordnet.part_of_speech, wordnet.senses(word.term.word)))
    return word.shape != "f" and 2 * parts.count("n") >= len(parts)
