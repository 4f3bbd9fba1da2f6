"""STASIS against its plain NLTK version."""

from pathlib import Path

from benchmarks.harness import seconds, table, tweets
from benchmarks.nltk_wordnet import open_wordnet
from benchmarks.plain_stasis import PlainStasis
from spacy_msa import Normalizer, load_measure
from spacy_msa.evaluation.datasets import load_pairs
from spacy_msa.reading.reader import Reader


def report(data: Path) -> str:
    stasis, warm_up = load_measure("stasis"), tweets(data, 500)
    stasis.score_pairs(warm_up[::2], warm_up[1::2])
    news = load_pairs("tweet-news", data_dir=data)
    ours = len(news) / seconds(lambda: stasis.score_pairs(news.left, news.right))
    normalizer = Normalizer()
    left, right = ([Reader(normalizer).read(t).words for t in s] for s in (news.left, news.right))
    with open_wordnet() as wordnet:
        plain = len(news) / seconds(lambda: list(map(PlainStasis(wordnet).score, left, right)))
    row = ["tweet-news", f"{ours:,.0f}", f"{plain:,.0f}", f"{ours / plain:.0f}"]
    return table(["Pairs a second", "`stasis`", "Plain NLTK", "Ratio"], [row])
