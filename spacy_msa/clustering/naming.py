"""Name some posts with short phrases that are true of a good share of them."""

from collections import Counter
from collections.abc import Callable, Container, Mapping, Sequence, Set
from functools import reduce
from itertools import chain
from math import fsum
from operator import and_, or_

from spacy_msa.clustering.phrases import (
    LONGEST_PHRASE,
    Phrase,
    find_phrases,
    is_coined_tag,
    uses_of,
)
from spacy_msa.reading.batch import Batch
from spacy_msa.reading.term import CONTENT, Term
from spacy_msa.reading.topics import is_tag

STORY_SHARE = 0.25
THEME_SHARE = 0.04
THEME_COVER = 0.15
THEME_PARTS = 3
PLACE_SHARE = 0.16  # Half of that will do in place of a mixed name.
WORDING_SHARE = 0.06
TOGETHER_SHARE = 0.15
MAIN_SHARE = 0.65
LEADING_SHARE = 0.5  # Of the posts that use the commonest word.
WORD_COST = 0.14
RECURRENCE_BONUS = 0.5
SECOND_PHRASE_COST = 0.04
TAG_DISCOUNT = 0.5
NAME_DISCOUNT = 0.7
EVERYDAY_ZIPF = 5.0
VAGUE_ZIPF = 5.55  # "like", "says" and "think" are commoner.
EMPTY_ZIPF = 5.85  # "get", "time" and "people" are commoner, and name nothing by themselves.
ROOT_LETTERS = 4  # Enough to see that "Russia" adds nothing to "Russian".


