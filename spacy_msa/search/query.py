"""What some queries ask for: their words, and the phrases that must appear."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product, repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.keys import key_of
from spacy_msa.errors import InputError
from spacy_msa.lang.equivalents import english_of
from spacy_msa.lang.language import as_typed
from spacy_msa.lang.registry import load_language
from spacy_msa.lang.tables import ENGLISH, number_of
from spacy_msa.posts.post import Post
from spacy_msa.reading.batch import Batch, Mask, Reading
from spacy_msa.reading.lexicon import STEMS, Column, Lexicon, ListColumn, Places
from spacy_msa.reading.reader import Reader
from spacy_msa.reading.records import CAPITALISED, FIRST
from spacy_msa.reading.scripts import has_unspaced
from spacy_msa.reading.term import CONTENT, FILLER, FUNCTION, LINK, MARK, MENTION, RETWEET, Term
from spacy_msa.reading.translation import ENGLISH_STEMS
from spacy_msa.search.keys import LANGUAGE_BITS, PAIR, Entries, entries_of, in_language

MOST_TYPED_WORDS = 12  # A longer query with words outside its quotes is taken to be a post.

FEWEST_POST_WORDS, MOST_KEYWORDS = 4, 6

_IN_POSTS = [int(kind) for kind in (FILLER, MENTION, LINK, RETWEET)]
_POST_MARKS = frozenset(".!…")
_QUOTED = re.compile(r'["“„«]([^"“”„«»]+)["”“»]')
_LINK_FRAME = re.compile(r"(?i)^(?:https?://)?(?:www\.)?|/$")


class Queries:
    """`languages` are those of the index. A few words are too few to tell their own.

    Attributes:
        words: Each query's distinct keys to look for, and `counts` how many words that is.
        lows, highs: Ranges of keys. Each is a form of the word that `owners` gives. Those of query
            `i` are from `starts[i]` to `starts[i + 1]`.
        is_post: Whether each is a whole post, whose hits must say the same, or only some words.
        phrases_of: For each query that has phrases, their places among all the `phrases`.
    """

    phrases: "Queries"
    is_post: Mask

    def __init__(self, batch: Batch, is_short: Mask, languages: tuple[str, ...]) -> None:
        self.batch = batch
        self.phrases_of: dict[int, list[int]] = {}
        self.words = words = _sought(batch, is_short)
        self.counts = np.bincount(words.posts[words.is_word], minlength=len(batch))
        rows = words.rows * is_short[words.posts]
        forms = _other_forms(languages, is_short=True)(batch.lexicon, rows).ragged()
        rows = (words.rows - rows) * (batch.language_numbers != ENGLISH)[words.posts]
        english = _other_forms(languages, is_short=False)(batch.lexicon, rows).ragged()
        owners = np.concatenate([np.arange(len(words.keys)), forms.owners(), english.owners()])
        order = owners.argsort(kind="stable")
        self.owners = owners[order]
        lows = np.concatenate([words.keys & ~LANGUAGE_BITS, forms.values, english.values])
        self.lows = lows[order]
        self.highs = np.where(self.lows & LANGUAGE_BITS, self.lows, self.lows | LANGUAGE_BITS)
        self.starts = words.posts[self.owners].searchsorted(np.arange(len(batch) + 1)).tolist()

    @classmethod
    def read(cls, given: Sequence[Any], reader: Reader, languages: tuple[str, ...]) -> "Queries":
        """What is not a Post was typed, so it may have phrases."""
        batch, is_typed = reader.batch(given), np.array([not isinstance(q, Post) for q in given])
        is_written = batch.has(FIRST) & (batch.kinds != int(MARK))
        sizes = np.bincount(batch.owners[is_written], minlength=len(batch))
        is_short = is_typed & (sizes <= MOST_TYPED_WORDS)
        queries = cls(batch, is_short, languages)
        queries.is_post = ~is_short | _is_sentence(batch, sizes)
        quotes: list[tuple[int, str]] = []
        for place in is_typed.nonzero()[0].tolist():
            text = batch.texts[place]
            if not text.strip().strip(' \t\r\n"“”„«»'):
                raise InputError("The query is empty. Pass a few words, or a post.")
            quoted = _QUOTED.findall(text)
            if quoted and (is_short[place] or not _QUOTED.sub("", text).strip()):
                quotes += zip(repeat(place), quoted)
        if quotes:
            codes = [batch.languages[place] for place, _ in quotes]
            phrases = reader.read_many([text for _, text in quotes], codes)
            queries.phrases = cls(phrases, np.ones(len(quotes), bool), languages)
            for (place, _), phrase in zip(quotes, phrases, strict=True):
                if wording(phrase).strip():
                    queries.phrases_of.setdefault(place, []).append(phrase.place)
                    queries.is_post[place] = False
        return queries


def wording(reading: Reading) -> str:
    """The very words in a row, whatever their case and accents, with a space at each end."""
    said = (term for term in reading.all_terms if term.kind < MARK or term.kind is MENTION)
    # A phrase in a script without spaces may be cut into other words than its post is.
    words = (" ".join(t.word) if has_unspaced(t.word) else as_typed(t.word) for t in said)
    return f" {' '.join(words)} "


def _is_sentence(batch: Batch, sizes: Places) -> Mask:
    """Whether each text is written as a post is, and not as a search.

    It then has what nobody types into a search box, or it is a statement with some grammar.
    """

    def count(terms: Mask) -> NDArray[Any]:
        return np.bincount(batch.owners, terms, len(batch))

    is_mark, is_clause, asks = batch.column(_GRAMMAR).T
    is_posted = count(is_mark | np.isin(batch.kinds, _IN_POSTS) | (batch.tags != 0)) > 0
    is_question = count(asks & batch.opens_post) > 0
    is_wordy = (sizes > MOST_KEYWORDS) & (count(batch.kinds == int(FUNCTION)) > 0)
    is_stated = (count(is_clause) > 0) & ~is_question
    return (is_posted | is_stated | is_wordy) & (sizes >= FEWEST_POST_WORDS)


def _grammar(term: Term) -> tuple[bool, bool, bool]:
    """Whether it ends a sentence, makes a clause, and may open a question."""
    words = load_language(term.language or "en").words
    is_verb = term.word in words("AUXILIARY") or term.word in words("MODAL")
    is_clause, asks = (is_verb or term.word in words(name) for name in ("SUBJECT", "QUESTION"))
    return term.word[:1] in _POST_MARKS, is_clause, asks


_GRAMMAR = Column.of_terms(_grammar, (bool, 3))


def _sought(batch: Batch, is_short: Mask) -> Entries:
    """The content words or, in a query such as "to be or not to be", all of them.

    A short query also means its links, and the name in "The Who tickets".
    """
    entries, has_capital = entries_of(batch), batch.has(CAPITALISED)
    posts, kinds, is_sought = entries.posts, entries.kinds, entries.is_content
    has_content = np.bincount(posts, is_sought, len(batch)) > 0
    is_lower = (batch.kinds == int(CONTENT)) & ~has_capital
    has_lower_case = np.bincount(batch.owners, is_lower, len(batch)) > 0
    is_name = (kinds == PAIR) & has_capital[entries.terms] & has_lower_case[posts]
    is_sought |= ~has_content[posts] | is_short[posts] & (is_name | (kinds == int(LINK)))
    places = is_sought.nonzero()[0]
    cells = entries.keys[places] & ~LANGUAGE_BITS | posts[places]  # A post's place fits the bits.
    return entries.take(np.sort(places[np.unique(cells, return_index=True)[1]]))


@lru_cache(8)
def _other_forms(codes: tuple[str, ...], *, is_short: bool) -> ListColumn:
    """A foreign word's English, in the other languages. A short query's words also have their keys
    in the languages that stem them otherwise, and its links their other spellings, in none."""
    languages, english = list(map(load_language, codes)), load_language("en")

    def forms(word: str, own: int, translation: int) -> Iterator[int]:
        for language in languages:
            stem, number = key_of(language.stem(word)), number_of(language.code)
            if stem == own and not translation:
                continue
            # A post there that has this very word is also indexed by this, and must count once.
            meant = english_of(word, language.code) if language.zipf(word) else ""
            theirs = key_of(english.stem(meant)) if meant else -1
            is_found = stem == own or theirs == own
            if translation not in (0, own) and not (is_found and theirs == translation):
                yield in_language(translation, number)
            if is_short and not is_found and translation not in (stem, theirs):
                yield in_language(stem, number)

    def compute(lexicon: Lexicon, rows: Places) -> Iterator[list[int]]:
        facts = lexicon.words["kind"][rows], STEMS(lexicon, rows), ENGLISH_STEMS(lexicon, rows)
        columns = (each.tolist() for each in (rows, *facts))
        for row, kind, own, translation in zip(*columns, strict=True):
            if (word := lexicon.spellings[row]).isalpha() or translation:
                yield list(forms(word, own, translation))
            elif kind == LINK and is_short:
                bare = [_LINK_FRAME.sub("", word)]
                parts = product(("", "http://", "https://"), ("", "www."), bare, ("", "/"))
                yield [in_language(key_of(link), 0) for link in map("".join, parts) if link != word]
            else:
                yield []

    return ListColumn(compute, np.int64)
