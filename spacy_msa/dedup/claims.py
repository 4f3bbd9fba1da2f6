"""What each post claims, as records that a window can hold: its words, and their parts in it."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.kernels import helper, kernel
from spacy_msa.arrays.keys import Records, key_of, paired
from spacy_msa.dedup import claim_words as parts
from spacy_msa.dedup import word_facts as facts
from spacy_msa.dedup.claim_words import AT_EDGE, GRAMMAR, NAME, OPENS_CLAUSE, PLAIN, UNIT, WORD
from spacy_msa.dedup.edges import core, edge
from spacy_msa.dedup.specificity import CAPTION_WORDS, POINTING_CAPTION_WORDS, SHORT_REPLY_WORDS
from spacy_msa.dedup.word_facts import FLAGS, code_of
from spacy_msa.reading.batch import Batch
from spacy_msa.reading.layout import body_start
from spacy_msa.reading.records import CAPITALISED, SHOUTED
from spacy_msa.reading.statement import LONG_POST, OLD_TWEET_LENGTHS
from spacy_msa.reading.term import LINK, MARK, MENTION, NEGATION, RETWEET, SYMBOL
from spacy_msa.vectors.table import VectorTable

MOST_WORDS = 128
"""The words after so many are held as one, which another post must have to the letter."""

CLAIM = np.dtype(
    [
        *((name, "i8") for name in ("first", "last", "label", "time", "speaker")),
        ("links", "i8"),  # Their key.
        ("referents", "i8"),  # The key of the mentions and links that may be what it is about.
        ("signs", "u4", 8),
        ("language", "i4"),
        *((name, "?") for name in ("asks", "is_cut", "is_slight", "quotes")),
    ],
    align=True,
)

_ASKING = tuple(map(key_of, "?？؟"))
_HEADING = tuple(map(key_of, (":", "-", "–", "—", "|", "--")))
_JOINING = tuple(map(key_of, "'’\"“”/"))
_ONE = code_of("1")


class Claims(NamedTuple):
    """A CLAIM for each post of a Batch, whose `words` run from its `first` to its `last`.

    `terms` has each word's place among the Batch's terms, and `facts` each term's CLAIM_FACTS.
    """

    batch: Batch
    posts: Records
    words: Records
    terms: NDArray[np.int32]
    facts: Records

    def shown(self, place: int, terms: NDArray[np.int32]) -> tuple[str, ...]:
        """Some of a post's terms as written, or as they are read in a tag or in "isn't"."""
        text, spellings = self.batch.texts[place], self.batch.lexicon.spellings
        words = (
            spellings[row] if tag or kind == NEGATION else text[start:end]
            for row, tag, start, end, kind, _ in self.batch.terms.take(terms).tolist()
        )
        return tuple(dict.fromkeys(words))

    def starts_at_edges(self, place: int) -> list[int]:
        """Where in its text a post has the words that may be decoration, but for labels."""
        own = slice(self.posts[place]["first"], self.posts[place]["last"])
        is_at_edge = (self.words["flags"][own] & AT_EDGE > 0) & (self.words["role"][own] < GRAMMAR)
        return self.batch.terms["start"][self.terms[own][is_at_edge]].tolist()


def claims_of(batch: Batch) -> Claims:
    posts, size = np.zeros(len(batch), CLAIM), len(batch.terms)
    posts["language"] = batch.language_numbers
    table = VectorTable.load()
    posts["signs"] = np.packbits(table.totals(table.vocabulary.of_posts(batch)) > 0, axis=1).view(
        "u4"
    )
    own = parts.CLAIM_FACTS(batch.lexicon, batch.rows * (batch.kinds <= int(SYMBOL)))
    claims = Claims(batch, posts, np.zeros(size, WORD), np.empty(size, np.int32), own)
    lengths = np.fromiter(map(len, batch.texts), np.int32, len(batch))
    known = batch.lexicon.words, batch.column(facts.FACTS)
    _describe(batch.terms, batch.starts, lengths, *known, *claims[1:])
    return claims


@kernel(same_types=True)
def _describe(
    all_terms: Records,
    starts: NDArray,
    lengths: NDArray,
    lexicon: Records,
    known: NDArray,
    posts: Records,
    all_words: Records,
    all_places: NDArray,
    own: Records,
) -> None:
    for place in range(len(posts)):
        post, start, end = posts[place], starts[place], starts[place + 1]
        body = start + body_start(all_terms[start:end], lexicon)
        terms, words, places = all_terms[body:end], all_words[body:end], all_places[body:end]
        count = _list_words(terms, lexicon, known[body:end], own[body:end], post, words, places)
        post["first"], post["last"] = body, body + count
        is_retweet = body > start or post["quotes"]
        post["is_cut"] &= is_retweet or lengths[place] >= LONG_POST
        post["is_cut"] |= is_retweet and lengths[place] in OLD_TWEET_LENGTHS
        if count and post["is_cut"] and (is_retweet or words[count - 1]["role"] != parts.NUMBER):
            _mark_truncated(terms, known[body:end], lengths[place], words[:count], places)
        _mark_names(terms, words[:count], places)
        if post["is_cut"] and (post["links"] or not is_retweet):
            _mark_teaser(terms, lexicon, words[:count], places)
        for at in range(count):
            places[at] += body


