"""What a clustering puts in its report. tests/reports has the page itself."""

import gzip
import json
import re
from base64 import b64decode

from spacy_msa import build_space, cluster


def reported(clustering, folder):
    clustering.write_report(path := folder / "report.html")
    packed = re.search(r'id="packed".*?>(.*?)<', path.read_text("utf-8"))[1]
    return json.loads(gzip.decompress(b64decode(packed)))


def test_the_report_holds_every_post_in_its_story(clustering, posts, tmp_path):
    data = reported(clustering, tmp_path)
    *stories, _ = data["groups"]
    assert [(s["name"], s["size"], s["distinct"]) for s in stories] == [
        (story.name, story.size, story.distinct) for story in clustering.clusters
    ]
    assert dict(zip(data["posts"]["id"], data["posts"]["group"], strict=True)) == {
        post.id: label if label >= 0 else len(stories)
        for post, label in zip(posts, clustering.labels, strict=True)
    }
    assert [bool(link) for story in stories for _, link in story["concepts"]] == [
        c.space == "wikinames" and c.id >= 0
        for story in clustering.clusters
        for c in story.concepts
    ]
    assert reported(cluster([]), tmp_path)["all"]["size"] == 0


def test_wikipedia_concepts_are_links(posts, tmp_path):
    articles = {"Humpback whale": "a humpback whale at sea", "Measles": "measles is a disease"}
    lines = [json.dumps({"title": title, "text": text}) for title, text in articles.items()]
    (source := tmp_path / "enwiki-sample.jsonl").write_text("\n".join(lines))
    space = build_space(source, output=tmp_path / "space", processes=1, min_length=0)
    stories = reported(cluster(posts, spaces=[space]), tmp_path)["groups"]
    links = dict(concept for story in stories for concept in story["concepts"])
    assert links["Humpback whale"] == "https://en.wikipedia.org/wiki/Humpback_whale"
