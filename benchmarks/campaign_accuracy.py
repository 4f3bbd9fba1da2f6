"""Ten model-written campaigns, planted among 50,000 real tweets: where `find_campaigns` ranks them.

The tweets have no authors, so each gets one of its own, which makes every real bot look like many
accounts. A tweet gets a random time in a month.
"""

import json
import random
from datetime import UTC, datetime, timedelta
from pathlib import Path
from string import Formatter

from benchmarks.harness import table, tweets
from spacy_msa import Post, find_campaigns

PLANTED = json.loads(Path(__file__).with_name("planted_campaigns.json").read_bytes())
REAL = 50_000
SEEDS = 3
START = datetime(2013, 4, 15, tzinfo=UTC)
DISGUISES = (
    lambda word: word.translate(str.maketrans("aeopc", "аеорс")),
    lambda word: word.translate(str.maketrans("aeio", "4310")),
    lambda word: word.translate(str.maketrans("ais", "@!$")),
    lambda word: "".join(chr(ord(c) + 0x1D41A - 97) if "a" <= c <= "z" else c for c in word),
    "\u200b".join,
    ".".join,
    " ".join,
)
OPENINGS, ENDINGS = ["Wow. ", "Honestly, ", "READ THIS: "], [" #truth", "!!", " 🙏", " Pass it on"]


def variant(template: str, draw: random.Random, disguised: float) -> str:
    names = [name for _, name, _, _ in Formatter().parse(template) if name]
    words = template.format(**{n: draw.choice(PLANTED["slots"][n]) for n in names}).split()
    plain = [at for at, word in enumerate(words) if word.isalpha() and len(word) > 3]
    for at in draw.sample(plain, 2) if draw.random() < disguised else ():
        words[at] = draw.choice(DISGUISES)(words[at])
    opening, ending = (draw.choice(each + [""] * 9) for each in (OPENINGS, ENDINGS))
    return opening + " ".join(words) + ending


def collection(data: Path, part: str, seed: int, disguised: float) -> list[Post]:
    """Tuning and reporting take alternate tweets. Seed 0 samples them, and the others take a run,
    which has more copies. With seed 2 they come a second apart, so most copies are near in time.
    """
    draw = random.Random(seed)
    texts = tweets(data)[part == "report" :: 2]
    posts = []
    for at, text in enumerate(texts[:REAL] if seed else draw.sample(texts, REAL)):
        time = START + timedelta(days=30) * draw.random()
        time = START + timedelta(seconds=at) if seed == 2 else time
        posts.append(Post(text, f"real-{at}", time, author=f"user{at}"))
    for number, template in enumerate(PLANTED[part]):
        start, span = START + timedelta(days=number), timedelta(hours=draw.choice([0.2, 3, 48]))
        for account in range(draw.choice([6, 10, 20, 40])):
            text, name = variant(template, draw, disguised), f"{number}-{account}"
            posts.append(Post(text, name, start + span * draw.random(), author=name))
    draw.shuffle(posts)
    return posts


def judged(posts: list[Post]) -> list[tuple[int, int, int, int]]:
    """Each planted campaign's rank, and its accounts: named, planted, and wrongly named."""
    found, results = find_campaigns(posts), []
    for number in range(10):
        own = {post.author for post in posts if post.author.startswith(f"{number}-")}
        rank, best = max(enumerate(found, 1), key=lambda each: len(own & {*each[1].accounts}))
        named = len(own & {*best.accounts})
        results.append((rank if named else len(found), named, len(own), len(best.accounts) - named))
    return results


def report(data: Path, part: str = "report") -> str:
    lines = []
    for name, disguised in {"A third of the posts": 1 / 3, "Every post": 1, "None": 0}.items():
        runs = (judged(collection(data, part, seed, disguised)) for seed in range(SEEDS))
        ranks, named, planted, wrong = zip(*(each for run in runs for each in run), strict=True)
        first = f"{sum(rank <= 20 for rank in ranks)} of {len(ranks)}"
        lines.append((name, first, max(ranks), f"{sum(named)} of {sum(planted)}", sum(wrong)))
    return table(["Disguised", "In the first 20", "Worst rank", "Accounts named", "Wrongly"], lines)
