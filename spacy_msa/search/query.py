"""What a query asks for: its words, and the phrases that must appear."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from spacy_msa.errors import InputError
from spacy_msa.lang.language import without_accents
from spacy_msa.lang.registry import load_language
from spacy_msa.posts.post import Post, as_post
from spacy_msa.reading.batch import Reading
from spacy_msa.reading.reader import Reader
from spacy_msa.reading.term import MARK, MENTION, Term
from spacy_msa.search.keys import SOUGHT_KINDS, keys_of

MOST_TYPED_WORDS = 12  # A longer query with words outside its quotes is taken to be a post.

_QUOTED = re.compile(r'["“„«]([^"“”„«»]+)["”“»]')


class Query(NamedTuple):
    """`words` has each word to look for, with its stem in each language that it may be in."""

    reading: Reading
    words: dict[Term, list[str]]
    phrases: list["Query"]

    @classmethod
    def of(cls, query: Any, reader: Reader, languages: Sequence[str]) -> "Query":
        """`languages` are those of the index. A few words are too few to tell their own."""
        post = as_post(query, 0)
        is_typed = not isinstance(query, Post)
        if is_typed and not _QUOTED.sub(r"\1", post.text).strip(' \t\r\n"“”'):
            raise InputError("The query is empty. Pass a few words, or a post.")
        reading = reader.read(post.text, post.language)
        is_short = is_typed and len(post.text.split()) <= MOST_TYPED_WORDS
        others = [code for code in languages if code != reading.language and is_short]
        phrases = []
        if is_short or (is_typed and not _QUOTED.sub("", post.text).strip()):
            quoted = (reader.read(text, reading.language) for text in _QUOTED.findall(post.text))
            phrases = [cls(each, _words(each, languages), []) for each in quoted if _wording(each)]
        return cls(reading, _words(reading, others), phrases)

    @property
    def usual_threshold(self) -> float:
        """The more words a query has, the better some post matches it by chance."""
        return 0.0 if self.phrases else 0.3 if len(self.words) <= 5 else 0.5

    def is_in(self, post: Reading) -> bool:
        """Whether the post has these very words in a row, whatever their case and accents."""
        return f" {_wording(self.reading)} " in f" {_wording(post)} "


def _words(reading: Reading, languages: Sequence[str]) -> dict[Term, list[str]]:
    """The content words or, in a query such as "to be or not to be", all of them."""
    keys = list({key.stem: key for key in keys_of(reading)}.values())
    chosen = [key for key in keys if key.kind in SOUGHT_KINDS] or keys
    return {key: _stems(key, languages) if languages else [key.stem] for key in chosen}


def _stems(key: Term, languages: Sequence[str]) -> list[str]:
    others = (load_language(code).stem(key.word) for code in languages if key.word.isalpha())
    return list(dict.fromkeys([key.stem, *others]))


def _wording(reading: Reading) -> str:
    said = (term for term in reading.all_terms if term.kind < MARK or term.kind is MENTION)
    return " ".join([without_accents(term.word) for term in said])
