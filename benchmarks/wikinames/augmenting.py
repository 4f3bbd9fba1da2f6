"""More examples for the network, made from the labelled posts and the space's own names."""

import random
import re
from collections.abc import Iterator
from itertools import cycle

import numpy as np

from benchmarks.nltk_wordnet import open_wordnet
from spacy_msa import ConceptSpace
from spacy_msa.concepts.names import records
from spacy_msa.concepts.names.aliases import aliases_of

from .labelled import Label, Labelled

RECASED = {str.lower: 0.2, str.title: 0.1, str.upper: 0.04}  # The shares that are also shown so.
SWAPPED = 0.6  # The share that is also shown with other names.
INVENTED = 0.25  # The share of those names that no space knows.
PLAIN_SENTENCES = 12_000

_SWAPPED_FORMS = records.TITLE, records.BASE, records.SHORT, records.SURNAME


def with_storms(post: Labelled) -> Labelled:
    """IDRISI labels only places, but the name of each of its storms is known."""
    if not post.topic.startswith("hurricane_"):
        return post
    storm = re.finditer(rf"(?:hurricane ?)?{post.topic.split('_')[1]}", post.text, re.IGNORECASE)
    spans = [match.span() for match in storm if len(match[0]) > 9]
    free = (s for s in spans if not any(s[0] < old.end and old.start < s[1] for old in post.labels))
    return post._replace(labels=[*post.labels, *(Label(*s, (records.EVENT,)) for s in free)])


def augmented(posts: list[Labelled], space: ConceptSpace) -> list[Labelled]:
    chance, posts = random.Random(0), list(map(with_storms, posts))
    names = {kind: _names(space, kind) for kind in range(1, records.NAME)}
    posts += [_swapped(p, names, chance) for p in posts if p.labels and chance.random() < SWAPPED]
    recased = [
        post._replace(text=change(post.text))
        for change, share in RECASED.items()
        for post in posts
        if chance.random() < share and len(change(post.text)) == len(post.text)
    ]
    return [*posts, *recased, *_plain_sentences(chance)]


def _names(space: ConceptSpace, kind: int) -> Iterator[str]:
    """Without end, the famous more often. Some towns come with their province."""
    things, draw = space.names.things, np.random.default_rng(kind)
    columns = (things["kind"] == kind).nonzero()[0]
    odds = np.expm1(things["fame"][columns].astype(float)).clip(0.02, 100) ** 1.5
    while True:
        for column in draw.choice(columns, 5000, p=odds / odds.sum()).tolist():
            aliases = aliases_of(space.title(column), kind, things["fame"][column])
            short = [a for a, form in aliases if form in _SWAPPED_FORMS and a.count(" ") < 4]
            if short:
                yield short[draw.integers(len(short)) if draw.random() < 0.6 else 0]


def _swapped(post: Labelled, names: dict[int, Iterator[str]], chance: random.Random) -> Labelled:
    text, labels, done = "", [], 0
    for label in sorted(post.labels, key=lambda each: each.start):
        if label.start < done:
            continue
        old, kind = post.text[label.start : label.end], chance.choice(label.kinds)
        before, after = post.text[: label.start], post.text[label.end :]
        in_tag = bool(re.search(r"#\w*$", before + old[:1]))
        is_kept = kind not in names or "@" in before[-2:] + old or "#" in old
        new = old if is_kept or (after[:1].isalnum() and not in_tag) else next(names[kind])
        if new is not old and chance.random() < INVENTED:
            new = _invented(new, next(names[kind]), kind)
        new = new.lower() if old.islower() else new
        text += post.text[done : label.start]
        labels.append(
            Label(len(text), len(text + (new := _tag(new) if in_tag else new)), label.kinds)
        )
        text, done = text + new, label.end
    return post._replace(text=text + post.text[done:], labels=labels)


def _invented(name: str, other: str, kind: int) -> str:
    """The first word, or each of a person's, ends as one of another name does."""
    words, endings = name.split(), cycle(other.lower().split())
    for at in range(len(words) if kind == records.PERSON else 1):
        words[at] = words[at][: max(3, len(words[at]) - 3)] + next(endings)[-4:]
    return " ".join(words)


def _tag(name: str) -> str:
    return re.sub(r"[^\w#]", "", name)


def _plain_sentences(chance: random.Random) -> Iterator[Labelled]:
    """WordNet's examples in lower case hold no names: they show "an apple" and "a nice day"."""
    with open_wordnet() as wordnet:
        examples = [each for synset in wordnet.all_synsets() for each in synset.examples()]
    plain = [each for each in examples if each[1:].islower() and each.count(" ") > 3]
    for text in chance.sample(plain, PLAIN_SENTENCES):
        yield Labelled(text.title() if chance.random() < 0.15 else text, [], "wordnet")
