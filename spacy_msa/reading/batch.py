"""The Batch: what every job is given in place of text."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.keys import Keys, Records, key_of, keys_of
from spacy_msa.arrays.ragged import Ragged
from spacy_msa.lang.registry import load_language
from spacy_msa.lang.tables import code_of
from spacy_msa.normalization.pieces import Piece, PlacedPieces
from spacy_msa.normalization.settings import Settings
from spacy_msa.posts.post import Post
from spacy_msa.reading import records, steps
from spacy_msa.reading.layout import body_starts
from spacy_msa.reading.lexicon import MEANINGS, STEMS, Column, Lexicon, Places
from spacy_msa.reading.rules import Rules
from spacy_msa.reading.scripts import has_unspaced
from spacy_msa.reading.term import CONTENT, MARK, NEGATION, SYMBOL, Term
from spacy_msa.reading.views import pieces_of, placed_pieces, terms_of

Mask = NDArray[np.bool_]


class Batch(Sequence["Reading"]):
    """Some posts as arrays. Post `i` has the TERM records `terms[starts[i]:starts[i + 1]]`.

    `texts`, `languages` and `starts` go by post, and all other arrays by term. `batch[i]` shows
    one post as objects, which costs far more. `posts` has their ids, times and authors, unless
    they were plain strings. A Batch never changes.
    """

    def __init__(
        self,
        rules: Rules,
        texts: Sequence[str],
        language_numbers: NDArray[np.int32],
        tokens: Ragged,
        terms: Ragged,
        posts: Sequence[Post] | None = None,
    ) -> None:
        self.rules, self.texts, self.language_numbers = rules, texts, language_numbers
        self.tokens, (self.starts, self.terms) = tokens, terms
        self.posts = posts

    @classmethod
    def read(
        cls,
        settings: Settings,
        texts: Sequence[str],
        codes: Iterable[str | None],
        posts: Sequence[Post] | None = None,
    ) -> "Batch":
        """`codes` are the posts' languages. Those that are None or left out are detected."""
        return cls(*steps.read(settings, texts, codes), posts)

    @classmethod
    def of(cls, readings: Sequence["Reading"]) -> "Batch":
        """One Batch of at least one post. All must have been read with the same settings."""
        if isinstance(readings, Batch):
            return readings
        first = readings[0].batch
        if all(each.batch is first for each in readings):
            return first.take(np.array([each.place for each in readings]))
        texts, codes = [each.text for each in readings], [each.language for each in readings]
        return cls.read(first.rules.settings, texts, codes)

    def __len__(self) -> int:
        return len(self.texts)

    def __getitem__(self, place: Any) -> "Reading":  # type: ignore[override]
        return Reading(self, range(len(self.texts))[place])

    def __iter__(self) -> Iterator["Reading"]:
        return (Reading(self, place) for place in range(len(self.texts)))

    def __reduce__(self) -> tuple[Any, ...]:
        """Rows mean nothing in another process, so that one reads the texts again."""
        return Batch.read, (self.rules.settings, self.texts, self.languages, self.posts)

    @property
    def lexicon(self) -> Lexicon:
        return self.rules.lexicon

    @cached_property
    def languages(self) -> list[str]:
        return list(map(code_of, self.language_numbers.tolist()))

    @cached_property
    def rows(self) -> NDArray[np.int32]:
        """Each term's row in the Lexicon. "Storm" shares one with "storm", but "storms" not."""
        return self.terms["row"].copy()

    @property
    def kinds(self) -> NDArray[np.uint8]:
        return self.terms["kind"]

    @property
    def tags(self) -> NDArray[np.int32]:
        """The row of the whole hashtag or cashtag that a term is part of, or 0."""
        return self.terms["tag"]

    def has(self, flag: int) -> Mask:
        """Whether each term has a flag, such as CAPITALISED."""
        return self.terms["flags"] & flag != 0

    @cached_property
    def words(self) -> Records:
        """Each term's WORD_ROW, with its "zipf" and the key of its "word"."""
        return self.lexicon.words.take(self.rows)

    @cached_property
    def spellings(self) -> list[str]:
        """Each term's `word`."""
        return list(map(self.lexicon.spellings.__getitem__, self.rows.tolist()))

    @cached_property
    def stems(self) -> Keys:
        """The key of each term's stem."""
        return STEMS(self.lexicon, self.rows)

    @cached_property
    def meanings(self) -> Keys:
        """The key of each term's meaning."""
        return MEANINGS(self.lexicon, self.rows)

    def column(self, column: Column) -> Any:
        """Each term's value in a job's own column."""
        return column(self.lexicon, self.rows)

    def in_class(self, *names: str) -> Mask:
        """Whether each term is a word of some class of its own language, such as "QUESTION"."""
        return _class_column(names)(self.lexicon, self.rows)

    @cached_property
    def owners(self) -> NDArray[np.intp]:
        """The post that each term is in."""
        return Ragged(self.starts, self.terms).owners()

    @cached_property
    def opens_post(self) -> Mask:
        """Whether each term is the first of its post."""
        return np.diff(self.owners, prepend=-1) > 0

    @cached_property
    def bodies(self) -> NDArray[np.int32]:
        """Where each post's terms go on after the retweet marks that open it."""
        return body_starts(self.terms, self.starts, self.lexicon.words)

    @cached_property
    def opens_sentence(self) -> Mask:
        """Whether no word stands between each term and its post's start, or a mark that may end a
        sentence: any but a comma or a hyphen. Ask before `select` has taken the marks out."""
        kinds, words = self.kinds, self.words["word"]
        is_break = (kinds == int(MARK)) & (words != key_of(",")) & (words != key_of("-"))
        places = np.arange(1, len(kinds) + 1)
        last_word = np.maximum.accumulate(places * ((kinds < int(SYMBOL)) & (self.tags == 0)))
        last_break = np.maximum(np.maximum.accumulate(places * is_break), self.starts[self.owners])
        return np.append(0, last_word)[:-1] <= last_break

    @cached_property
    def has_telling_capital(self) -> Mask:
        """Whether each term is a content word whose capital suggests a name. It does not in a
        hashtag, at the start of a sentence, or in a post without a content word in lower case."""
        is_plain = (self.kinds == int(CONTENT)) & (self.tags == 0)
        has_capital = self.has(records.CAPITALISED)
        has_lower_case = np.bincount(self.owners, is_plain & ~has_capital, len(self)) > 0
        return is_plain & has_capital & ~self.opens_sentence & has_lower_case[self.owners]

    @cached_property
    def negated(self) -> Mask:
        """What the negations reach. Two words, so that "no longer open" denies "open"."""
        return self.reached_by(self.kinds == int(NEGATION))

    def reached_by(self, is_negation: Mask, reach: int = 2) -> Mask:
        """The first content words after each negation, or else the negation itself."""
        negations, reached = is_negation.nonzero()[0], np.zeros(len(is_negation), bool)
        if len(negations):
            content = ((self.kinds == int(CONTENT)) & ~is_negation).nonzero()[0]
            following = content.searchsorted(negations)[:, None] + np.arange(reach)
            words = np.append(content, len(reached)).take(following, mode="clip")
            in_post = words < self.starts[self.owners[negations] + 1, None]
            reached[words[in_post]] = reached[negations[~in_post[:, 0]]] = True
        return reached

    @cached_property
    def said(self) -> "Batch":
        """Without punctuation, mentions, links and retweet marks."""
        return self.select(self.kinds < int(MARK))

    def placed_pieces(self) -> Iterator[PlacedPieces]:
        """What each post's normalised text is made of. It costs far less than `Reading.pieces`."""
        starts, tokens = self.tokens
        posts = zip(self.texts, self.languages, (starts[1:] - starts[:-1]).tolist(), strict=True)
        return placed_pieces(tokens, posts, self.rules)

    def select(self, chosen: Mask) -> "Batch":
        """The same posts, with only some of their terms."""
        terms = Ragged(self.starts, self.terms).select(chosen)
        return Batch(self.rules, self.texts, self.language_numbers, self.tokens, terms, self.posts)

    def take(self, places: Places) -> "Batch":
        """Some of the posts, in any order."""
        texts, numbers = [self.texts[at] for at in places.tolist()], self.language_numbers[places]
        terms = Ragged(self.starts, self.terms).take(places)
        posts = self.posts and [self.posts[at] for at in places.tolist()]
        return Batch(self.rules, texts, numbers, self.tokens.take(places), terms, posts)

    def uncorrected(self) -> "Batch":
        """All the posts' terms as they are read with `spelling=False`."""
        if not self.has(records.CORRECTED).any():
            return self
        tokens = self.tokens.copy()
        with self.lexicon.lock:
            terms = steps.resolved_terms(self.rules, self.texts, tokens, corrects=False)
        return Batch(self.rules, self.texts, self.language_numbers, tokens, terms, self.posts)


