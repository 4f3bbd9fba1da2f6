"""One list of things from all the sources, under their latest English Wikipedia titles."""

import calendar
import gzip
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import unquote

from spacy_msa.concepts.names import records
from spacy_msa.concepts.names.kinds import base_of, kind_of, kind_of_phrase, likely_kind
from spacy_msa.concepts.names.records import KINDS, NAME, ORGANIZATION, PERSON, PLACE, TOPIC
from spacy_msa.concepts.names.spelling import folded
from spacy_msa.corpora.article import Article
from spacy_msa.corpora.article_files import read_articles

from .usage import Corpus

LEAST_LINKS = 3  # To a title that no other source has.
# What each sign of fame adds to a thing's `mentions`.
VITAL, IN_WIKIDATA, BRAND, WELL_KNOWN = 2.5, 4.0, 0.5, 40.0
PER_VIEW, PER_LINK, PER_CHARACTER, PER_USE, PER_USE_IN_POSTS = 1 / 4000, 0.1, 1 / 2500, 0.05, 0.3
MOST_FOR_VIEWS = 50  # One month's news must not decide.
OF_THE_PAST = 0.4

_NO_THING = re.compile(
    r"(?:Lists?|Index|Outline|Timeline|Glossary|Deaths) (?:of|in) |\d+s?(?: BC)?$|\d+ in |"
    r"[A-Z]\w+:\S|(?:Jan|Febr)uary \d|(?:March|April|May|June|July|August|\w+ber) \d+$"
    r"|.*(?:disambiguation|#)|.*\((?:(?:given |sur)?name|identifier|number)\)"
)
_AMBIGUOUS = re.compile(
    r"\b(?:may|can|could|might) (?:also )?(?:refer|mean|be:|stand for)|refers? to:"
    r"|is an? (?:\w+ ){0,3}(?:given |sur|first |last |family )name\b"
    r"|^[^.]* is the name of (?:sev|many)"
)
_CALENDAR = {*calendar.month_name, *calendar.day_name}
_DECKS = {
    "person": "leaders people entertainment-characters",
    "organization": "sport-teams business-media business-companies",
    "place": "architecture sport-stadiums history-nations",
    "product": "technology-websites technology-computing technology-mobile"
    " engineering business-food",
    "work": "entertainment art-paintings art-sculptures technology-video",
    "event": "history-wars history-battles history-revolts history-outbreaks",
}


@dataclass(eq=False)
class Thing:
    """`texts` are its articles, and `about` is a short description. Neither is kept."""

    title: str
    kind: int | None = None
    mentions: float = 0.0
    aliases: list[str] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)
    about: str = ""
    see_also: tuple[str, ...] = ()
    is_name: bool = False
    is_listed: bool = False
    is_ambiguous: bool = False
    level: int = records.UNLOCATED
    position: tuple[float, float] | None = None
    country: str = ""
    province: "Thing | None" = None
    variants: list[str] = field(default_factory=list)

    @property
    def lead(self) -> str:
        return "\n".join([*(text[:400] for text in self.texts), self.about])


def articles_in(data: Path, pattern: str) -> list[Article]:
    with TemporaryDirectory() as scratch:
        files = sorted(map(str, (data / "wikipedia").glob(pattern)))
        return list(read_articles(files, Path(scratch)))