@helper
def _list_words(
    terms: Records,
    lexicon: Records,
    about: NDArray,
    own: Records,
    post: Any,
    words: Records,
    places: NDArray,
) -> int:
    """Fill `words`, and `places` with their terms. Give their count."""
    head, tail, size = _statement(terms, about, post)
    count, coming, is_denied, is_credit = 0, OPENS_CLAUSE, False, False
    for at in range(len(terms)):
        term, flags = terms[at], about[at, FLAGS]
        kind, key, is_stated = term["kind"], lexicon[term["row"]]["word"], head <= at <= tail
        is_credit = (is_credit and kind >= MARK) or kind == RETWEET
        is_credit |= flags & facts.CREDITING != 0 and not is_stated
        post["asks"] |= key in _ASKING
        post["quotes"] |= kind == RETWEET and count > 0
        post["is_cut"] |= flags & facts.ELLIPSIS != 0 and at > tail
        is_referent = kind in (MENTION, LINK) and not (flags & facts.WEB_LINK or is_credit)
        if flags & facts.WEB_LINK:
            post["links"] = paired(post["links"], key)
        elif is_referent:
            post["referents"] = paired(post["referents"], key)
            is_stated |= post["is_slight"] or (at == 0 and size <= SHORT_REPLY_WORDS)
        if not is_referent and (flags & facts.SILENT or kind >= MENTION):
            is_glued = (
                0 < at < len(terms) - 1 and terms[at - 1]["end"] + 1 == terms[at + 1]["start"]
            )
            if kind >= SYMBOL and not (is_glued or key in _JOINING):
                coming, is_denied = OPENS_CLAUSE, False
            coming |= own[at]["flags"]
        elif count == MOST_WORDS:
            word = words[count - 1]
            word["stem"] = word["meaning"] = paired(word["stem"], key) >> 32
            word["role"], word["flags"] = parts.NUMBER, 0
        else:
            word, places[count], count = words[count], at, count + 1
            _copy_facts(own[at], word)
            if is_referent:
                word["stem"] = word["meaning"] = key >> 32
                word["role"], word["weight"] = NAME, UNIT
                coming |= parts.ADDRESS
            elif word["stem"] == _ONE and term["end"] - term["start"] > 1:
                word["role"] = GRAMMAR  # "One" seldom counts.
            is_reached = is_denied and word["role"] not in (GRAMMAR, parts.HEDGE, parts.EMPTY)
            coming |= parts.IN_TAG * (term["tag"] != 0) | parts.DENIED * is_reached
            word["flags"] = coming | AT_EDGE * (not is_stated)
            is_denied = word["role"] == parts.NEGATION or (is_denied and not is_reached)
            coming = 0
    post["referents"] = paired(post["referents"], post["links"] * post["is_slight"])
    return count


@helper
def _statement(terms: Records, about: NDArray, post: Any) -> tuple[int, int, int]:
    """The first and last terms that are surely stated, and the number of specific words."""
    head, tail = edge(terms, about, 1, False), edge(terms, about, -1, False)
    first, last, is_introduced = core(terms, about)
    tail = max(tail, last - 1) if is_introduced else tail
    halves, seen = 0, 0
    for at in range(len(terms)):
        halves += (
            about[at, FLAGS] & facts.SPECIFICITY
            if first <= at < last and not (terms[at]["tag"] and at > tail)
            else 0
        )
        seen |= about[at, FLAGS]
    caption = POINTING_CAPTION_WORDS if seen & facts.POINTER else CAPTION_WORDS
    post["is_slight"] = halves // 2 <= caption
    return (head, tail, halves // 2) if head <= tail else (0, len(terms), 0)


@helper
def _copy_facts(fact: Any, word: Any) -> None:
    word["stem"], word["meaning"] = fact["stem"], fact["meaning"]
    word["weight"], word["role"] = fact["weight"], fact["role"]
    for at in range(parts.SIGN_BITS // 32):
        word["signs"][at] = fact["signs"][at]


@helper
def _mark_truncated(
    terms: Records, about: NDArray, length: int, words: Records, places: NDArray
) -> None:
    """The word that an ellipsis follows at once, or that ends the post, may be half a word."""
    for at in range(len(words) - 1, -1, -1):
        then = min(places[at] + 1, len(terms) - 1)
        if terms[places[at]]["end"] == length or about[then, FLAGS] & facts.ELLIPSIS:
            words[at]["flags"] |= parts.TRUNCATED
        if words[at]["flags"] & (AT_EDGE | parts.TRUNCATED) != AT_EDGE:
            break


@helper
def _mark_names(terms: Records, words: Records, places: NDArray) -> None:
    """A capital says nothing at the start of a clause, in a tag, or in a headline full of them."""
    capitals, others = 0, 0
    for at in range(len(words)):
        if words[at]["role"] == PLAIN and not words[at]["flags"] & (OPENS_CLAUSE | AT_EDGE):
            is_capital = terms[places[at]]["flags"] & CAPITALISED != 0
            capitals, others = capitals + is_capital, others + (not is_capital)
    for at in range(len(words)):
        word, case = words[at], terms[places[at]]["flags"] & (CAPITALISED | SHOUTED)
        is_telling = case == CAPITALISED and not word["flags"] & (OPENS_CLAUSE | parts.IN_TAG)
        is_rare = case != 0 and word["weight"] > 1.5 * UNIT
        if word["role"] == PLAIN and (is_rare or (is_telling and capitals <= others + 1)):
            word["role"] = NAME


@helper
def _mark_teaser(terms: Records, lexicon: Records, words: Records, places: NDArray) -> None:
    stated, flag = 0, 0
    for at in range(len(words)):
        if stated >= CAPTION_WORDS and words[at]["flags"] & OPENS_CLAUSE:
            for mark in range(places[at - 1] + 1, places[at]):
                flag |= parts.IN_TEASER * (lexicon[terms[mark]["row"]]["word"] in _HEADING)
        words[at]["flags"] |= flag
        stated += words[at]["role"] < GRAMMAR and not words[at]["flags"] & AT_EDGE
