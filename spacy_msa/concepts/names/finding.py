"""The names in a Batch: what any job calls to know who and where its posts are about."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.keys import Records, key_of
from spacy_msa.arrays.ragged import spans as ranges
from spacy_msa.concepts.folder import damaged
from spacy_msa.concepts.names import records, spotting
from spacy_msa.concepts.names.candidates import candidates_in
from spacy_msa.concepts.names.linking import NOWHERE, best_options, options_of
from spacy_msa.concepts.names.model import Model, load_model
from spacy_msa.concepts.names.records import NO_THING
from spacy_msa.concepts.names.words import Words, words_of
from spacy_msa.concepts.space import ConceptSpace
from spacy_msa.lang.tables import ENGLISH
from spacy_msa.reading.batch import Batch, Mask
from spacy_msa.reading.term import MENTION

FOUND = records.record(
    post="i4",
    first="i4",  # Its first and last terms, in the Batch.
    last="i4",
    space="i4",  # A place in `Names.spaces`.
    column="i4",  # In that space, or NO_THING for a name that it does not know.
    kind="u1",  # A place in KINDS.
    chance="f8",  # That it is a name.
    certainty="f8",  # That it is this thing, if it is a name.
)

# The least chance of a name that no space knows. Most hashtags are slogans.
UNKNOWN_CHANCE, UNKNOWN_TAG_CHANCE = 0.45, 0.8
DOUBTFUL_CHANCE = 0.15
POSTS_AT_ONCE = 5000  # A post's candidates take some 20 KB.

_VIA = key_of("via")
_POSSESSIVES = "'s", "’s", "'S", "’S"


class Name(NamedTuple):
    """One mention, at `start:end` of its post's text. An unknown name's title is as written."""

    post: int
    start: int
    end: int
    title: str
    is_known: bool
    kind: str
    latitude: float | None = None
    longitude: float | None = None
    country: str | None = None


@dataclass(frozen=True)
class Names:
    """`found` has a FOUND record for each mention, in order. Iterating gives each as a Name.

    `doubtful` marks the terms whose capital may well make them a name, found or not.
    """

    batch: Batch
    spaces: Sequence[ConceptSpace]
    found: Records
    doubtful: Mask

    def __iter__(self) -> Iterator[Name]:
        for (post, _, _, number, column, kind, *_), (start, end, text) in zip(
            self.found.tolist(), self.written, strict=True
        ):
            space = self.spaces[number]
            if column == NO_THING:
                yield Name(post, start, end, text, False, records.KINDS[kind])
            else:
                yield Name(post, start, end, space.title(column), True, **space.facts(column))

    def terms(self) -> Mask:
        """Whether each term of the Batch is part of a name."""
        return _covered(self.found, len(self.batch.terms))

    @cached_property
    def written(self) -> list[tuple[int, int, str]]:
        """Each mention's offsets, which take in a whole hashtag, and its own words."""
        return list(self._written())

    def _written(self) -> Iterator[tuple[int, int, str]]:
        batch, found = self.batch, self.found
        first, last = batch.terms.take(found["first"]), batch.terms.take(found["last"])
        has_tag = (first["tag"] | last["tag"]) != 0
        columns = found["post"], first["start"], last["end"], has_tag, found["first"], found["last"]
        for post, start, end, is_tagged, *places in zip(
            *(c.tolist() for c in columns), strict=True
        ):
            text = batch.texts[post][start:end]
            if is_tagged:
                text = _words_in_tags(batch, text, *places)
            elif text.endswith(_POSSESSIVES):
                text, end = text[:-2], end - 2
            yield start, end, text


def find_names(
    batch: Batch,
    spaces: Sequence[ConceptSpace] = (),
    regions: Sequence[Records] = (),
    model: Model | None = None,
) -> Names:
    """The names in the bundled space, or in `spaces`, of which an earlier one has the first choice.

    `regions` has each space's records from `regions.locate`. Only the bundled space marks unknown
    names. In a post that is not English, only the famous and the user's own are found.
    """
    spaces, model = spaces or [ConceptSpace.load("wikinames")], model or load_model()
    if len(batch) <= POSTS_AT_ONCE:
        return _names_in(batch, spaces, regions, model)
    found, doubtful = [], []
    for start in range(0, len(batch), POSTS_AT_ONCE):
        some = batch.take(np.arange(start, min(start + POSTS_AT_ONCE, len(batch))))
        names = _names_in(some, spaces, regions, model)
        names.found["post"] += start
        for field in ("first", "last"):
            names.found[field] += batch.starts[start]
        found.append(names.found)
        doubtful.append(names.doubtful)
    return Names(batch, spaces, np.concatenate(found, dtype=FOUND), np.concatenate(doubtful))


