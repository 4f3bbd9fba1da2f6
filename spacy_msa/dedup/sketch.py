"""A rough sketch of each post: all that the index needs, and all that most posts ever get.

It is made from a Batch's arrays, and is plain data that another process can use. It guesses
generously at what may be decoration, and leaves the decision to the judge.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.kernels import helper, kernel
from spacy_msa.arrays.keys import NO_TEXT, Records, extended, find, paired
from spacy_msa.dedup import word_facts as facts
from spacy_msa.dedup.edges import core, edge
from spacy_msa.dedup.personal import NOBODY, Speaker, checked, text_speakers
from spacy_msa.dedup.specificity import CAPTION_WORDS, POINTING_CAPTION_WORDS, SHORT_REPLY_WORDS
from spacy_msa.dedup.word_facts import CODE, FLAGS, LETTERS
from spacy_msa.posts.post import Post
from spacy_msa.reading.batch import Batch
from spacy_msa.reading.layout import body_start
from spacy_msa.reading.normalizer import Normalizer
from spacy_msa.reading.reader import Reader
from spacy_msa.reading.records import CAPITALISED, IN_TAG
from spacy_msa.reading.statement import LONG_POST, OLD_TWEET_LENGTHS
from spacy_msa.reading.term import FILLER, LINK, MARK, MENTION, RETWEET

WORDING, MEANINGS, ENDING, OPENING, SHORT_OPENING = range(KEYS := 5)
"""A sketch's keys, of which two duplicates nearly always share one. 0 is no key.

Posts with one WORDING are the same to the letter, apart from retweet marks, closing marks and, if
they say enough, links. Rewording leaves the MEANINGS alone, and cutting the OPENING. A byline
changes one edge, and leaves the other alone.
"""

SKETCH = np.dtype(
    [
        ("keys", "i8", KEYS),
        ("earlier", "i4", KEYS),  # For the index: where each key was filed before.
        ("links", "i8"),  # Their key.
        ("position", "i8"),
        ("first", "i4"),  # Its place in `words`.
        ("last", "i4"),
        ("size", "i4"),  # The number of its CORE words.
        ("letters", "i4"),  # Their sum.
        ("start", "i4"),  # The place of its wording in the text. Without one, `end` is 0.
        ("end", "i4"),
        ("stated_end", "i4"),  # The end of its last STATED word.
        ("is_specific", "?"),  # It surely says too much to lean on a link.
        ("is_caption", "?"),  # It surely does lean on one.
        ("may_be_cut", "?"),
        ("is_cut_at_end", "?"),  # It is surely cut off, just where its wording ends.
        ("is_retweet", "?"),
    ],
    align=True,
)

# A sketch's word is its code, followed by these bits.
CORE = 1  # Keys are made of it: it is no tag at an edge, nor a word that labels are made of.
STATED = 2  # It cannot be decoration.
FLAG_BITS = 2


@dataclass(slots=True)
class Sketches:
    """A SKETCH for each post of a Batch. `speakers` has those of the personal posts, by place."""

    rows: Records
    words: NDArray[np.int32]
    speakers: dict[int, Speaker]
    batch: Batch | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return Sketches, (self.rows, self.words, self.speakers)

    def without_batch(self) -> "Sketches":
        """Far smaller. The judge then reads again the few posts that it needs."""
        return replace(self, batch=None)

    def speaker(self, place: int, post: Post) -> Speaker:
        """Another process may not have had the post's record."""
        return checked(self.speakers.get(place, NOBODY), post)


Sketch = tuple[Sketches, int]
"""One post's, by its place."""


