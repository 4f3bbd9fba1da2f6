"""Write the things as a space, with pruned postings and rules, aliases, and the usage of words."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from spacy_msa.arrays.keys import hash_table
from spacy_msa.concepts.catalogue import Entry
from spacy_msa.concepts.folder import write_array
from spacy_msa.concepts.mining import mine
from spacy_msa.concepts.names import records
from spacy_msa.concepts.names.aliases import aliases_of
from spacy_msa.concepts.names.kinds import base_of, is_about_team
from spacy_msa.concepts.names.spelling import folded, hashes, name_keys
from spacy_msa.concepts.names.writing import Named, keywords_of, write_names
from spacy_msa.concepts.parameters import Parameters
from spacy_msa.concepts.postings import as_lucene_stores, count_terms, write_postings
from spacy_msa.concepts.writer import drafting
from spacy_msa.corpora.article import Article

from .things import Thing, Things
from .usage import Corpus

# Chosen on MEN dev and STS-B dev.
PARAMETERS = Parameters(max_explicit=2000, max_expanded=20, damping=0.3)
INDEXED_CHARACTERS = 6000  # Of each article.
SHORTEST_INDEXED = 300  # A shorter article is indexed only if its thing is often mentioned.
LEAST_ARTICLES, MOST_POSTINGS, LENGTH_PADDING = 3, 250, 60
MOST_RULES, MOST_IN_LEAD = 4, 6
LEAST_USES = 3  # Of a word, in the encyclopedia. Words that only posts have are left out.

_PHRASE = re.compile(r"[A-Z][\w'’]+(?:(?: of| the)* [A-Z][\w'’]+)*")


def write_space(folder: Path, things: Things, wikipedia: Corpus, posts: Corpus) -> None:
    indexed = [thing for thing in things if _is_indexed(thing)]
    others = [t for t in things if not _is_indexed(t) and (t.kind != records.TOPIC or t.is_listed)]
    columns = {thing: column for column, thing in enumerate([*indexed, *others])}
    with drafting(folder) as draft:
        for thing in indexed:
            draft.catalogue.add_article(Entry(thing.title))
        for thing in others:
            draft.catalogue.number(thing.title)
        assert draft.catalogue.concepts == len(columns), "Two things have one title."
        named = [_named(thing, columns) for thing in columns]
        draft.description |= write_index(folder, indexed) | write_names(folder, named)
        write_array(folder, "name_usage", _usage(list(columns), named, wikipedia, posts))
        draft.rules, draft.parameters = [_rules(things, columns)], PARAMETERS
        draft.finish(name="wikinames", corpus="Wikipedia, GeoNames", licence="CC BY-SA 4.0")


def write_index(folder: Path, indexed: list[Thing]) -> dict:
    parts = []
    for column, thing in enumerate(indexed):
        text = "\n".join(text[:INDEXED_CHARACTERS] for text in [*thing.texts, thing.about])
        parts.append(count_terms(Article(thing.title, text)))
        parts[-1]["article"] = column
    lengths = np.array([part["count"].sum() for part in parts], np.int64) + LENGTH_PADDING
    postings = np.frombuffer(b"".join(part.tobytes() for part in parts), parts[0].dtype)
    postings = postings.take(postings["term"].argsort(kind="stable"))
    sizes = np.unique(postings["term"], return_counts=True)[1]
    stored = as_lucene_stores(lengths).astype(np.uint32)
    write_array(folder, "article_terms", stored)
    kept = postings[(sizes >= LEAST_ARTICLES).repeat(sizes)]
    write_postings(folder, [kept], stored, prune=MOST_POSTINGS)
    counts = {"indexed_articles": len(indexed), "indexed_terms": int(lengths.sum())}
    return {"engine": "arrays", "analyzer": "english", "prune": MOST_POSTINGS} | counts


def _is_indexed(thing: Thing) -> bool:
    length = sum(map(len, thing.texts)) + len(thing.about.strip())
    return length >= SHORTEST_INDEXED or (length > 40 and thing.mentions > 2)


def _named(thing: Thing, columns: dict[Thing, int]) -> Named:
    """WordNet gives the topics, so one has aliases only if it is listed as new."""
    fame = round(8 * math.log1p(thing.mentions)) / 8
    if thing.kind == records.TOPIC:
        names = [thing.title, *thing.aliases] if thing.is_listed else []
        return Named([(name, records.OWN) for name in names], fame=fame)
    is_team = is_about_team(thing.lead)
    aliases = list(aliases_of(thing.title, thing.kind, fame, thing.aliases, is_team))
    variants = (v for v in thing.variants if v.isascii() and v.istitle() and len(v) > 4)
    aliases += [(variant, records.VARIANT) for variant in variants]
    text = " ".join([thing.about, *(text[:700] for text in thing.texts)])
    keywords = keywords_of(base_of(thing.title), text) if fame > 0.3 else ""
    position = (round(128 * float(degrees)) / 128 for degrees in thing.position or (0, 0))
    where = columns.get(thing.province, records.NO_THING), records.country_number(thing.country)
    return Named(aliases, keywords, fame, *position, *where, thing.kind, thing.level)


def _rules(things: Things, columns: dict[Thing, int]) -> np.ndarray:
    """Each thing's few most telling rules. Few articles have a "See also" list, so the names that
    open an article count as entries too."""
    pairs = [
        (c, columns[t])
        for thing, c in columns.items()
        for t in _related(thing, things)
        if t in columns
    ]
    rules = np.concatenate(list(mine(np.array(pairs, np.int32), len(columns))))
    mentions = np.array([thing.mentions for thing in columns])
    counts = np.zeros(len(columns))
    counts[rules["antecedent"]] = rules["support"] / rules["confidence"]
    is_known = (mentions[rules["consequent"]] > 2) & (mentions[rules["antecedent"]] > 0.5)
    rules = rules[is_known & ((rules["support"] > 1) | (rules["confidence"] > 0.3))]
    strengths = rules["support"] / counts[rules["consequent"]] ** 0.4
    rules = rules[np.lexsort((-strengths, rules["antecedent"]))]
    ranks = np.arange(len(rules)) - rules["antecedent"].searchsorted(rules["antecedent"])
    return rules[ranks < MOST_RULES]


def _related(thing: Thing, things: Things) -> Iterator[Thing | None]:
    yield from map(things.get, thing.see_also[:20])
    if thing.kind != records.TOPIC:
        phrases = dict.fromkeys(_PHRASE.findall(thing.lead))
        named = ((things.get(phrase), phrase) for phrase in phrases if phrase not in thing.title)
        sure = [
            t
            for t, phrase in named
            if t and t.kind != records.TOPIC and (" " in phrase or t.mentions > 25)
        ]
        yield from [each for each in sure if each.kind != records.NAME][:MOST_IN_LEAD]


def _usage(things: list[Thing], named: list[Named], wikipedia: Corpus, posts: Corpus) -> np.ndarray:
    aliases = folded(alias for each in named for alias, _ in each.aliases)
    ends = [Counter() for _ in range(4)]
    for thing in things:
        words = base_of(thing.title).partition(", ")[0].split()
        if words[1:] and thing.kind in (records.PERSON, records.PLACE, records.ORGANIZATION):
            first, last = folded([words[0], words[-1]])
            ends[0][first] += thing.kind == records.PERSON
            ends[thing.kind][last] += 1
    spellings = sorted({*aliases, *wikipedia.words(LEAST_USES), *+ends[0], *ends[1]} - {""})
    in_titles = np.array([[counts[each] for counts in ends] for each in spellings])
    uses = np.hstack([wikipedia.uses(spellings), posts.uses(spellings), in_titles])
    keys, firsts = np.unique(name_keys(hashes(spellings)[0]), return_index=True)
    usage = np.zeros(len(keys), records.USAGE)
    usage["key"], usage["uses"] = keys, (records.USAGE_SCALE * np.log1p(uses[firsts])).round()
    return hash_table(usage[uses[firsts].sum(axis=1) > 2])
