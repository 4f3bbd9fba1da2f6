"""What `concepts FILE` counts: each concept's posts, in all and by day or by a column."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from spacy_msa.concepts.concept import Concept
from spacy_msa.errors import InputError
from spacy_msa.posts.columns import lookup
from spacy_msa.posts.periods import PERIODS, period_of
from spacy_msa.posts.post import Post

WORDS_SHOWN = 5
_FACTS = "kind", "latitude", "longitude", "country"

Row = dict[str, Any]
_Key = tuple[str, str, str]


class Counts:
    """`label` heads the column of titles, and `by` is a period or a column of the posts."""

    def __init__(self, label: str, by: str | None) -> None:
        self._label, self._by = label, by
        self.posts = self.matched = 0
        self._sizes: Counter[str] = Counter()
        self._firsts: dict[_Key, Concept] = {}
        self._groups: dict[_Key, Counter[str]] = defaultdict(Counter)
        self._words: dict[_Key, Counter[str]] = defaultdict(Counter)

    def add(self, concepts: Iterable[Concept], group: str) -> None:
        """An unknown name counts as one in any letter case."""
        keyed = {(c.space, c.title.casefold() if c.id < 0 else "", str(c.id)): c for c in concepts}
        self.posts += 1
        self.matched += bool(keyed)
        self._sizes[group] += 1
        for key, concept in keyed.items():
            self._firsts.setdefault(key, concept)
            self._groups[key][group] += 1
            self._words[key].update(concept.words)

    def totals(self) -> list[Row]:
        return [self._row(key, self._groups[key].total(), self.posts) for key in self._ranked()]

    def rows(self) -> list[Row]:
        """The totals, or with `by` a row for each concept in each group."""
        if not self._by:
            return self.totals()
        rows = [
            (group, self._row(key, posts, self._sizes[group]))
            for key in self._ranked()
            for group, posts in self._groups[key].items()
        ]
        rows.sort(key=lambda each: (each[0], -each[1]["posts"]))
        return [{f"by_{self._by}" if self._by in row else self._by: g} | row for g, row in rows]

    def geojson(self) -> dict[str, Any]:
        """A point for each place that has a position. `by` adds its posts in each group."""
        features = []
        for key, row in zip(self._ranked(), self.totals(), strict=True):
            if row["latitude"] is not None:
                point = {
                    "type": "Point",
                    "coordinates": [row.pop("longitude"), row.pop("latitude")],
                }
                if self._by:
                    row |= {f"{self._by}: {g}": n for g, n in sorted(self._groups[key].items())}
                features.append({"type": "Feature", "geometry": point, "properties": row})
        return {"type": "FeatureCollection", "features": features}

    def _ranked(self) -> list[_Key]:
        return sorted(self._groups, key=lambda key: -self._groups[key].total())

    def _row(self, key: _Key, posts: int, among: int) -> Row:
        concept, words = self._firsts[key], dict(self._words[key].most_common(WORDS_SHOWN))
        return {
            self._label: concept.title,
            "space": concept.space,
            "posts": posts,
            "share": round(posts / among, 4),
            "words": ", ".join(words),
            "known": concept.id >= 0,
        } | {fact: concept[fact] for fact in _FACTS}


class Grouping:
    """The group that each post counts in. One without a value is in the group ""."""

    def __init__(self, by: str | None) -> None:
        self._by, self._is_found = by, by is None
        self._columns: list[str] = []

    def __call__(self, post: Post) -> str:
        if self._by is None:
            return ""
        record = dict(post.record or ())
        try:
            value = lookup(record, self._by)
        except KeyError:
            self._columns = self._columns or list(record)
            if self._by in PERIODS and post.time:
                value = period_of(post.time, self._by)
            elif not (value := self._by in ("author", "language") and getattr(post, self._by)):
                return ""
        self._is_found = True
        return "" if value is None else str(value)

    def check(self) -> None:
        if self._is_found:
            return
        if self._by in PERIODS:
            raise InputError(
                f"--by {self._by} needs times, and no post has one. Pass --time-column."
            )
        names = ", ".join(f"{name:.40}" for name in self._columns[:30]) or "none"
        raise InputError(
            f"No post has the column {self._by!r}. They have: {names}. Give --by one of those, or "
            f"one of {', '.join(PERIODS)}."
        )