class Sketcher:
    """Reads without the speller, which could make two names one, and hides no tag or link."""

    def __init__(self, reader: Reader) -> None:
        usual = {"mentions": "drop", "links": "drop", "retweets": "drop", "hashtags": "split"}
        self.reader = Reader(Normalizer(**reader.to_data() | usual | {"spelling": False}))

    def sketch(self, posts: Iterable[Any]) -> Sketches:
        return self.of(self.reader.batch(posts))

    def each(self, posts: Iterable[Any]) -> list[Sketch]:
        sketches = self.sketch(posts)
        return [(sketches, place) for place in range(len(sketches.rows))]

    def alone(self, post: Post) -> Sketches:
        batch = self.reader.read_many([post.text], [post.language])
        batch.posts = [post]
        return self.of(batch)

    @staticmethod
    def of(batch: Batch) -> Sketches:
        rows, words = np.zeros(len(batch), SKETCH), np.empty(len(batch.terms), np.int32)
        shapes = np.array([[*map(len, batch.texts)], ["\n" in t for t in batch.texts]], np.int32)
        tables = batch.column(facts.FACTS), batch.lexicon.words, facts.phrase_table()
        count = _sketch(batch.terms, batch.starts, *batch.tokens, shapes, *tables, rows, words)
        return Sketches(rows, words[:count], text_speakers(batch), batch)


@kernel(same_types=True)
def _sketch(
    terms: Records,
    starts: NDArray,
    token_starts: NDArray,
    tokens: Records,
    shapes: NDArray,
    known: NDArray,
    lexicon: Records,
    phrases: Records,
    rows: Records,
    words: NDArray,
) -> int:
    """Fill `rows` and `words`, and give the number of words.

    `shapes` has each text's length and whether it has a line break, and `known` each term's facts.
    """
    count = 0
    for place in range(len(rows)):
        row, start, end = rows[place], starts[place], starts[place + 1]
        body = start + body_start(terms[start:end], lexicon)
        post, about = terms[body:end], known[body:end]
        row["position"], row["first"], row["is_retweet"] = place, count, body > start
        row["start"] = post[0]["start"] if len(post) else shapes[0, place]
        count = _list_words(post, about, shapes[1, place] != 0, phrases, row, words, count)
        row["last"] = count
        _key_words(post, about, row, words)
        own = tokens[token_starts[place] : token_starts[place + 1]]
        _key_wording(post, about, own, shapes[0, place], row)
        if row["may_be_cut"]:
            _forgive_last_word(row, words)
        for at in range(1, len(post)):
            row["is_retweet"] |= post[at - 1]["kind"] == RETWEET and post[at]["kind"] == MENTION
    return count


