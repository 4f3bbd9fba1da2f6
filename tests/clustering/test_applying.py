"""New posts under saved themes: what fits none is left out, and offered as new themes."""

import json
import random

import openpyxl
import pytest

from spacy_msa import Clustering, SpacyMsaError, cluster

AIRLINE = [
    "bag luggage suitcase lost baggage missing carousel claim",
    "flight delayed late waiting hours departure runway gate",
    "refund ticket charge fee price money paid voucher",
]
FLOOD = [
    "river flood water evacuate homes sandbags levee rain",
    "donate charity volunteers shelter blankets relief appeal",
]


def texts(subjects, count, seed):
    draw = random.Random(seed)
    return [" ".join(draw.sample(draw.choice(subjects).split(), 4)) for _ in range(count)]


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("themes") / "themes.json"
    cluster(texts(AIRLINE, 200, 0), by="theme", clusters=3).save(path)
    return path


def test_posts_on_other_subjects_are_left_out_in_any_batch(saved):
    themes, later, floods = Clustering.load(saved), texts(AIRLINE, 100, 1), texts(FLOOD, 100, 2)
    labels = themes.assign(later + floods)
    assert labels[:100].count(-1) < 10 and labels[100:].count(-1) > 90
    assert [themes.assign([text])[0] for text in (later + floods)[::10]] == labels[::10]


def test_applying_describes_the_new_posts_and_finds_new_themes(saved):
    themes = Clustering.load(saved)
    posts = texts(AIRLINE[:1], 40, 1) + texts(FLOOD, 80, 2)
    applied = themes.apply(posts)
    old, new = (
        max(applied.clusters[:2], key=lambda theme: theme.size * (not theme.is_new)),
        [t for t in applied.clusters if t.is_new],
    )
    assert (old.name, old.is_new) == (themes.clusters[old.id].name, False)
    assert old.representative.text in posts and old.size == applied.labels.count(old.id)
    assert new and all(theme.id >= 3 for theme in new)
    assert sum(theme.size for theme in new) > 60
    with pytest.raises(SpacyMsaError, match="came from `apply`"):
        applied.assign(posts)
    assert themes.apply([]).clusters == []


def test_the_command_offers_them_and_writes_a_summary_and_a_report(saved, cli, tmp_path):
    (path := tmp_path / "new.txt").write_text(
        "\n".join(texts(AIRLINE, 30, 1) + texts(FLOOD, 80, 2))
    )

    def labels(*options):
        done = cli("cluster", path, "--assign", saved, *options)
        assert "New themes in the posts that fit none" in done.stderr
        return [json.loads(line)["cluster"] for line in done.stdout.splitlines()]

    streamed, summary, report = labels(), tmp_path / "summary.xlsx", tmp_path / "report.html"
    assert streamed[30:].count(-1) > 72
    assert labels("--summary", summary, "--report", report) == streamed
    assert max(labels("--add-new")) >= 3
    header, *rows = openpyxl.load_workbook(summary).active.values
    assert [row[header.index("is_new")] for row in rows][2:4] == [False, True]
    assert "in 110 posts" in report.read_text("utf-8")