def _names_in(
    batch: Batch, spaces: Sequence[ConceptSpace], regions: Sequence[Records], model: Model
) -> Names:
    words, parts = words_of(batch, model), []
    is_free, is_likely = free_terms(batch), np.zeros(len(batch.terms), bool)
    for number, space in enumerate(spaces):
        region = regions[number] if regions else NOWHERE
        try:
            spans, kinds, chances = rated_spans(batch, words, is_free, space, model)
            at = spotting.best_spans(batch, spans, chances)
            found = _linked(batch, spans.take(at), kinds[at], chances[at], space, region, model)
        except IndexError as error:
            raise damaged(space.path, "its arrays do not fit together") from error
        found["space"] = number
        parts.append(found)
        is_likely |= _covered(spans[chances >= DOUBTFUL_CHANCE], len(is_free))
        is_free &= ~_covered(found, len(is_free))
    found = np.concatenate(parts, dtype=FOUND)
    found = found.take(found["first"].argsort())
    return Names(batch, spaces, found, is_likely & batch.has_telling_capital)


def free_terms(batch: Batch) -> Mask:
    """All but the accounts that a post only came from: "RT @desk:" and "via @desk"."""
    is_free = np.arange(len(batch.terms)) >= batch.bodies[batch.owners]
    is_credit = (batch.kinds[1:] == int(MENTION)) & (batch.words["word"][:-1] == _VIA)
    is_free[1:] &= ~is_credit | batch.opens_post[1:]
    return is_free


def rated_spans(
    batch: Batch, words: Words, is_free: Mask, space: ConceptSpace, model: Model
) -> tuple[Records, NDArray[np.float64], NDArray[np.float64]]:
    """The spans that may be names, with the chances of each kind and of being a name at all."""
    table = space.names
    spans = candidates_in(batch, words.spellings, is_free, table.aliases, table.links)
    if not space.is_wikinames:
        spans = spans[spans["count"] > 0]
    features = spotting.features_of(batch, words, spans, table)
    kinds = model.kinds(features)
    is_english = batch.language_numbers[spans["post"]] == ENGLISH
    chances = (1 - kinds[:, 0]) * (is_english | spotting.is_famous(spans, table))
    chances[spotting.is_own(batch, spans, features)] = spotting.OWN_CHANCE
    return spans, kinds, chances


def _linked(
    batch: Batch,
    names: Records,
    kinds: NDArray[np.float64],
    chances: NDArray[np.float64],
    space: ConceptSpace,
    region: Records,
    model: Model,
) -> Records:
    options = options_of(batch, names, kinds, space.names)
    found = np.zeros(len(names), FOUND)
    found["column"], found["certainty"] = best_options(options, names, model.link_weights, region)
    for field in ("post", "first", "last"):
        found[field] = names[field]
    is_known = found["column"] != NO_THING
    listed = space.names.things["kind"][found["column"]]
    found["kind"] = np.where(is_known, listed, 1 + kinds[:, 1:].argmax(axis=1))
    found["chance"] = chances
    is_handle = batch.kinds[names["first"]] == int(MENTION)  # An unknown one may be anybody's.
    is_tag = (batch.tags[names["first"]] != 0) & (found["kind"] != records.PLACE)
    is_sure = chances >= np.where(is_tag, UNKNOWN_TAG_CHANCE, UNKNOWN_CHANCE)
    return found[is_known | (space.is_wikinames & is_sure & ~is_handle)]


def _covered(found: Records, terms: int) -> Mask:
    is_covered = np.zeros(terms, bool)
    is_covered[ranges(found["first"], found["last"] + 1 - found["first"])] = True
    return is_covered


def _words_in_tags(batch: Batch, text: str, first: int, last: int) -> str:
    """The words with the letter case that the post gives them: "New York" of "#NewYorkFloods"."""
    spellings, lower, words, done = batch.lexicon.spellings, text.lower(), [], 0
    for row in batch.rows[first : last + 1].tolist():
        word = spellings[row]
        if len(lower) == len(text) and (at := lower.find(word, done)) >= 0:
            word, done = text[at : at + len(word)], at + len(word)
        words.append(word)
    return " ".join(words)
