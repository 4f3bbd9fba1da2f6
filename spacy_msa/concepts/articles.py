"""The concepts of a space of articles: the search's hits that a post's own words point to."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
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
from spacy_msa.reading.term import CONTENT, NUMBER, Term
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


class _Candidate(NamedTuple):
    """An article, its share of the highest possible score, and the words that found it."""

    column: int
    share: float
    words: list[str]


class _Title(NamedTuple):
    """`name` is the title without its bracket, and `terms` has the words of that."""

    name: str
    is_qualified: bool
    terms: list[Term]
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
    space = tuned.space
    queries = [
        _words(r.terms) if r.language == "en" or not _is_english(space) else [] for r in batch
    ]
    hits = _search({term.word for term in chain.from_iterable(queries)}, tuned)
    candidates = (_candidates({t.word: hits[t.word] for t in terms}) for terms in queries)
    is_small, found = len(space) <= SMALL_SPACE, []
    for posts in batched(
        zip(batch, candidates, embedder.vectors(batch), strict=True), POSTS_AT_ONCE
    ):
        wanted = list({(c.column, reading.language) for reading, each, _ in posts for c in each})
        known = dict(zip(wanted, _titles(space, wanted, embedder), strict=True))
        for reading, each, post in posts:
            titles = [known[candidate.column, reading.language] for candidate in each]
            vectors = np.array([title.vector for title in titles]).reshape(-1, len(post))
            words = {term.stem: term.word for term in reading.terms}
            closeness = vectors.dot(post).clip(0, 1).tolist()
            matches = map(partial(_match, words), each, titles, closeness)
            likely = (m for m in matches if is_small or m.is_named or m.weight >= LEAST_WEIGHT)
            chosen = _distinct(likely)
            found.append(chosen + _implied(chosen, tuned) if is_small else chosen)
    return found


def _words(terms: list[Term]) -> list[Term]:
    """A letter or two in a hashtag, as in "#rescuePH", could stand for anything."""
    kept = (term for term in terms if term.kind in (CONTENT, NUMBER))
    return [term for term in kept if len(term.word) > 2 or not term.hashtag]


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


def _match(words: dict[str, str], candidate: _Candidate, title: _Title, closeness: float) -> _Match:
    """`words` has the post's word for each stem."""
    named = [term for term in title.terms if term.stem in words]
    own = list(dict.fromkeys(words[term.stem] for term in _words(named)))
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
    (source, _, words, _), lowest = chosen[0], chosen[-1][1]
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
    for title, reading, vector in zip(titles, batch, embedder.vectors(batch), strict=True):
        name = title.partition(" (")[0]
        terms = [term for term in reading.terms if term.start < len(name)]
        yield _Title(name.lower(), name != title, terms, vector)


def _is_english(space: ConceptSpace) -> bool:
    """A space does not record its language. In an English one, WordNet knows most title words."""
    if space not in _IS_ENGLISH:
        columns = [(column, "en") for column in range(0, len(space), len(space) // 300 + 1)]
        terms = [term for title in _titles(space, columns, Embedder()) for term in title.terms]
        known = [bool(load_wordnet().senses(term.word)) for term in terms if term.kind is CONTENT]
        _IS_ENGLISH[space] = sum(known) > len(known) / 2
    return _IS_ENGLISH[space]
