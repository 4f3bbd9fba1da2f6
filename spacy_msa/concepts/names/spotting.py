"""Which of a post's candidate spans are names, and of what kind."""

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.kernels import kernel
from spacy_msa.arrays.keys import Records
from spacy_msa.concepts.names import records
from spacy_msa.concepts.names.candidates import ANY_WORDS, fits
from spacy_msa.concepts.names.model import UNIT
from spacy_msa.concepts.names.table import NameTable
from spacy_msa.concepts.names.words import CAPITALS, USAGE_FEATURES, Words, usage_of
from spacy_msa.reading.batch import Batch, Mask
from spacy_msa.reading.records import CAPITALISED, FIRST, SHOUTED
from spacy_msa.reading.term import CONTENT, FUNCTION

LEAST_CHANCE = 0.3
LEAST_ORDINARY_CHANCE = (
    0.65  # Of common words in lower case, which are better left to a dictionary.
)
COMMON_ZIPF = 3.0
FAME_ABROAD = 2.0  # The network knows only English, so elsewhere it needs a surer name.
OWN_CHANCE = 0.95  # Of a name from the user's own table, unless it is also an ordinary word.
NEIGHBOURS = 5  # The terms that the network sees: two before a span, its ends, and one after.

# The columns of `_describe_links`: the greatest fame of each kind and of each form, and then these.
_FORMS = len(records.KINDS)
_IS_KNOWN, _FAME, _IS_TOWN, _IS_AREA, _LINK_FEATURES = np.arange(5) + _FORMS + len(records.FORMS)


def neighbours_of(batch: Batch, spans: Records) -> NDArray[np.int32]:
    """A row of terms for each span, with -1 for a place outside its post."""
    first, last = spans["first"], spans["last"]
    places = np.array([first - 2, first - 1, first, last, last + 1])
    start, end = batch.starts[spans["post"]], batch.starts[spans["post"] + 1]
    return np.where((start <= places) & (places < end), places, -1).T


def features_of(batch: Batch, words: Words, spans: Records, table: NameTable) -> NDArray[np.int8]:
    """A row for each span: its neighbours' features, and then its own."""
    first, last, length = spans["first"], spans["last"], spans["length"]
    goes_on = np.append((batch.tags != 0) & ~batch.has(FIRST), False)
    is_known = spans["count"] > 0
    reach = np.full(len(goes_on), -1)  # The last term of any alias that begins by each term.
    np.maximum.at(reach, first[is_known], last[is_known])
    before = np.append(-1, np.maximum.accumulate(reach))[first]
    own = [
        *(length == 1, length == 2, length == 3, spans["capitals"] / length),
        *(spans["words"] == ANY_WORDS, goes_on[first], goes_on[last + 1], last - first >= length),
        *(reach[first] > last, before >= last, before >= first, reach[last] > last),
        np.log1p(spans["count"]) / 2,
        *_capital_shares(batch)[:, spans["post"]],
    ]
    links = np.zeros((len(spans), _LINK_FEATURES), np.int8)
    _describe_links(spans, table.links, table.things, links)
    near = words.features.take(neighbours_of(batch, spans), axis=0)
    near = near.reshape(len(spans), NEIGHBOURS * words.features.shape[1])
    shapes = (np.array(own, np.float32).T * UNIT).round().astype(np.int8)
    return np.hstack([near, shapes, links, usage_of(spans["letters"])])


def _capital_shares(batch: Batch) -> NDArray[np.float64]:
    """How much of each post is capitalised says what a capital is worth there."""
    is_plain, owners = batch.tags == 0, batch.owners
    shares = []
    for kind, flag in (CONTENT, CAPITALISED), (CONTENT, SHOUTED), (FUNCTION, CAPITALISED):
        counted = is_plain & (batch.kinds == int(kind))
        having = np.bincount(owners, counted & batch.has(flag), len(batch))
        shares.append(having / (np.bincount(owners, counted, len(batch)) + 0.5))
    return np.array([*shares, shares[0] + shares[2] == 0])


@kernel(boundscheck=True)
def _describe_links(spans: Records, links: Records, things: Records, features: NDArray) -> None:
    for row in range(len(spans)):
        span, found = spans[row], features[row]
        for at in range(span["start"], span["start"] + span["count"]):
            if fits(links[at], span["words"]):
                thing, form = things[links[at]["thing"]], _FORMS + links[at]["form"]
                fame = int((1 + min(float(thing["fame"]), 8.0)) * UNIT / 3)
                if not found[_IS_KNOWN]:
                    found[_IS_KNOWN], found[_FAME] = UNIT, fame
                    found[_IS_TOWN] = UNIT if thing["level"] == records.TOWN else 0
                    found[_IS_AREA] = UNIT if thing["level"] > records.TOWN else 0
                found[thing["kind"]] = max(found[thing["kind"]], fame)
                found[form] = max(found[form], fame)


def is_own(batch: Batch, spans: Records, features: NDArray[np.int8]) -> Mask:
    """Whether each span is an alias from a user's table, and cannot be the ordinary word."""
    is_listed = features[:, _FORMS + records.OWN - _LINK_FEATURES - USAGE_FEATURES] > 0
    is_ordinary = (features[:, CAPITALS - USAGE_FEATURES] < 0) & (spans["length"] == 1)
    is_ordinary &= batch.words["zipf"][spans["first"]] > COMMON_ZIPF
    return is_listed & (~is_ordinary | batch.has_telling_capital[spans["first"]])


def is_famous(spans: Records, table: NameTable) -> Mask:
    """Whether each span has its capitals, and is the very title of a well-known thing."""
    links = table.links[spans["start"]]
    is_title = (spans["count"] > 0) & (links["form"] <= records.BASE)
    is_written = (spans["capitals"] > 0) & (usage_of(spans["letters"])[:, CAPITALS] > 0)
    return is_title & is_written & (table.things["fame"][links["thing"]] >= FAME_ABROAD)


def best_spans(batch: Batch, spans: Records, chances: NDArray[np.float64]) -> NDArray[np.intp]:
    """The places of the likeliest spans that do not overlap, in order."""
    is_ordinary = (spans["capitals"] == 0) & (batch.words["zipf"][spans["first"]] > COMMON_ZIPF)
    is_ordinary &= (spans["length"] == 1) & (spans["words"] != ANY_WORDS)
    likely = (chances >= np.where(is_ordinary, LEAST_ORDINARY_CHANCE, LEAST_CHANCE)).nonzero()[0]
    order = likely[np.lexsort((-spans["length"][likely].astype(int), -chances[likely]))]
    is_chosen = np.zeros(len(spans), bool)
    _choose(order, spans, np.zeros(len(batch.terms), bool), is_chosen)
    return is_chosen.nonzero()[0]


@kernel
def _choose(order: NDArray, spans: Records, is_taken: NDArray, is_chosen: NDArray) -> None:
    for row in order:
        places = range(spans[row]["first"], spans[row]["last"] + 1)
        is_chosen[row] = True
        for at in places:
            is_chosen[row] &= not is_taken[at]
        for at in places:
            is_taken[at] |= is_chosen[row]