class Things:
    def __init__(self) -> None:
        self._by_title: dict[str, Thing] = {}
        self._by_alias: dict[str, list[Thing]] = defaultdict(list)

    def __iter__(self) -> Iterator[Thing]:
        return iter(dict.fromkeys(self._by_title.values()))

    def get(self, title: str) -> Thing | None:
        return self._by_title.get(_key(title))

    def add(self, title: str, mentions: float = 0) -> Thing:
        thing = self._by_title.setdefault(_key(title), Thing(title))
        thing.mentions += mentions
        return thing

    def drop(self, is_unwanted) -> None:
        self._by_title = {key: t for key, t in self._by_title.items() if not is_unwanted(t)}

    def read_lists(self, folder: Path) -> list[Thing]:
        """The newest first, so that its titles stay. Gives the vital articles, by subject."""
        for line in Path(__file__).with_name("well_known.tsv").read_text("utf-8").splitlines()[2:]:
            kind, title, *aliases = line.split("\t")
            thing = self.add(title, WELL_KNOWN)
            thing.kind, thing.is_name = KINDS.index(kind), kind != "topic"
            thing.is_listed = True
            thing.aliases += [alias.removeprefix("=") for alias in aliases]
            self._by_title |= {_key(old[1:]): thing for old in aliases if old[0] == "="}
        for page in _records(folder / "page-views.jsonl.gz"):
            thing = self.add(_title(page["wikipediaSlug"]))
            if not thing.about:
                views = page["pageViews"] * PER_VIEW
                thing.mentions += min(views, 4 * views**0.5, MOST_FOR_VIEWS)
                thing.about = page["fact"] or " "
                decks = (k for k, ds in _DECKS.items() for d in ds.split() if d in page["deck"])
                deck = KINDS.index(next(decks, "topic"))
                own = likely_kind(thing.title, thing.about)
                own = own if "music" in page["deck"] or own in (PERSON, ORGANIZATION) else None
                thing.kind = thing.kind or own or deck or None
        with gzip.open(folder / "vital-articles.txt.gz", "rt", encoding="utf-8") as lines:
            vital = [self.add(title, VITAL) for title in dict.fromkeys(map(_title, lines))]
        for item in json.loads(
            gzip.decompress((folder / "wikidata.json.gz").read_bytes())
        ).values():
            if item.get("wikipedia"):
                thing = self.add(_title(item["wikipedia"]), IN_WIKIDATA)
                thing.aliases += filter(None, [item["label"], *item["alternatives"]])
                thing.kind = thing.kind or kind_of_phrase(item["description"] or "")
                thing.about += f"\n{item['description'] or ''}"
        for thing in self:
            for alias in thing.aliases:
                self._by_alias[_key(alias)].append(thing)
        return vital

    def read_articles(self, english: list[Article], simple: list[Article]) -> None:
        for article in [*simple, *english]:
            text = article.text.removeprefix(f"{article.title}\n").strip()
            thing = self.get(article.title) or self._renamed(article.title, text)
            if _AMBIGUOUS.search(text[:200]) or text.partition("\n")[0].endswith(":"):
                thing.is_ambiguous = not thing.mentions
            else:
                thing.texts.append(text)
                thing.see_also += article.see_also
                thing.mentions += (
                    min(len(text), 6000 if article.links is None else 2500) * PER_CHARACTER
                )
        links = Counter(link for a in english for link in {*(a.links or ()), *a.see_also})
        bases = {_key(base_of(thing.title).partition(", ")[0]) for thing in self}
        for title, number in links.items():
            is_new = _key(title) not in bases and _key(title) not in self._by_alias
            if self.get(title) or (is_new and number >= LEAST_LINKS and " " in title):
                self.add(title, min(number, 10 * number**0.5) * PER_LINK)

    def read_brands(self, folder: Path) -> None:
        known = {_key(a) for t in self if t.kind == ORGANIZATION for a in [t.title, *t.aliases]}
        for brand in _records(folder / "brands.jsonl.gz"):
            name, thing = base_of(brand["name"]), self.get(base_of(brand["name"]))
            aliases = [
                alias for alias in brand["aliases"] if alias.isascii() and alias[0].isupper()
            ]
            if thing is None and name.isascii() and known.isdisjoint(map(_key, aliases)):
                thing = self.add(name, BRAND * len(brand["aliases"]) ** 0.5)
                thing.kind, thing.is_name, thing.aliases = ORGANIZATION, True, aliases
            elif thing and not thing.texts and not thing.kind and " " in name:
                thing.kind = ORGANIZATION

    def classify(self, vital: list[Thing], wikipedia: Corpus, posts: Corpus) -> None:
        """Settle each thing's kind, and count the uses of its title."""
        self.drop(lambda t: _NO_THING.match(t.title) or (t.is_ambiguous and not t.texts))
        things = list(self)
        for thing in things:
            if thing.kind is None:
                kinds = (likely_kind(thing.title, text) for text in [*thing.texts, thing.about])
                thing.kind = next(filter(None, kinds), None)
        _take_neighbours_kinds(vital)
        given = Counter(t.title.split()[0] for t in things if t.kind == PERSON)
        bases = folded(base_of(thing.title) for thing in things)
        counted = zip(
            things, wikipedia.uses(bases).tolist(), posts.uses(bases).tolist(), strict=True
        )
        for thing, (capital, lower, alone, _), in_posts in counted:
            words = thing.title.split()
            if (
                thing.kind is None
                and 1 < len(words) < 4
                and given[words[0]] > 4
                and "of" not in words
            ):
                thing.kind = PERSON
            if not thing.is_name and thing.kind != TOPIC:
                text = "\n".join([*thing.texts, thing.about]).strip()
                thing.kind = kind_of(thing.title, text, thing.kind, capital > 2 * lower)
            if thing.title in _CALENDAR or len(thing.title) < 2:
                thing.kind = TOPIC
            if thing.kind == TOPIC:
                alone, in_posts[2] = lower / 10, in_posts[1] / 10
            # Other uses of a word may be anything's.
            if base_of(thing.title) == thing.title and not thing.title.endswith("!"):
                share = 1 if words[1:] else 0.3 * (alone + 1) / (capital + lower + 1)
                thing.mentions += share * (alone * PER_USE + in_posts[2] * PER_USE_IN_POSTS)
            is_past = re.search(r" (is|are|was|were) |$", thing.lead)[1] in ("was", "were")
            thing.mentions *= OF_THE_PAST if is_past and thing.kind != records.EVENT else 1

    def _renamed(self, title: str, text: str) -> Thing:
        """The thing that has an old or a simplified title as its alias, or else a new one."""
        others, kind = self._by_alias.get(_key(title), []), likely_kind(title, text)
        if len(set(others)) == 1 and " " in title and kind and others[0].kind == kind:
            self._by_title[_key(title)] = others[0]
        return self.add(title.replace("movie)", "film)"))


def _take_neighbours_kinds(vital: list[Thing]) -> None:
    """The list goes by subject, so a run of people has no place in it."""
    kinds = [thing.kind for thing in vital]
    for at, thing in enumerate(vital):
        near = Counter(filter(None, kinds[max(at - 12, 0) : at + 13]))
        for kind, number in near.most_common(1):
            is_sure = number >= 5 and number >= 0.75 * near.total()
            if (
                is_sure
                and not thing.texts
                and not thing.about
                and thing.kind in (None, NAME, PLACE)
            ):
                thing.kind = kind
                thing.is_name = kind in (PERSON, PLACE) and not thing.title.split()[-1].islower()


def _key(title: str) -> str:
    """Titles that differ in accents or marks are one. "Red Meat" is not "Red meat"."""
    title = title.replace("movie)", "film)").replace("television series)", "TV series)")
    marked = re.sub(r"(?<=.)[A-Z]", r"\g<0>9", title).replace("+", "plus").replace("!", "9")
    return folded([marked])[0]


def _title(address: str) -> str:
    return unquote(address.strip().rpartition("/wiki/")[2]).replace("_", " ")


def _records(path: Path) -> Iterator[dict]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        yield from map(json.loads, lines)
