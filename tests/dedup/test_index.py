"""The sketch and the index may only save work: what they settle, the judge would settle alike."""

import random
from pathlib import Path

import pytest

from spacy_msa import Deduplicator, Post
from spacy_msa.dedup.copies import Copies
from spacy_msa.dedup.judge import Judge
from spacy_msa.reading.reader import Reader

# The spellings in one row may mean the same, at least in some contexts.
ROWS = [
    "kids|children|child|KIDS|#kids|kiiids|chlidren|kid's|𝗸𝗶𝗱𝘀",
    "called off|cancelled|canceled|scrapped|#CalledOff",
    "shut down|closed|close down|shuts",
    "two|2|to|too|2nd|second",
    "two million|2 million|2,000,000|$2m|$2 million|2000000",
    "twenty-five|25|twenty five",
    "5%|5 percent|5 per cent|five pct",
    "flood waters|floodwaters|flood-waters|#FloodWaters|flooding",
    "power cut|outage|blackout|#PowerCut",
    "you are|you're|ur|u r|youre|your",
    "do not|don't|dont|don’t|do NOT|never",
    "because|b/c|cuz|due to|bc",
    "with|w/|wit|w",
    "no one|nobody|no1|no-one",
    "New York|NYC|NY|new york|#NewYork",
    "U.S.|US|USA|United States|us",
    "the|da|a|",
    "it is|it's|its|is",
    "at 8pm|8 p.m.|at 8 PM|8pm",
    "May 3|May 3rd|3 May|3rd of May",
    "café|cafe|cafÃ©|Café",
    "and|&|&amp;|n|,",
    "@desk|@Desk|desk",
    "lol|😀|:)|wow|",
    "every RT this|every retweet this|every #RT this",
    "e-mail|email|E-Mail",
    "drei Verletzte|3 Verletzte|drei verletzte",
]
HEADS = ["", "", "", "RT @a: ", "ICYMI: ", "#kids ", "@desk ", "So sad RT @b: ", "Leeds News: "]
TAILS = ["", "", "", " #flood", " #PowerCut", " via @desk", " - Daily Post", " 😀", "…", "!"]
TAILS += [" http://t.co/a", ": http://t.co/b", "... http://t.co/a"]


def made_up_pairs(count):
    pick = random.Random(0)
    for _ in range(count):
        rows = [row.split("|") for row in pick.sample(ROWS, pick.randint(2, 5))]
        first = [pick.choice(row) for row in rows]
        second = [
            pick.choice([word, pick.choice(row)]) for word, row in zip(first, rows, strict=True)
        ]
        yield [
            f"{pick.choice(HEADS)}Harbour crews report {' '.join(words)}{pick.choice(TAILS)}"
            for words in (first, second)
        ]


def listed_pairs():
    lines = Path(__file__).with_name("pairs.tsv").read_text("utf-8").splitlines()[1:]
    return [line.split("\t")[1:] for line in lines]


def test_only_what_the_judge_accepts_is_dropped_and_nearly_all_of_it():
    dedup, judge = Deduplicator(window=1), Judge(Reader().without_spelling())
    accepted = dropped = 0
    for first, second in (*made_up_pairs(1500), *listed_pairs()):
        finding = judge.repeats(judge.layout(Post(second)), judge.layout(Post(first)))
        dedup.remember([first])
        is_dropped = bool(dedup.check(second).duplicate_of)
        assert finding or not is_dropped, (first, second)
        accepted, dropped = accepted + bool(finding), dropped + is_dropped
    assert dropped > 0.95 * accepted > 500


def test_plain_copies_and_other_fillings_never_reach_the_judge(monkeypatch):
    monkeypatch.setattr(Judge, "repeats", lambda *_: pytest.fail("It was judged."))
    news = "Harbour board orders divers to inspect {} wrecks blocking northern fairway"
    posts = [news.format(7), news.format(8), f"RT @a: {news.format(7)} http://t.co/a"]
    posts.append(f"RT @a: {news.format(8)[:-3]}…")
    assert [v.reason for v in Deduplicator().add_many(posts)][2:] == [
        "copy: the same words, apart from retweet mark, link",
        "cut-off copy: the same words up to the cut",
    ]


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [("-5", "- 5"), ("5mW", "5MW"), ("k̶i̶d̶s̶", "kids"), ("ok?", "ok"), ("at a.com", "at b.com")],
)
def test_a_wording_is_the_same_only_to_the_letter(ours, theirs):
    news = "Harbour board orders divers to inspect northern wrecks, reading {}"
    assert not any(v.reason for v in Deduplicator().add_many(map(news.format, (ours, theirs))))


def test_both_forms_of_the_kernels_agree_with_adding_one_at_a_time(kernels):
    texts = [text for pair in (*made_up_pairs(60), *listed_pairs()[:60]) for text in pair]
    posts = [Post(text, author=f"user{n % 3}") for n, text in enumerate([*texts, *["I am ok"] * 5])]
    kernels("plain")
    expected = [int(v.duplicate_of or v.position) for v in map(Deduplicator().add, posts)]
    for form in ("plain", "compiled"):
        kernels(form)
        copies, batches = Copies(Reader(), "reworded"), Reader().batches(posts, size=100)
        assert [at for batch in batches for at in copies.add(batch)] == expected
