"""Store a small file of every format, and in `expected/` what each gives.

Run it once for a release, with that release installed: `python tests/released/store.py FOLDER`.
The folder must hold `posts.tsv` and `later.tsv`. Never write a release's files again.
"""

import csv
import json
import os
import sys
import zlib
from datetime import timedelta
from pathlib import Path
from subprocess import run

import numpy as np
from results import READERS, pairs, posts, results_of
from spacy.tokens import DocBin

import spacy_msa as msa

OWN = {"replacements": {"skyhop": "airline"}, "protect": ["gr8"]}
LABELS = {
    "Floods": ["rivers flooding homes", "the flood cost £3m #RiverFlood"],
    "Cafés": ["coffee, crème brûlée", "gr8 latte 4 €4.50"],
    "Luggage": ["lost bags", "ppl r waiting for suitcases"],
    "Deprem": ["İzmir'de deprem, binalar yıkıldı"],
    "Pożar": ["strażacy gaszą pożar magazynu"],
    "폭설": ["서울 폭설로 지하철이 멈췄습니다"],
    "台風": ["台風で東京の電車が運休"],
    None: ["I love cake"],
}


class Trigrams:
    """A teacher for any language: hashed counts of a text's letter trigrams."""

    def encode(self, texts):
        rows = np.zeros((len(texts), 16))
        for row, text in zip(rows, texts, strict=True):
            for start in range(len(text)):
                code = zlib.crc32(text[start : start + 3].lower().encode())
                row[code % 16] += 1 if code & 16 else -1
        return rows


def store_measures():
    left, right, ratings = zip(*pairs(), strict=True)
    with Path("pairs.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([("text1", "text2", "rating"), *pairs()])
    articles = {}
    for post in posts("posts"):
        articles.setdefault(post.record["topic"], []).append(post.text)
    with Path("articles.jsonl").open("w", encoding="utf-8") as file:
        for title, texts in articles.items():
            article = {"title": title, "text": " ".join(texts), "see_also": ["flood", "Emergency"]}
            print(json.dumps(article, ensure_ascii=False), file=file)
    msa.build_space("articles.jsonl", output="space", processes=1)
    tune = "tune pairs.csv -o settings.json --space space"
    run([sys.executable, "-m", "spacy_msa", *tune.split()], check=True)
    msa.fit_vectors(posts("posts") * 5, Trigrams(), dimensions=16, words=600).save("table")
    msa.fit_hybrid(left, right, ratings).save("weights.json")
    msa.fit_hybrid(left, right, ratings, spaces=["wordnet"]).save("weights-spaces.json")
    msa.fit_hybrid(left, right, ratings, encoder="table").save("weights-table.json")
    evaluation = msa.evaluate("pairs.csv", measures=["tfidf", "hybrid"]).to_dict()
    Path("evaluation.json").write_text(json.dumps(evaluation, indent=1) + "\n", "utf-8")


def store_streams():
    own, hours = msa.Normalizer(**OWN), timedelta(hours=4)
    streams = {
        "dedup-default": msa.Deduplicator(),
        "dedup-copy-count": msa.Deduplicator(level="copy", window=30),
        "dedup-own-time": msa.Deduplicator(window=hours, normalizer=own, threshold=0.8),
        "dedup-paraphrase": msa.Deduplicator(level="paraphrase", spaces=["wordnet"]),
        "tracker-default": msa.StoryTracker(),
        "tracker-count": msa.StoryTracker(window=25),
        "tracker-own-time": msa.StoryTracker(window=hours, normalizer=own),
    }
    for name, stream in streams.items():
        list(stream.add_many(posts("posts") + posts("posts")[-2:]))
        stream.save(f"{name}.state")


def store_jobs():
    earlier, own = posts("posts"), msa.Normalizer(**OWN)
    msa.cluster(earlier).save("stories.json")
    msa.cluster(earlier, normalizer=own, split_above=4).save("stories-own.json")
    msa.cluster(earlier, by="theme", clusters=3).save("themes.json")
    msa.cluster(earlier, by="theme", clusters=6, encoder="table").save("themes-table.json")
    msa.PostIndex(earlier + posts("later")[:1]).save("posts.index")
    msa.PostIndex(earlier, encoder="table", normalizer=own).save("posts-table.index")
    msa.Tagger(LABELS).save("tagger.json")
    msa.Tagger(LABELS, multi=True, threshold=0.3, normalizer=own).save("tagger-own.json")
    msa.Tagger(LABELS, encoder="table").save("tagger-table.json")
    unlabelled = [f"{post.text} {n}" for n in range(4) for post in earlier]
    msa.Tagger(LABELS).learn(unlabelled).save("tagger-learned.json")


def store_pipelines():
    nlp = msa.load()
    nlp.add_pipe("post_vector")
    nlp.add_pipe("post_tagger", config={"labels": {k: v for k, v in LABELS.items() if k}})
    nlp.to_disk("pipeline")
    Path("pipeline.bytes").write_bytes(nlp.to_bytes())
    docs = nlp.pipe(post.text for post in posts("later"))
    DocBin(docs=docs, store_user_data=True).to_disk("docs.spacy")

    nlp = msa.load(
        config={
            "tweet_normalizer": {**OWN, "mentions": "mask"},
            "msa_concepts": {"spaces": ["space"], "settings": "settings.json"},
            "stasis": {"semantic_weight": 0.7},
            "hybrid_similarity": {"weights": "weights.json"},
        }
    )
    nlp.add_pipe("post_vector", config={"encoder": "table"})
    nlp.add_pipe("post_tagger", config={"tagger": "tagger-learned.json"})
    nlp.to_disk("pipeline-own")


if __name__ == "__main__":
    os.chdir(sys.argv[1])
    Path("expected").mkdir()
    store_measures()
    store_streams()
    store_jobs()
    store_pipelines()
    for path in (path for pattern in READERS for path in Path().glob(pattern)):
        text = json.dumps(results_of(path.name), ensure_ascii=False)
        Path("expected", f"{path.name}.json").write_text(text + "\n", "utf-8")
