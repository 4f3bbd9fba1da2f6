"""Following each hashtag with a token for each of its words."""

from numpy.typing import NDArray

from spacy_msa.arrays.kernels import helper, kernel
from spacy_msa.arrays.keys import Records
from spacy_msa.lang.characters import Chars, lower
from spacy_msa.normalization.hashtag_model import TagModel
from spacy_msa.normalization.hashtags import UNDERSCORE, mark_words, word_end
from spacy_msa.reading import records
from spacy_msa.reading.context import REACH
from spacy_msa.reading.cutting import describe
from spacy_msa.reading.lookup import is_usual
from spacy_msa.reading.records import HASHTAG, WORD

_HASHES = tuple(map(ord, "#＃"))


@kernel(same_types=True)
def split_tags(
    tokens: Records,
    starts: NDArray,
    chars: Chars,
    languages: NDArray,
    usual_kinds: int,
    own: Records,
    model: TagModel,
    path: Records,
    found: Records,
) -> None:
    """Copy the tokens to `found`, with the words of their tags, and move `starts` to match."""
    count, done = 0, 0
    for at in range(len(languages)):
        post = tokens[done : starts[at + 1]]
        for place in range(len(post)):
            found[count] = post[place]
            count += 1
            if post[place]["kind"] == HASHTAG and is_usual(post[place], usual_kinds, own):
                count += _split(post, place, chars, languages[at], model, path, found[count:])
        done, starts[at + 1] = starts[at + 1], count


@helper
def _split(
    post: Records,
    place: int,
    chars: Chars,
    language: int,
    model: TagModel,
    path: Records,
    words: Records,
) -> int:
    """Fill `words` with those of the tag at `place`, and give their number."""
    token, first = post[place], post[place]["first"]
    while chars[first] in _HASHES:
        first += 1
    tag, count, start = chars[first : token["last"]], 0, 0
    if not mark_words(tag, language, path, model):
        _mark_as_spelt(tag, post[max(0, place - REACH) : place + REACH], chars, path, model)
    while start < len(tag):
        end = word_end(tag, start, path)
        if tag[start] != UNDERSCORE:
            word, offset = words[count], token["start"] + first - token["first"]
            describe(word, WORD, chars, first + start, first + end, model.characters)
            word["start"], word["end"], word["repair"] = (
                offset + start,
                offset + end,
                token["repair"],
            )
            word["flags"] |= records.IN_TAG
            count += 1
        start = end
    return count


@helper
def _mark_as_spelt(tag: Chars, near: Records, chars: Chars, path: Records, model: TagModel) -> None:
    """If the post itself spells a tag's letters in some words, mark those."""
    for opening in range(len(near)):
        done, at = 0, opening
        while at < len(near) and 0 <= done < len(tag):
            if near[at]["kind"] == WORD:
                done = _continued(tag, done, chars[near[at]["first"] : near[at]["last"]], model)
            at += 1
        if done == len(tag):
            for place in range(len(tag)):
                path[place]["is_cut"] = False
            for word in range(at - 1, opening - 1, -1):
                done -= (
                    near[word]["last"] - near[word]["first"] if near[word]["kind"] == WORD else 0
                )
                path[done]["is_cut"] = True
            return


@helper
def _continued(tag: Chars, done: int, word: Chars, model: TagModel) -> int:
    """How much of the tag is spelt after one more word, or -1 if it does not go on so."""
    if done + len(word) > len(tag):
        return -1
    for at in range(len(word)):
        if lower(word, at, model.characters) != lower(tag, done + at, model.characters):
            return -1
    return done + len(word)