class Reading:
    """One post of a Batch as objects, each made when it is first needed."""

    __slots__ = ("_all_terms", "_pieces", "batch", "place")

    def __init__(self, batch: Batch, place: int) -> None:
        self.batch, self.place = batch, place
        self._all_terms: list[Term] | None = None
        self._pieces: list[Piece] | None = None

    @property
    def text(self) -> str:
        return self.batch.texts[self.place]

    @property
    def language(self) -> str:
        return self.batch.languages[self.place]

    @property
    def terms(self) -> list[Term]:
        """What the post says, in order: its words, numbers, emoji and signs."""
        return [term for term in self.all_terms if term.kind < MARK]

    @property
    def all_terms(self) -> list[Term]:
        """The terms, with the punctuation, mentions, links and retweet marks between them."""
        if self._all_terms is None:
            batch, at = self.batch, self.place
            terms = batch.terms[batch.starts[at] : batch.starts[at + 1]]
            self._all_terms = terms_of(terms, self.text, batch.lexicon)
        return self._all_terms

    @property
    def words(self) -> tuple[str, ...]:
        """The terms' words, for a concept space's analyzer. That takes Han, kana and Thai uncut."""
        if not self.text.isascii() and has_unspaced(self.text):
            return tuple(word for piece in self.pieces for word in piece.words)
        said, at = self.batch.said, self.place
        return tuple(said.spellings[said.starts[at] : said.starts[at + 1]])

    @property
    def pieces(self) -> list[Piece]:
        """What the normalised text is made of."""
        if self._pieces is None:
            (starts, tokens), at = self.batch.tokens, self.place
            tokens = tokens[starts[at] : starts[at + 1]]
            self._pieces = pieces_of(tokens, self.text, self.language, self.batch.rules)
        return self._pieces


@cache
def _class_column(names: tuple[str, ...]) -> Column:
    @cache
    def keys(language: int) -> frozenset[int]:
        classes = map(load_language(code_of(language) or "und").words, names)
        return frozenset(keys_of(chain.from_iterable(classes)).tolist())

    def compute(lexicon: Lexicon, rows: Places) -> list[bool]:
        words = lexicon.words.take(rows)
        pairs = zip(words["word"].tolist(), words["language"].tolist(), strict=True)
        return [word in keys(language) for word, language in pairs]

    return Column(compute, bool)
