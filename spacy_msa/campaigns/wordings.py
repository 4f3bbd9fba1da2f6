"""A collection's posts as numbered words, which no disguise changes."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.keys import Records
from spacy_msa.arrays.ragged import Ragged, spans
from spacy_msa.campaigns.disguises import skeleton
from spacy_msa.reading.batch import Batch, Mask
from spacy_msa.reading.lexicon import Column
from spacy_msa.reading.scripts import has_unspaced
from spacy_msa.reading.term import COMMONEST_ZIPF, FILLER, FUNCTION, LINK, MENTION, RETWEET

MOST_WORDS = 200  # Of a longer post, only the beginning is compared.
FEWEST_SPACED = 3  # So many single letters in a row are one word: "v o t e".
A_LINK = "{link}"
WEIGHT = 8  # Of a word in an alignment. A link, a mention or a tag weighs 1.

WORD = np.dtype([("word", "i4"), ("spelling", "i4"), ("weight", "i4")])

# Grammar, thanks and sympathy are far likelier in a post than their frequencies say.
_STOCK_CLASSES = ("GREETING", "SYMPATHY", "CHATTER", "REMARK", "GENERIC", "FILLER")
_STOCK_ZIPF = 8.4  # A chance of a quarter.
_UNSPACED = Column(
    lambda lexicon, rows: [bool(has_unspaced(lexicon.spellings[row])) for row in rows.tolist()],
    bool,
)


class Wordings:
    """A retweet has no words, since its author did not paste them.

    Attributes:
        words: Each post's WORD records. Words with one skeleton have the same number.
        spellings: Words as they were written, with the marks that cling to them.
        zipfs: For each word's number, the Zipf value of its commonest spelling.
        is_shared: Whether each post has a link or a credit, as a share button gives it.
        is_personal: Whether each speaks in the first person, or pleads.
    """

    def __init__(self, batches: Iterable[Batch]) -> None:
        numbers: dict[str, int] = defaultdict(count().__next__)
        parts = [_read(batch, numbers) for batch in batches]
        sizes, spelt, weights, zipfs, self.is_shared, self.is_personal = map(
            np.concatenate, zip(*parts, strict=True)
        )
        self.spellings = list(numbers)
        skeletons: dict[str, int] = defaultdict(count(1).__next__, {"": 0})
        words = np.array([skeletons[skeleton(each)] for each in self.spellings], np.int32)[spelt]
        self.zipfs = np.zeros(len(skeletons), np.float32)
        np.maximum.at(self.zipfs, words, zipfs)
        records = np.empty(len(words), WORD)
        records["word"], records["spelling"], records["weight"] = words, spelt, weights
        posts = Ragged.split(records, sizes)
        is_early = np.arange(len(words)) - posts.starts[posts.owners()] < MOST_WORDS
        self.words = posts.select((words > 0) & is_early)

    def __getitem__(self, post: int) -> Records:
        starts, records = self.words
        return records[starts[post] : starts[post + 1]]


def _read(batch: Batch, numbers: dict[str, int]) -> tuple[NDArray, ...]:
    """Each post's number of words; their spellings, weights and Zipf values; the posts' signs."""

    def holds(chosen: Mask) -> Mask:
        return np.bincount(batch.owners, chosen, len(batch)) > 0

    kinds, is_followed = batch.kinds, np.diff(batch.owners, append=-1) == 0
    before_mention = is_followed & (np.roll(kinds, -1) == int(MENTION))
    is_retweet = (batch.bodies > batch.starts[:-1]) | holds(
        (kinds == int(RETWEET)) & before_mention
    )
    is_shared = holds((kinds == int(LINK)) | (batch.in_class("CREDIT") & before_mention))
    is_personal = holds(batch.in_class("PERSONAL") & (batch.tags == 0))
    own = batch.select(~is_retweet[batch.owners])
    firsts, starts, ends = _words(own)
    posts, is_link = own.owners[firsts], own.kinds[firsts] == int(LINK)
    where = zip(posts.tolist(), starts.tolist(), ends.tolist(), is_link.tolist(), strict=True)
    texts = batch.texts
    spelt = [numbers[A_LINK if link else texts[post][a:b]] for post, a, b, link in where]
    is_minor = (own.kinds >= int(MENTION)) | (own.tags > 0)
    zipfs = np.where(own.kinds <= int(FILLER), own.words["zipf"], COMMONEST_ZIPF)
    is_stock = own.in_class(*_STOCK_CLASSES) | (own.kinds == int(FUNCTION))
    zipfs = np.where(is_stock, _STOCK_ZIPF, zipfs).astype(np.float32)
    return (
        np.bincount(posts, minlength=len(batch)),
        np.array(spelt, np.int32),
        np.where(np.maximum.reduceat(is_minor, firsts), 1, WEIGHT).astype(np.int8),
        np.minimum.reduceat(zipfs, firsts),
        is_shared,
        is_personal,
    )


def _words(batch: Batch) -> tuple[NDArray[np.intp], NDArray[np.integer], NDArray[np.integer]]:
    """Each word's first term, start and end. A word is the terms between two spaces, since a
    disguise may be read as several. In a script without spaces, it is a character."""
    starts, ends, kinds = batch.terms["start"], batch.terms["end"], batch.kinds
    is_link, gaps = kinds == int(LINK), starts - np.roll(ends, 1)
    goes_on = ~batch.opens_post
    opens = ~goes_on | (gaps > 0) | (gaps == 0) & (is_link | np.roll(is_link, 1))
    is_letter = (ends - starts == 1) & (kinds <= int(FILLER)) & opens
    is_letter &= np.roll(opens | (kinds > int(FILLER)), -1)
    follows = is_letter & np.roll(is_letter, 1) & goes_on & (gaps == 1)
    runs = np.cumsum(~follows)
    opens &= ~follows | (np.bincount(runs)[runs] < FEWEST_SPACED)
    firsts = opens.nonzero()[0]
    starts, ends = starts[firsts], np.maximum.reduceat(ends, firsts)
    is_unspaced = np.maximum.reduceat(batch.column(_UNSPACED) & (kinds <= int(FILLER)), firsts)
    counts = np.where(is_unspaced, ends - starts, 1)
    starts = spans(starts, counts)
    ends = np.where(is_unspaced.repeat(counts), starts + 1, ends.repeat(counts))
    return firsts.repeat(counts), starts, ends