class Namer:
    """Names a story or a theme from some of its distinct posts.

    `scores` has the keys that may be in the name, with how telling each is, the best at 1. All the
    words of a phrase must be in `least_share` of the posts, and in two posts if there are two.
    They stand together only if WORDING_SHARE of the posts put them so, and two of five or more.
    """

    def __init__(
        self, posts: Batch, scores: Mapping[str, float], least_share: float = STORY_SHARE
    ) -> None:
        self._posts, self._scores = uses_of(posts, scores), scores
        every = list(chain.from_iterable(self._posts))

        def counted(test: Callable[[Term], bool]) -> Counter[str]:
            return Counter([key for use in every if test(use.term) for key in use.keys])

        # The posts that hold each key, as the bits of a number.
        self._holders = dict.fromkeys(scores, 0)
        for number, post in enumerate(self._posts):
            for use in post:
                for key in use.keys:
                    self._holders[key] |= 1 << number
        least = max(least_share * len(posts), min(2, len(posts)))
        allowed = {key for key, holders in self._holders.items() if holders.bit_count() >= least}
        self._empty = counted(_is_empty_word).keys()
        self._phrases = [p for p in find_phrases(self._posts, allowed) if self._is_usual(p, least)]
        uses = Counter([key for use in every for key in use.keys])
        # The "big" and "wet" of "#bigwet" would make no sense apart.
        in_tags = Counter([key for use in every if use.in_compound_tag for key in use.keys])
        plain = counted(lambda term: term.zipf < EVERYDAY_ZIPF and not term.in_hashtag)
        self._tag_parts = {
            key
            for key, count in in_tags.items()
            if count > uses[key] / 2
            and plain[key] < TOGETHER_SHARE * len(posts)
            and not is_tag(key)
        }
        coined = counted(is_coined_tag)
        self._word_scores = {
            key: score * (1 - (in_tags[key] + TAG_DISCOUNT * coined[key]) / (uses[key] + 1))
            for key, score in scores.items()
        }
        lower = counted(_is_common_word)
        self._common = {key for key in scores if lower[key] > (uses[key] - in_tags[key]) / 3}

    def story_name(
        self, taken: Container[str] = (), places: Container[str] = (), ordinary: Container[str] = ()
    ) -> str:
        """A phrase, a second if that adds enough, and more if the name is `taken`.

        What and where, if `places` has a key of the story, is better than tags or a mixed name.
        Posts that share only one `ordinary` word, such as "George" or "join", are mixed.
        """
        if not self._phrases:
            return self._distinct([], taken)
        # "Bird flu" misleads where nearly all the posts say "flu", and far fewer "bird".
        shares = (self._share(p.keys) for p in self._phrases if not p.keys <= self._tag_parts)
        least = LEADING_SHARE * max(shares, default=0)
        chosen = self._lead([p for p in self._phrases if self._share(p.keys) >= least])
        # Names and tags say where and who. A common word says what: "Lac Megantic, train".
        if all(phrase.is_tag or self._common.isdisjoint(phrase.keys) for phrase in chosen):
            subjects = [p for p in self._others(chosen, 2) if p.keys <= self._common]
            chosen += sorted(subjects, key=self._value)[-1:]
        elif len(chosen) == chosen[0].length == 1:
            names = [p for p in self._others(chosen, 2) if p.is_tag or not p.keys & self._common]
            chosen += sorted(names, key=self._value)[-1:]
        chosen = self._as_one(chosen)
        # Parts that seldom meet in a post describe different posts, and must not read as one event.
        main, *others = chosen
        apart = [other for other in others if self._share(main.keys | other.keys) < TOGETHER_SHARE]
        is_mixed = bool(apart) and max(self._share({key}) for key in main.keys) < MAIN_SHARE
        chosen = [phrase for phrase in chosen if is_mixed or phrase not in apart]
        if len(chosen) == main.length == 1 and min(main.keys) in ordinary:
            return self._distinct([], taken)
        is_nameless = all(p.text.startswith("#") or p.keys <= self._common for p in chosen)
        if (is_mixed or is_nameless) and (located := self._located(chosen, is_mixed, places)):
            return self._distinct(self._as_one(located), taken)
        return self._distinct(chosen, taken, "Mixed: " * is_mixed)

    def _located(
        self, chosen: list[Phrase], is_mixed: bool, places: Container[str]
    ) -> list[Phrase]:
        least = max(PLACE_SHARE * len(self._posts) / (1 + is_mixed), 3)
        # "US" is in posts on any subject.
        keys = {key for key in self._scores if key not in self._common and len(key) > 2}
        wheres = [
            phrase
            for phrase in find_phrases(self._posts, keys)
            if phrase.spellings.total() >= least and any(key in places for key in phrase.keys)
        ]
        whats = [phrase for phrase in chosen if phrase.keys <= self._common and not is_mixed]
        whats = whats or [phrase for phrase in self._phrases if phrase.keys <= self._common]
        if not (whats and wheres):
            return []
        what = max(whats, key=lambda phrase: phrase.length * self._share(phrase.keys))
        return [what, max(wheres, key=lambda phrase: phrase.length * phrase.spellings.total())]

    def theme_name(self, taken: Container[str] = ()) -> str:
        """A few words or pairs of words, since no one phrase covers a broad theme."""
        chosen: list[Phrase] = []
        while len(chosen) < THEME_PARTS and (others := self._others(chosen, 2)):
            best = max(others, key=self._breadth)
            if chosen and self._carried(best) < WORD_COST:
                break
            chosen.append(best)
        covered = reduce(or_, (self._holding(phrase.keys) for phrase in chosen), 0).bit_count()
        return self._distinct(chosen if covered >= THEME_COVER * len(self._posts) else [], taken)

    def _share(self, keys: Set[str]) -> float:
        """The share of the posts that hold all the keys."""
        return self._holding(keys).bit_count() / len(self._posts)

    def _holding(self, keys: Set[str]) -> int:
        return reduce(and_, map(self._holders.__getitem__, keys))

    def _is_usual(self, phrase: Phrase, least: float) -> bool:
        if phrase.length == len(phrase.keys) == 1:
            return not phrase.keys <= self._empty
        size = len(self._posts)
        is_wording = phrase.spellings.total() >= max(WORDING_SHARE * size, min(2, size / 4))
        return is_wording and self._holding(phrase.keys).bit_count() >= least

    def _distinct(self, chosen: list[Phrase], taken: Container[str], prefix: str = "") -> str:
        name = prefix + _joined(chosen) if chosen else self._mixed_name()
        while _is_taken(name, taken) and (others := self._others(chosen, 2)):
            chosen.append(max(others, key=self._value))
            name = prefix + _joined(chosen)
        numbered, number = name, 1
        while _is_taken(numbered, taken):
            number += 1
            numbered = f"{name} ({number})"
        return numbered

    def _mixed_name(self) -> str:
        """For posts that share no word widely enough: it says so, and gives examples."""
        words = {key for key in self._scores if not is_tag(key)}
        phrases = [phrase for phrase in find_phrases(self._posts, words) if phrase.length == 1]
        phrases.sort(key=lambda phrase: (phrase.keys <= self._empty, -self._value(phrase)))
        best: list[Phrase] = []
        for phrase in phrases:
            if len(best) < THEME_PARTS and all(phrase.keys.isdisjoint(p.keys) for p in best):
                best.append(phrase)
        return f"Mixed: {', '.join(phrase.text for phrase in best)}" if best else "Mixed"

    def _others(self, chosen: Sequence[Phrase], longest: int) -> list[Phrase]:
        """The phrases that repeat nothing of those chosen."""
        return [
            phrase
            for phrase in self._phrases
            if phrase.length <= longest and not any(_overlap(phrase, other) for other in chosen)
        ]

    def _lead(self, phrases: Sequence[Phrase]) -> list[Phrase]:
        """The best, and a second if that adds enough: the longer the first, the more."""
        first = max(phrases, key=self._value)
        longest = min(3, LONGEST_PHRASE - first.length)
        others = [p for p in phrases if p.length <= longest and not _overlap(p, first)]
        second = max(others, key=self._value, default=None)
        if second is None or self._value(second) < SECOND_PHRASE_COST * first.length**2:
            return [first]
        return self._as_one([first, second])

    def _as_one(self, parts: list[Phrase]) -> list[Phrase]:
        """A phrase that has them all, since "New York" reads better than "New, York"."""
        keys, length = frozenset().union(*(p.keys for p in parts)), sum(p.length for p in parts)
        wholes = [p for p in self._phrases if p.keys >= keys and p.length <= length + 1]
        return [max(wholes, key=self._value)] if wholes and len(parts) > 1 else parts

    def _value(self, phrase: Phrase) -> float:
        recurrence = min((phrase.spellings.total() - 1) / len(self._posts), 1) ** 0.5
        bonus = 1 + RECURRENCE_BONUS * recurrence
        return self._carried(phrase) * bonus - WORD_COST * phrase.length

    def _breadth(self, phrase: Phrase) -> float:
        """A name or a long phrase is more often one story within a theme than the theme itself."""
        kind = 1 if phrase.keys <= self._common else NAME_DISCOUNT
        return kind * self._carried(phrase) / phrase.length**0.5

    def _carried(self, phrase: Phrase) -> float:
        if phrase.is_tag:
            return TAG_DISCOUNT * fsum(self._scores[key] for key in phrase.keys)
        return fsum(self._word_scores[key] for key in phrase.keys)


