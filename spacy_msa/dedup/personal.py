"""Whom a short statement about oneself, or a plea, speaks for.

"I am safe" says something else from each person who writes it. Such a post has a speaker, and
repeats only a post with the same speaker. Every job that drops or folds copies asks here.
"""

from collections.abc import Sequence
from functools import cache
from hashlib import blake2b
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.kernels import helper, kernel
from spacy_msa.arrays.keys import Records
from spacy_msa.dedup.copy_group import is_flagged_retweet
from spacy_msa.lang.registry import load_language
from spacy_msa.lang.tables import code_of
from spacy_msa.posts.post import Post
from spacy_msa.reading.batch import Batch
from spacy_msa.reading.decoration import listed
from spacy_msa.reading.lexicon import Column, Lexicon, Places
from spacy_msa.reading.reader import Reader
from spacy_msa.reading.records import FIRST, SHOUTED
from spacy_msa.reading.scripts import has_unspaced
from spacy_msa.reading.term import MARK, MENTION, NEGATION, NUMBER, RETWEET, SYMBOL

MOST_WORDS = 20
"""Two people do not happen to write a longer text alike: one of them pasted it."""

FEW_WORDS = 5
"""The language of a text this short is a guess, so the words of every language count."""

# What a word shows in its own language. Shifted by _IN_ANY, what it shows in any.
_PERSONAL, _OPENER, _NEGATED_OPENER, _IN_ANY = 1, 2, 4, 3
_UNSPACED, _ENDS_CLAUSE, _OPENS_QUOTE, _CLOSES_QUOTE, _HYPHEN = (64 << bit for bit in range(5))
_MARKS = dict.fromkeys(".,:;!?", _ENDS_CLAUSE) | {"-": _HYPHEN, '"': _OPENS_QUOTE | _CLOSES_QUOTE}
_MARKS |= dict.fromkeys("“«", _OPENS_QUOTE) | dict.fromkeys("”»", _CLOSES_QUOTE)


class Speaker(NamedTuple):
    """`key` is a hash of the person's name. A retweet is not their `own` post, and stays a copy."""

    key: str | None = None
    is_own: bool = False

    def may_repeat(self, key: str | None) -> bool:
        """Whether the post can be a copy of one whose speaker has this key."""
        return not self.is_own or key == self.key


NOBODY = Speaker()


def speakers_of(batch: Batch) -> list[Speaker]:
    """For each post, its author if it is personal, or whom a retweet of one names, or NOBODY."""
    speakers = [NOBODY] * len(batch)
    for place, speaker in text_speakers(batch).items():
        assert batch.posts
        speakers[place] = checked(speaker, batch.posts[place])
    return speakers


def text_speakers(batch: Batch) -> dict[int, Speaker]:
    """The speakers of the personal posts, in order of place, as far as their texts show."""
    if not (batch.posts and any(post.author for post in batch.posts)):
        return {}
    signs, is_own = np.empty(len(batch), np.int32), np.zeros(len(batch.terms), bool)
    _find_signs(batch.terms, batch.bodies, batch.starts, batch.column(_SIGNS), is_own, signs)
    speakers, spellings = {}, batch.lexicon.spellings
    for place in signs.nonzero()[0].tolist():
        name = str(batch.posts[place].author or "").strip().removeprefix("@")
        start, body, end = batch.starts[place], batch.bodies[place], batch.starts[place + 1]
        if name and signs[place] == _UNSPACED:
            own = "".join([spellings[row] for row in batch.rows[body:end][is_own[body:end]]])
            name *= len(own) <= 2 * MOST_WORDS and any(map(own.__contains__, _unspaced_signs()))
        if name:
            if body > start:
                named = batch.rows[start:body][batch.kinds[start:body] == int(MENTION)]
                name = spellings[named[-1]].removeprefix("@")
            digest = blake2b(name.casefold().encode(errors="replace"), digest_size=8)
            speakers[place] = Speaker(digest.hexdigest(), bool(body == start))
    return speakers


def checked(speaker: Speaker, post: Post) -> Speaker:
    """A retweet that only its record marks does not speak for its author."""
    return NOBODY if speaker.is_own and is_flagged_retweet(post) else speaker


def stored_speaker(post: Post) -> str | None:
    """The key in a saved state's row. Older versions have none, and so stand for no one's post."""
    key = (post.record or {}).get("speaker")
    if not isinstance(key, str | None):
        raise ValueError("a post's speaker is not a string")
    return key


