"""Whom a short statement about oneself, or a plea, speaks for.

"I am safe" says something else from each person who writes it. Such a post has a speaker, and
repeats only a post with the same speaker. Every job that drops or folds copies asks here.
"""

import re
from collections.abc import Sequence
from functools import cache
from hashlib import blake2b
from typing import NamedTuple

import regex

from spacy_msa.dedup.copy_group import is_flagged_retweet
from spacy_msa.dedup.layout import RETWEETS
from spacy_msa.dedup.tokens import listed
from spacy_msa.lang.registry import load_language
from spacy_msa.posts.post import Post
from spacy_msa.reading.batch import Batch
from spacy_msa.reading.normalizer import Normalizer
from spacy_msa.reading.scripts import has_unspaced

MOST_WORDS = 20
"""Two people do not happen to write a longer text alike: one of them pasted it."""

FEW_WORDS = 5
"""The language of a text this short is a guess, so the words of every language count."""

_HANDLES = re.compile(r"@([\w.@-]*\w)").findall
# Links, mentions, codes such as "I-95", and other people's words: a quotation or a retweet.
_NOT_OWN = re.compile(
    r'https?:\S+|@\w+|\w-\d|(?<=\S )["“«][^"“”«»]*["”»]|\b[RM]T:? ?@.*', re.DOTALL
).sub
_ACRONYMS = re.compile(r"[A-Z](?<!\w.)[A-Z]\b").sub  # "US" and "EU" are no pronouns.
_LETTERS = "".join(char.lower() if char.isalpha() else " " for char in map(chr, range(128)))
_WORDS = regex.compile(r"[\p{L}\p{M}]+").findall
_CLAUSES = re.compile(r"[.,:;!?\n]").split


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
    if not batch.posts:
        return [NOBODY] * len(batch)
    normalizer = Normalizer()
    return [speaker_of(post, normalizer) for post in batch.posts]


def speaker_of(post: Post, normalizer: Normalizer) -> Speaker:
    """The author of a personal post, or whom a retweet of one names. Any other post has NOBODY."""
    if not (post.author and (name := str(post.author).strip().removeprefix("@"))):
        return NOBODY
    text = post.text
    if marks := RETWEETS(text):
        name, text = _HANDLES(marks[0])[-1], text[marks.end() :]
    if not _is_personal(text, post.language, normalizer):
        return NOBODY
    if not marks and is_flagged_retweet(post):
        return NOBODY
    digest = blake2b(name.casefold().encode(errors="replace"), digest_size=8)
    return Speaker(digest.hexdigest(), not marks)


def stored_speaker(post: Post) -> str | None:
    """The key in a saved state's row. Older versions have none, and so stand for no one's post."""
    key = (post.record or {}).get("speaker")
    if not isinstance(key, str | None):
        raise ValueError("a post's speaker is not a string")
    return key


def parted_by_speaker(
    posts: Sequence[Post] | Batch, originals: Sequence[int], normalizer: Normalizer | None = None
) -> list[int]:
    """Correct each post's original, by its place, where copies were found from the texts alone."""
    normalizer = normalizer or Normalizer()
    posts = (posts.posts or list(map(Post, posts.texts))) if isinstance(posts, Batch) else posts
    parted, first = list(originals), dict[tuple[int, str | None], int]()
    for place, original in enumerate(originals):
        if place != original and (speaker := speaker_of(posts[place], normalizer)).is_own:
            first[original, speaker_of(posts[original], normalizer).key] = original
            parted[place] = first.setdefault((original, speaker.key), place)
    return parted


def _is_personal(text: str, declared: str | None, normalizer: Normalizer) -> bool:
    """Most posts have no personal word of any language, and that is the quickest to see."""
    if not text.isascii() and has_unspaced(text):
        own = "".join(_NOT_OWN(" ", text).split())
        return len(own) <= 2 * MOST_WORDS and any(map(own.__contains__, _parts()))
    words = _words(text)
    if not _has_sign(words, words, None):
        return False
    own = _NOT_OWN(" ", text)
    if (length := len(own.split()) - own.count(" #")) > MOST_WORDS:
        return False
    own = own if own.isupper() else _ACRONYMS(" ", own)
    words = _words(own)
    openers = [word for clause in _CLAUSES(own) for word in _words(clause)[:1]]
    return _has_sign(words, openers, None) and (
        length <= FEW_WORDS or _has_sign(words, openers, normalizer.language_of(text, declared))
    )


def _words(text: str) -> list[str]:
    return text.translate(_LETTERS).split() if text.isascii() else _WORDS(text.lower())


def _has_sign(words: list[str], openers: list[str], language: str | None) -> bool:
    """Whether one of them is personal in this language, or in any."""
    anywhere, opening, endings = _signs(language)
    is_listed = not (anywhere.isdisjoint(words) and opening.isdisjoint(openers))
    return is_listed or any(map(f"{' '.join(words)} ".__contains__, endings))


@cache
def _signs(language: str | None) -> tuple[frozenset[str], frozenset[str], list[str]]:
    words_of = load_language(language).words if language else listed
    endings = [f"{ending} " for ending in words_of("PERSONAL_ENDING")]
    return words_of("PERSONAL"), words_of("PERSONAL_OPENER"), endings


@cache
def _parts() -> list[str]:
    """The personal words of the scripts that have no spaces."""
    return list(filter(has_unspaced, listed("PERSONAL")))