def _is_taken(name: str, taken: Container[str]) -> bool:
    return name in taken or name.lower() in taken


def _is_empty_word(term: Term) -> bool:
    return term.zipf >= EMPTY_ZIPF and term.kind is CONTENT and not term.in_hashtag


def _is_common_word(term: Term) -> bool:
    is_plain = term.kind is CONTENT and not (term.is_capitalised or term.in_hashtag)
    return is_plain and len(term.word) > 2 and term.zipf < VAGUE_ZIPF


def _overlap(one: Phrase, other: Phrase) -> bool:
    """A tag adds nothing to words that spell it."""
    if one.is_tag == other.is_tag:
        return one.keys == other.keys if one.is_tag else not _roots(one).isdisjoint(_roots(other))
    tag, words = (one, other) if one.is_tag else (other, one)
    spelt = min(tag.keys)
    return 2 * sum(len(key) for key in words.keys if key in spelt) > len(spelt)


def _roots(phrase: Phrase) -> Set[str]:
    return {
        word[:ROOT_LETTERS] for word in (*phrase.keys, *phrase.text.lower().lstrip("#").split())
    }


def _joined(phrases: Sequence[Phrase]) -> str:
    name = ", ".join(phrase.text for phrase in sorted(phrases, key=lambda phrase: phrase.is_tag))
    return name[0].upper() + name[1:] if name.split()[0].islower() else name
