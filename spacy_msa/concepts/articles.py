"""The concepts of a space of articles: the search's hits that a post's own words point to."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, pairwise
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from spacy_msa.arrays.batching import batched
from spacy_msa.concepts.concept import Found
from spacy_msa.concepts.ranking import TunedSpace
from spacy_msa.concepts.space import ConceptSpace
from spacy_msa.concepts.vectors import EXPLICIT
from spacy_msa.lang.english.wordnet import load_wordnet
from spacy_msa.normalization.settings import Settings
from spacy_msa.reading.batch import Batch
from spacy_msa.reading.term import CONTENT, NUMBER
from spacy_msa.vectors.encoder import Embedder

CANDIDATES = 20  # By the search's score. Each word's best hits are added to them.
HITS_PER_WORD = 10
LEAST_SHARE = 0.5  # Of the strongest concept's weight.
MOST_IMPLIED = 5
# Among more concepts than this, some match any post by chance. So weak matches that the post does
# not name are left out, and so is what the rules imply.
SMALL_SPACE = 1000
LEAST_WEIGHT = 0.2
# What an article's weight owes to its text alone, to a title that is close to the post in meaning,
# and to a title whose words are all in the post.
TEXT_WEIGHT, MEANING_WEIGHT, TITLE_WEIGHT = 0.05, 0.65, 0.3
# Held against an article that the post does not name outright, less with each word in its text.
DOUBT = 0.6

POSTS_AT_ONCE = 256  # A post has about a hundred candidates, whose titles need vectors.

Hits = tuple[NDArray[np.uint32], NDArray[np.float32]]

_VERBATIM = Settings.from_options(Settings.all_off())
_IS_ENGLISH: WeakKeyDictionary[ConceptSpace, bool] = WeakKeyDictionary()


class _Word(NamedTuple):
    """A term of a post or a title. `stem` is a key, and `start` its place in the text."""

    stem: int
    word: str
    is_query: bool
    start: int


class _Candidate(NamedTuple):
    """An article, its share of the highest possible score, and the words that found it."""

    column: int
    share: float
    words: list[str]


class _Title(NamedTuple):
    """`name` is the title without its bracket, and `terms` has the words of that."""

    name: str
    is_qualified: bool
    terms: list[_Word]
    vector: NDArray[np.float32]


class _Match(NamedTuple):
    """The post's words that are in the article's title, and those that are only in its text."""

    weight: float
    column: int
    name: str
    own: list[str]
    others: list[str]
    is_named: bool


def choose_articles(batch: Batch, tuned: TunedSpace, embedder: Embedder) -> list[list[Found]]:
    """Each post's concepts, strongest first."""
    space, said = tuned.space, _words(batch)
    queries = [
        [w.word for w in words if w.is_query] if language == "en" or not _is_english(space) else []
        for words, language in zip(said, batch.languages, strict=True)
    ]
    hits = _search(set(chain.from_iterable(queries)), tuned)
    candidates = (_candidates({word: hits[word] for word in words}) for words in queries)
    posts = zip(candidates, batch.languages, said, embedder.vectors(batch), strict=True)
    is_small, found = len(space) <= SMALL_SPACE, []
    for some in batched(posts, POSTS_AT_ONCE):
        wanted = list({(c.column, language) for each, language, *_ in some for c in each})
        known = dict(zip(wanted, _titles(space, wanted, embedder), strict=True))
        for each, language, words, post in some:
            titles = [known[candidate.column, language] for candidate in each]
            vectors = np.array([title.vector for title in titles]).reshape(-1, len(post))
            closeness = vectors.dot(post).clip(0, 1).tolist()
            matches = map(partial(_match, {w.stem: w.word for w in words}), each, titles, closeness)
            likely = (m for m in matches if is_small or m.is_named or m.weight >= LEAST_WEIGHT)
            chosen = _distinct(likely)
            found.append(chosen + _implied(chosen, tuned) if is_small else chosen)
    return found


def _words(batch: Batch) -> list[list[_Word]]:
    """A letter or two in a hashtag, as in "#rescuePH", could stand for anything."""
    said = batch.said
    is_long = np.fromiter(map(len, said.spellings), int) > 2
    is_query = (said.kinds == int(CONTENT)) | (said.kinds == int(NUMBER))
    is_query &= is_long | (said.tags == 0)
    columns = said.stems.tolist(), said.spellings, is_query.tolist(), said.terms["start"].tolist()
    words = list(map(_Word, *columns))
    return [words[start:end] for start, end in pairwise(said.starts.tolist())]