@helper
def _list_words(
    post: Records,
    about: NDArray,
    has_lines: bool,
    phrases: Records,
    row: Any,
    words: NDArray,
    count: int,
) -> int:
    """Add the words that need a partner, unless they are decoration. Give the new count."""
    head, tail = edge(post, about, 1, has_lines), edge(post, about, -1, has_lines)
    first, last, is_introduced = core(post, about)
    tail = max(tail, last - 1) if is_introduced else tail
    at, fewest, most, seen = 0, 0, 0, 0  # Halves of specific words, and all flags.
    has_begun = False
    while at < len(post):
        code, flags, step = about[at, CODE], about[at, FLAGS], 1
        row["may_be_cut"] |= at > tail and flags & facts.ELLIPSIS != 0
        then, seen = at + 1, seen | flags
        if flags & facts.OPENS_PHRASE and then < len(post):
            then += then + 1 < len(post) and post[then]["kind"] == MARK
            found = find(phrases, paired(code, about[then, CODE]))
            if found >= 0 and post[at]["tag"] == post[then]["tag"]:
                code, flags, step = phrases[found]["code"], flags & facts.SPECIFICITY, then + 1 - at
        if not flags & facts.SILENT:
            word = int(code) << FLAG_BITS
            if first <= at < last and not flags & facts.LISTED:
                word |= CORE
                row["size"] += 1
            is_whole = at + 1 == len(post) or not about[at + 1, FLAGS] & facts.ELLIPSIS
            if head <= at <= tail:
                word |= STATED
                row["stated_end"] = post[at]["end"]
                fewest += flags & facts.SPECIFICITY if is_whole else 0
            words[count] = word
            count += 1
        for each in range(at, at + step):
            if first <= each < last and post[each]["kind"] < FILLER:
                row["letters"] += about[each, LETTERS]
            has_begun |= post[each]["kind"] < FILLER and not post[each]["tag"]
            if (has_begun or each >= first) and (each < last or each <= tail):
                most += about[each, FLAGS] & facts.SPECIFICITY
        at += step
    is_reply = len(post) > 1 and post[0]["kind"] == MENTION and post[1]["kind"] != MARK
    is_short = most // 2 <= SHORT_REPLY_WORDS and not seen & facts.WEB_LINK
    if is_reply and (
        is_short or (about[1, FLAGS] & facts.VERB and not post[1]["flags"] & CAPITALISED)
    ):
        words[row["first"]] |= STATED
    caption = POINTING_CAPTION_WORDS if seen & facts.POINTER else CAPTION_WORDS
    row["is_specific"] = fewest // 2 > caption
    row["is_caption"] = (most // 2 <= CAPTION_WORDS or head >= len(post)) and not is_reply
    return count


@helper
def _key_words(post: Records, about: NDArray, row: Any, words: NDArray) -> None:
    keys, size, done = row["keys"], row["size"], 0
    if not size:  # Then its labels, fillers and emoji are what it says.
        for at in range(len(post)):
            if post[at]["kind"] < MARK:
                keys[MEANINGS] += extended(NO_TEXT, about[at, CODE]) >> 20
        return
    keys[ENDING] = keys[OPENING] = keys[SHORT_OPENING] = NO_TEXT
    for at in range(row["first"], row["last"]):
        if words[at] & CORE:
            code = words[at] >> FLAG_BITS
            keys[MEANINGS] += extended(extended(NO_TEXT, code) >> 20, code) >> 20
            if done >= size - 4:
                keys[ENDING] = extended(keys[ENDING], code)
            if done < 5 if size > 5 else done >= size - 3:
                keys[OPENING] = extended(keys[OPENING], code)
            if done < 3:
                keys[SHORT_OPENING] = extended(keys[SHORT_OPENING], code)
            done += 1


@helper
def _key_wording(post: Records, about: NDArray, tokens: Records, size: int, row: Any) -> None:
    """A token's width tells a struck-out word from its repair, and its spacing "- 5" from "-5"."""
    key, wording, links, done, before, has_dots = NO_TEXT, NO_TEXT, 0, 0, -1, False
    for at in range(len(post)):
        flags = about[at, FLAGS]
        while done < len(tokens) and tokens[done]["start"] < post[at]["end"]:
            token, done = tokens[done], done + 1
            if flags & facts.WEB_LINK:
                links = paired(links, token["text"])
            elif token["start"] >= row["start"] and not token["flags"] & IN_TAG:
                shape = 2 * (token["end"] - token["start"]) + (token["start"] == before)
                key, before = paired(extended(key, shape), token["text"]), token["end"]
        if flags & (facts.WEB_LINK | facts.CLOSING):
            has_dots |= flags & facts.ELLIPSIS != 0 and post[at]["kind"] != LINK
        else:
            wording, row["end"], has_dots = key, post[at]["end"], False
    if not row["end"]:
        wording = extended(key, size)
    row["links"], row["keys"][WORDING] = links, paired(wording, 0 if row["is_specific"] else links)
    is_old_retweet = row["is_retweet"] and size in OLD_TWEET_LENGTHS and row["end"] == size
    row["may_be_cut"] |= is_old_retweet
    row["is_cut_at_end"] = is_old_retweet or (
        has_dots and (row["is_retweet"] or links != 0 or size >= LONG_POST)
    )


@helper
def _forgive_last_word(row: Any, words: NDArray) -> None:
    """It may be half a word."""
    at = row["last"] - 1
    while at > row["first"] and not words[at] & STATED:
        at -= 1
    if at > row["first"]:
        words[at] &= ~(CORE | STATED)