def parted_by_speaker(posts: Sequence[Post] | Batch, originals: Sequence[int]) -> list[int]:
    """Correct each post's original, by its place, where copies were found from the texts alone."""
    parted, first = list(originals), dict[tuple[int, str | None], int]()
    copies = [place for place, original in enumerate(originals) if place != original]
    if isinstance(posts, Batch):
        speakers = dict(enumerate(speakers_of(posts)))
    else:
        places = [at for at in {*copies, *(originals[at] for at in copies)} if posts[at].author]
        found = map(speakers_of, Reader().batches([posts[at] for at in places]))
        speakers = dict(zip(places, chain.from_iterable(found), strict=True))
    for place in copies:
        if (speaker := speakers.get(place, NOBODY)).is_own:
            original = originals[place]
            first[original, speakers.get(original, NOBODY).key] = original
            parted[place] = first.setdefault((original, speaker.key), place)
    return parted


@kernel
def _find_signs(
    terms: Records,
    bodies: NDArray,
    starts: NDArray,
    shown: NDArray,
    is_own: NDArray,
    signs: NDArray,
) -> None:
    """A post's sign is _PERSONAL, 0, or _UNSPACED if its words that are `is_own` must be joined."""
    for place in range(len(signs)):
        start, end = bodies[place], starts[place + 1]
        _mark_own_words(terms[start:end], shown[start:end], is_own[start:end])
        found, if_shouting, length, opens, is_shouting = 0, 0, 0, True, True
        for at in range(start, end):
            term = terms[at]
            opens |= shown[at] & _ENDS_CLAUSE != 0
            if not is_own[at]:
                continue
            length += not term["tag"] and (at == start or terms[at - 1]["end"] < term["start"])
            if term["kind"] >= SYMBOL:
                continue
            is_negated = at + 1 < end and terms[at + 1]["kind"] == NEGATION
            wanted = _PERSONAL | (_OPENER | _NEGATED_OPENER * is_negated) * opens
            sign = shown[at] & (wanted | wanted << _IN_ANY | _UNSPACED)
            if term["flags"] & SHOUTED and term["end"] - term["start"] == 2:
                if_shouting |= sign  # Otherwise "US" and "EU" are no pronouns.
            else:
                found, opens = found | sign, opens and term["kind"] == NUMBER
            if term["flags"] & FIRST and term["end"] - term["start"] > 1 and term["kind"] != NUMBER:
                is_shouting &= term["flags"] & SHOUTED != 0
        found |= if_shouting * is_shouting
        is_personal = found % (1 << _IN_ANY) if length > FEW_WORDS else found
        signs[place] = _UNSPACED if found & _UNSPACED else is_personal != 0 and length <= MOST_WORDS


@helper
def _mark_own_words(post: Records, shown: NDArray, is_own: NDArray) -> None:
    """Not links, mentions, slogans in tags, codes such as "I-95", nor a quotation or a retweet."""
    quote = -1
    for at in range(len(post)):
        term, after = post[at], min(at + 1, len(post) - 1)
        if term["kind"] == RETWEET and post[after]["kind"] == MENTION:
            return
        in_slogan = term["tag"] != 0 and not term["flags"] & post[after]["flags"] & FIRST
        is_code = at + 2 < len(post) and post[at + 2]["start"] == term["end"] + 1
        is_code = is_code and shown[after] & _HYPHEN != 0 and post[at + 2]["kind"] == NUMBER
        is_own[at] = term["kind"] <= MARK and not (in_slogan or is_code)
        if quote >= 0 and shown[at] & _CLOSES_QUOTE:
            for each in range(quote, at + 1):
                is_own[each] = False
            quote = -1
        elif at and shown[at] & _OPENS_QUOTE and post[at - 1]["end"] < term["start"]:
            quote = at


def _signs(lexicon: Lexicon, rows: Places) -> list[int]:
    signs = []
    for row, number in zip(rows.tolist(), lexicon.words["language"][rows].tolist(), strict=True):
        word = lexicon.spellings[row]
        if not number:
            signs.append(_MARKS.get(word[:1], 0))
        elif not word.isascii() and has_unspaced(word):
            signs.append(_UNSPACED)
        else:
            word = word.partition("'")[0]
            sign = _sign(word, None)
            signs.append(sign and sign << _IN_ANY | _sign(word, code_of(number)))
    return signs


_SIGNS = Column(_signs, np.int32)


def _sign(word: str, language: str | None) -> int:
    """What a word shows in this language, or in any."""
    anywhere, opening, negated, endings = _classes(language)
    is_personal = word in anywhere or word.endswith(endings)
    return (
        _PERSONAL * is_personal | _OPENER * (word in opening) | _NEGATED_OPENER * (word in negated)
    )


@cache
def _classes(
    language: str | None,
) -> tuple[frozenset[str], frozenset[str], set[str], tuple[str, ...]]:
    words_of = load_language(language).words if language else listed
    openers = words_of("PERSONAL_OPENER")
    negated = {phrase.partition("_")[0] for phrase in openers if "_" in phrase}
    return words_of("PERSONAL"), openers, negated, tuple(words_of("PERSONAL_ENDING"))


@cache
def _unspaced_signs() -> list[str]:
    """The personal words of the scripts that have no spaces."""
    return list(filter(has_unspaced, listed("PERSONAL")))
