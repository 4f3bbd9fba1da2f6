"""What each stored file gives, asked through public names only.

`store.py` records these results with the release that wrote the files, and the tests ask again.
Every function runs in the release's folder.
"""

import json
from dataclasses import replace
from pathlib import Path

import spacy
from spacy.tokens import DocBin

import spacy_msa as msa

QUERIES = [
    *(
        "flooded bridge",
        "#RiverFlood",
        "£3m",
        "1,200 baristas",
        "25 families",
        "great creme brulee",
    ),
    *('"cafe zoe"', "people waiting", "lost luggage", "@zoe", "SH204", "İzmir'de", "binalardan"),
    *("ışıklar", "pożar", "strażacy", "Łodzi", "폭설", "지하철이", "台風", "電車", "Straßenbahnen"),
    "apagón",
]


def posts(name):
    """The made-up posts of a table, ten minutes apart. The later ones follow the others."""
    start = 0 if name == "posts" else 33
    rows = [line.split("\t") for line in Path(f"{name}.tsv").read_text("utf-8").splitlines()[1:]]
    return [
        msa.Post(
            text,
            id=f"p{n}",
            time=f"2025-03-10T{n // 6:02}:{n % 6}0:00Z",
            author=f"user{n % 7}",
            language=language,
            link=f"https://example.com/p{n}",
            record={"topic": topic, "lang": language, "text": text},
            source=f"{name}.tsv",
        )
        for n, (topic, language, text) in enumerate(rows, start)
    ]


def anonymous(name):
    """A state from 0.2.0 has no authors, so it rightly keeps any known author's personal post."""
    return [replace(post, author=None) for post in posts(name)]


def pairs():
    """Each later post beside the first post on its topic, rated 4, and beside another, rated 0."""
    earlier = posts("posts")
    for post in posts("later")[:-1]:
        same = [other for other in earlier if other.record["topic"] == post.record["topic"]]
        yield post.text, same[0].text, 4
        yield post.text, earlier[earlier.index(same[0]) - 1].text, 0


def whole(post):
    fields = post.text, post.id, post.author, post.language, post.link, post.source, post.record
    return [*fields, post.time and post.time.isoformat()]


def encoder_of(path):
    """Files named "...-table" were made with the stored table, and the rest with the bundled."""
    return {"encoder": "table"} if Path(path).stem.endswith("-table") else {}


def scores(measure):
    left, right, _ = zip(*pairs(), strict=True)
    return measure.score_pairs(left, right).tolist()


def weights(path):
    spaces = {"spaces": ["wordnet"]} if "spaces" in Path(path).stem else {}
    return scores(msa.load_measure(weights=path, **spaces, **encoder_of(path)))


def settings(path):
    return scores(msa.load_measure("msa", spaces=["space"], settings=path))


def deduplicator(path):
    dedup = msa.Deduplicator.load(path)
    return {
        "position": dedup.position,
        "window": str(dedup.window),
        "earlier": [dedup.check(post).duplicate_of for post in anonymous("posts")],
        "later": [
            [v.position, v.duplicate_of, v.score] for v in dedup.add_many(anonymous("later"))
        ],
    }


def tracker(path):
    tracker = msa.StoryTracker.load(path)
    return {
        "position": tracker.position,
        "window": str(tracker.window),
        "growing": [[trend.story, trend.recent, trend.before] for trend in tracker.growing()],
        "later": [[p.story, p.is_first, p.novelty] for p in tracker.add_many(anonymous("later"))],
    }


def clustering(path):
    clustering = msa.Clustering.load(path, **encoder_of(path))
    return {
        "by": clustering.by,
        "labels": clustering.labels,
        "clusters": [
            {
                "name": [c.id, c.name, c.parent],
                "counts": [c.size, c.distinct, c.authors, c.coherence, str(c.peak)],
                "words": [*c.words, *c.hashtags, *(concept.title for concept in c.concepts)],
                "posts": [[p.id, p.text, p.author] for p in (c.first, *c.typical)],
            }
            for c in clustering.clusters
        ],
        "earlier": clustering.assign(posts("posts")),
        "later": clustering.assign(posts("later")),
    }


def table(path):
    table = msa.VectorTable.load(path)
    return {
        "about": [table.languages, table.teacher, table.dimensions, table.fingerprint],
        "vectors": msa.embed(posts("posts") + posts("later"), encoder=table).tolist(),
    }


def index(path):
    index = msa.PostIndex.load(path, **encoder_of(path))
    own = [index.search(post, k=1, fold_copies=False) for post in posts("posts")]
    found = {query: index.search(query, k=3) for query in QUERIES}
    return {
        "size": len(index),
        "posts": [whole(hit.post) for hits in own for hit in hits],
        "hits": {q: [[h.post.id, h.copies, h.score] for h in hits] for q, hits in found.items()},
    }


def tagger(path):
    tagger = msa.Tagger.load(path, **encoder_of(path))
    tags = tagger.tag_many(posts("posts") + posts("later"))
    return {
        "settings": [tagger.labels, tagger.threshold, tagger.multi],
        "tags": [[tag.labels, tag.score] for tag in tags],
    }


def space(path):
    space = msa.ConceptSpace.load(path)
    found = {
        kind: space.concepts_many(posts("later"), raw=kind == "raw") for kind in ("raw", "grounded")
    }
    return {
        "fingerprint": space.fingerprint,
        **{k: [[[c.title, c.weight] for c in row] for row in rows] for k, rows in found.items()},
    }


def annotations(docs):
    return [
        {
            "normalized": [doc._.tweet_normalized, doc._.tweet_language],
            "spans": [[span.label_, span.text] for span in doc.spans["tweet"]],
            "concepts": [[concept.title, concept.weight] for concept in doc._.msa_concepts],
            "tag": [doc._.post_tag.label, doc._.post_tag.score, max(doc.cats, key=doc.cats.get)],
            "vector": doc.vector[:4].tolist(),
            "msa": doc._.similarity_msa(docs[0]),
            "stasis": doc._.similarity_stasis(docs[0]),
            "hybrid": doc._.similarity_hybrid(docs[0]),
        }
        for doc in docs
    ]


def pipeline(path):
    nlp = spacy.load(path)
    docs = list(nlp.pipe(post.text for post in posts("later")))
    return {"components": nlp.pipe_names, "docs": annotations(docs)}


def pipeline_bytes(path):
    nlp = spacy.load("pipeline").from_bytes(Path(path).read_bytes())
    return annotations(list(nlp.pipe(post.text for post in posts("later"))))


def docs(path):
    return annotations(list(DocBin().from_disk(path).get_docs(spacy.blank("en").vocab)))


def as_json(results):
    return json.loads(json.dumps(results), parse_float=lambda text: round(float(text), 4))


READERS = {
    "weights*.json": weights,
    "settings.json": settings,
    "dedup-*.state": deduplicator,
    "tracker-*.state": tracker,
    "stories*.json": clustering,
    "themes*.json": clustering,
    "table": table,
    "*.index": index,
    "tagger*.json": tagger,
    "space": space,
    "pipeline": pipeline,
    "pipeline-own": pipeline,
    "pipeline.bytes": pipeline_bytes,
    "*.spacy": docs,
}


def results_of(name):
    (reader,) = (reader for pattern, reader in READERS.items() if Path(name).match(pattern))
    return as_json(reader(name))
