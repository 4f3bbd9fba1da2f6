"""How often a post's three strongest grounded concepts are sensible.

`python -m benchmarks.concept_accuracy DATA` prints the real posts to judge. A verdict counts only
for the concepts that it was given to, so a change that alters them leaves the post unjudged.
"""

import json
import random
import re
import sys
from collections import Counter
from itertools import islice
from pathlib import Path

from benchmarks.harness import table, tweets
from spacy_msa import Normalizer
from spacy_msa.concepts.finder import ConceptFinder
from spacy_msa.reading.reader import Reader

POSTS = 60
SEED = 2027
HERE = Path(__file__).parent
CASES = HERE.parent / "tests" / "concepts" / "cases.jsonl"
VERDICTS = HERE / "concept_verdicts.jsonl"


def sample(data: Path) -> dict[int, str]:
    """English posts by their place in the stream. Only those at odd places may be studied."""
    texts, language_of = tweets(data), Normalizer().language_of
    places = random.Random(SEED).sample(range(0, len(texts), 2), 2 * POSTS)
    return dict(islice(((at, texts[at]) for at in places if language_of(texts[at]) == "en"), POSTS))


def titles(text: str, limit: int = 3, raw: bool = False) -> list[str]:
    (found,) = ConceptFinder.open(raw=raw).find(Reader().batch([text]), limit, related=False)
    return [concept.title for concept in found]


def is_right(case: dict, raw: bool) -> bool:
    """A wanted word is among the first three titles, and no unwanted one among the first five."""
    found = titles(case["text"], 5, raw)
    unwanted = re.compile(rf"\b(?:{'|'.join(map(re.escape, case['none_of']))})\b")
    is_wanted = any(part in title.lower() for title in found[:3] for part in case["one_of"])
    return is_wanted and not any(map(unwanted.search, found))


def read_lines(path: Path) -> list[dict]:
    return list(map(json.loads, path.read_text("utf-8").splitlines()))


def report(data: Path) -> str:
    cases = read_lines(CASES)
    grounded, raw = (sum(is_right(case, raw) for case in cases) for raw in (False, True))
    judged = {(row["post"], *row["concepts"]): row["sensible"] for row in read_lines(VERDICTS)}
    counts = Counter(judged.get((at, *titles(text))) for at, text in sample(data).items())
    return table(
        ["Posts", "Right", "Wrong", "Not judged"],
        [
            ["Written cases (in-sample)", grounded, len(cases) - grounded, 0],
            ["The same, with `raw=True`", raw, len(cases) - raw, 0],
            ["Real posts (held out, model-judged)", counts[True], counts[False], counts[None]],
        ],
    )


if __name__ == "__main__":
    for place, post in sample(Path(sys.argv[1])).items():
        print(json.dumps({"post": place, "text": post, "concepts": titles(post)}))
