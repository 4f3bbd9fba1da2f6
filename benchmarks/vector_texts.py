"""The texts that the bundled vectors are fitted to, without any that a reported set holds."""

import csv
import gzip
import html
import json
import lzma
import random
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from benchmarks.harness import tweets
from benchmarks.nltk_wordnet import open_wordnet

TUNING_EVENTS = 10
_LAYOUT = re.compile(r"https?:\S*|pic\.twitter\S*|@\w+|\b[rm]t\b|\bvia\b")
_SENTENCE = re.compile(r"(?:^|(?<=[.!?] ))[A-Z][^.!?\n]{30,170}[.!?](?= [A-Z]|$)", re.MULTILINE)
_WORD = re.compile(r"[^\W_]+")
_RUN = 7  # Texts that share this many words in a row are near copies.


def fitting_texts(data: Path) -> list[str]:
    """Tweets, captions, news, encyclopedia sentences and definitions, shuffled."""
    return _unseen(
        data, [*_posts(data), *_sts(data, "train"), *_dictionary(), *_encyclopedia(data)]
    )


def fitting_posts(data: Path) -> list[str]:
    return _unseen(data, _posts(data))


def is_unseen(data: Path) -> Callable[[str], bool]:
    """A test for the texts that are no near copies of any in a reported set."""
    seen = {run for text in _held_out(data) for run in _runs(text)}
    return lambda text: seen.isdisjoint(_runs(text))


def _unseen(data: Path, candidates: Iterable[str]) -> list[str]:
    seen = {run for text in _held_out(data) for run in _runs(text)}
    texts = []
    for text in candidates:
        if seen.isdisjoint(runs := _runs(text)):
            texts.append(text)
            seen.update(runs)
    random.Random(0).shuffle(texts)
    return texts


def _runs(text: str) -> set[int]:
    words = _WORD.findall(_LAYOUT.sub(" ", html.unescape(text).lower()))
    return {hash(tuple(words[at : at + _RUN])) for at in range(max(1, len(words) - _RUN + 1))}


def _held_out(data: Path) -> Iterator[str]:
    """The reported sets, and the sets that the fit's settings were chosen on."""
    yield from _sts(data, "test")
    yield from _sts(data, "dev")
    yield from _columns(data / "sts/2014/tweet-news.test.tsv", 1, 2)
    yield from _columns(data / "clustering/crisis-events.tsv", 1)
    yield from _columns(data / "search/checkthat2020/dev/tweets.queries.tsv", 1)
    yield from _columns(data / "search/checkthat2020/verified_claims.docs.tsv", 1, 2)
    yield from _lines(data / "lee50/lee.cor")
    yield from (row["text"] for row in csv.DictReader(_lines(data / "themes/airline-Tweets.csv")))
    with gzip.open(data / "themes/crisis-needs.csv.gz", "rt", encoding="utf-8") as lines:
        rows = list(csv.DictReader(lines))
    reported = sorted({row["event"] for row in rows})[TUNING_EVENTS:]
    yield from (row["text"] for row in rows if row["event"] in reported)


def _posts(data: Path) -> Iterator[str]:
    yield from tweets(data)
    yield from (row["text"] for row in csv.DictReader(_lines(data / "streams/GOP_REL_ONLY.csv")))
    yield from _lines(data / "languages/tweets-english.txt")
    yield from _columns(data / "hashtags/train_corrected.tsv", 0)
    for tweet in json.loads((data / "lexnorm/train_data.json").read_bytes()):
        yield " ".join(tweet["input"])


def _sts(data: Path, split: str) -> Iterator[str]:
    return _columns(data / f"sts/stsbenchmark/sts-{split}.csv", 5, 6)


def _dictionary() -> Iterator[str]:
    """WordNet's examples, and its definitions of the senses that its corpus has seen."""
    with open_wordnet() as wordnet:
        for synset in wordnet.all_synsets():
            yield from (example for example in synset.examples() if example.count(" ") > 1)
            if any(lemma.count() for lemma in synset.lemmas()):
                name = synset.lemma_names()[0].replace("_", " ")
                yield f"{name}: {synset.definition().split(';')[0]}"


def _encyclopedia(data: Path, uses: int = 8) -> Iterator[str]:
    """Sentences with at least two recurring words that few of those already chosen have."""
    sentences = []
    for path in sorted(data.glob("wikipedia/enwiki-*.jsonl.xz")):
        with lzma.open(path, "rt", encoding="utf-8") as lines:
            for line in lines:
                sentences += _SENTENCE.findall(json.loads(line)["text"][:6000])
    random.Random(0).shuffle(sentences)
    counts = Counter(word for text in sentences for word in _WORD.findall(text.lower()))
    wanted = {word: uses for word, count in counts.items() if count >= 4 and word.isalpha()}
    for text in sentences:
        words = [word for word in set(_WORD.findall(text.lower())) if wanted.get(word)]
        if len(words) >= 2:
            yield text
            wanted.update({word: wanted[word] - 1 for word in words})


def _lines(path: Path) -> list[str]:
    return path.read_text("utf-8", errors="replace").split("\n")


def _columns(path: Path, *places: int) -> Iterable[str]:
    rows = (line.split("\t") for line in _lines(path))
    return (row[place] for row in rows for place in places if place < len(row))