def _search(words: set[str], tuned: TunedSpace) -> dict[str, Hits]:
    """An article's score is a sum over words, so searching for each shows which found it."""
    starts, columns, scores = tuned.search([[word] for word in words])
    hits = {}
    for word, start, end in zip(words, starts, starts[1:], strict=False):
        best_first = start + np.lexsort((columns[start:end], -scores[start:end]))
        hits[word] = columns[best_first], scores[best_first]
    return hits


def _candidates(hits: dict[str, Hits]) -> list[_Candidate]:
    """The articles with the best total score, and each word's own best."""
    if not hits:
        return []
    lengths = [len(columns) for columns, _ in hits.values()]
    columns, scores = map(np.concatenate, zip(*hits.values(), strict=True))
    ranks = np.concatenate(list(map(np.arange, lengths)))
    articles, places = np.unique(columns, return_inverse=True)
    shares = np.bincount(places, scores) / (scores[ranks == 0].sum() or 1)
    is_kept = np.zeros(len(articles), bool)
    is_kept[np.argsort(-shares, kind="stable")[:CANDIDATES]] = True
    is_kept[places[ranks < HITS_PER_WORD]] = True
    kept = np.flatnonzero(is_kept).tolist()
    found = {at: _Candidate(int(articles[at]), float(shares[at]), []) for at in kept}
    finders = np.array(list(hits), object).repeat(lengths)
    for at, word in zip(places[is_kept[places]].tolist(), finders[is_kept[places]], strict=True):
        found[at].words.append(word)
    return list(found.values())


def _match(words: dict[int, str], candidate: _Candidate, title: _Title, closeness: float) -> _Match:
    """`words` has the post's word for each stem."""
    named = [term for term in title.terms if term.stem in words]
    own = list(dict.fromkeys(words[term.stem] for term in named if term.is_query))
    others = [word for word in candidate.words if word not in own]
    is_named = bool(own) and len(named) == len(title.terms)
    weight = TEXT_WEIGHT + MEANING_WEIGHT * closeness + TITLE_WEIGHT * is_named
    if not is_named or title.is_qualified:
        weight *= 1 - DOUBT / (1 + len(others))
    if is_named:
        weight **= 1 / len(own) ** 0.5  # "Health insurance" says more than "Health".
    weight *= candidate.share**0.25
    return _Match(weight, candidate.column, title.name, own, others, is_named)


def _distinct(matches: Iterable[_Match]) -> list[Found]:
    """The strongest articles, each of which must account for a word that none before it does."""
    weighed = sorted(matches, key=lambda match: -match.weight)
    chosen: list[Found] = []
    names: set[str] = set()
    used: set[str] = set()
    for weight, column, name, own, others, _ in weighed:
        if weight < LEAST_SHARE * weighed[0].weight:
            break
        if name not in names and not used.issuperset(own or others):
            chosen.append((column, round(weight, 4), own + others, None))
            names.add(name)
            used.update(own or others)
    return chosen


def _implied(chosen: list[Found], tuned: TunedSpace) -> list[Found]:
    """What the rules add to the strongest concept. These come last, and share its words."""
    if not chosen:
        return []
    (source, _, words, *_), lowest = chosen[0], chosen[-1][1]
    hit = np.array([0, 1]), np.array([source], np.uint32), np.array([lowest], np.float32)
    taken = {each[0] for each in chosen}
    vector = tuned.expand(hit)[0].strongest(MOST_IMPLIED + 1)
    return [
        (column, round(min(weight, lowest), 4), words, source)
        for column, weight, via in zip(*(array.tolist() for array in vector), strict=True)
        if via != EXPLICIT and column not in taken
    ]


def _titles(
    space: ConceptSpace, wanted: list[tuple[int, str]], embedder: Embedder
) -> Iterator[_Title]:
    """Each column's title, read in a language."""
    titles = [space.title(column) for column, _ in wanted]
    batch = Batch.read(_VERBATIM, titles, [language for _, language in wanted])
    for title, words, vector in zip(titles, _words(batch), embedder.vectors(batch), strict=True):
        name = title.partition(" (")[0]
        yield _Title(name.lower(), name != title, [w for w in words if w.start < len(name)], vector)


def _is_english(space: ConceptSpace) -> bool:
    """A space does not record its language. In an English one, WordNet knows most title words."""
    if space not in _IS_ENGLISH:
        columns = [(column, "en") for column in range(0, len(space), len(space) // 300 + 1)]
        titles = _titles(space, columns, Embedder())
        words = [w.word for title in titles for w in title.terms if w.is_query and w.word.isalpha()]
        known = [bool(load_wordnet().senses(word)) for word in words]
        _IS_ENGLISH[space] = sum(known) > len(known) / 2
    return _IS_ENGLISH[space]
