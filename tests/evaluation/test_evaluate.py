import csv
import json

import numpy as np
import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_msa import evaluate, load_measure
from spacy_msa.errors import SettingError

HEADER = ("text1", "text2", "rating", "mine")
ROWS = [
    ("the bridge is closed", "bridge closed today", 5, 0.8),
    ("storm hits the coast", "a storm is coming", 3, 0.6),
    ("my cat is asleep", "my dog is asleep", 2, 0.6),
    ("exam results are out", "oil prices fall", 0, 0.2),
    ("the team won the cup", "rain on the cup final", 1, 0.0),
]


def write(path, rows, header=HEADER):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    return path


@pytest.fixture
def pairs(tmp_path):
    return write(tmp_path / "pairs.csv", ROWS)


def results(run):
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout, parse_constant=pytest.fail)["results"]


def test_without_arguments_it_scores_the_sample_and_says_what_that_is(cli):
    run = cli("evaluate")
    text = " ".join(run.stdout.split())
    assert "model-labelled" in text
    assert "evaluate tweet-news" in text
    for name in ("tfidf", "lsa", "stasis", "esa", "msa", "hybrid"):
        assert f"\n  {name} " in run.stdout


def test_figures_for_own_scores(cli, pairs):
    (result,) = results(cli("evaluate", pairs, "--measure", "tfidf", "--scores", "mine", "--json"))
    mine = result["measures"]["mine"]
    _, _, ratings, scores = zip(*ROWS, strict=True)
    assert mine["r"]["value"] == pytest.approx(np.corrcoef(ratings, scores)[0, 1])
    assert mine["mse"] == pytest.approx(4 / 5)
    assert [{c["better"], c["worse"]} for c in result["comparisons"]] == [{"mine", "tfidf"}]


@pytest.mark.parametrize(
    ("rows", "note"),
    [
        ([(a, b, rating, 0.5) for a, b, rating, _ in ROWS], "mine gives every pair the same"),
        ([(a, b, 3, score) for a, b, _, score in ROWS], "Every rating is the same"),
        (ROWS[:1], "need at least 4 rated pairs"),
        ([("a cat", "a cat", 1, 1)], "lsa is left out"),
    ],
)
def test_what_is_undefined_is_a_gap_with_a_reason(cli, tmp_path, rows, note):
    command = ["evaluate", write(tmp_path / "p.csv", rows), "--measure", "lsa", "--scores", "mine"]
    (result,) = results(cli(*command, "--json"))
    assert result["measures"]["mine"]["r"] is None
    text = cli(*command, "--report", tmp_path / "report.html").stdout
    assert note in text
    assert "n/a" in text
    assert "nan" not in text + (tmp_path / "report.html").read_text("utf-8")


values = st.sampled_from([0, 0.5, 1, 1, -1, 3, 250])


@pytest.mark.filterwarnings("error")
@settings(max_examples=30)
@given(st.lists(st.tuples(values, values, values), min_size=1, max_size=7))
def test_no_set_gives_nan(tmp_path_factory, rows):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    write(path, [("a b", "c d", *row) for row in rows], (*HEADER, "yours"))
    evaluation = evaluate(path, measures=[], scores=["mine", "yours"])
    json.dumps(evaluation.to_dict(), allow_nan=False)
    assert "nan" not in str(evaluation)


def test_blank_ratings_are_counted(cli, tmp_path):
    path = write(tmp_path / "p.csv", [*ROWS, ("a b", "c d", "", 1)])
    assert "rating is blank: 1" in cli("evaluate", path, "--measure", "tfidf").stdout


def test_the_threshold_for_a_precision(cli, tmp_path):
    path = write(tmp_path / "p.csv", [(a, b, r in (5, 2), s) for a, b, r, s in ROWS])
    for precision, threshold in ((0.9, 0.8), (0.6, 0.6)):
        options = ["--measure", "tfidf", "--scores", "mine", "--precision", precision]
        (result,) = results(cli("evaluate", path, *options, "--json"))
        assert result["measures"]["mine"]["thresholds"]["at_precision"]["threshold"] == threshold
        assert f"at a precision of {precision}" in cli("evaluate", path, *options).stdout


def test_a_spacy_pipeline_is_a_measure(pairs, tmp_path):
    nlp = spacy.blank("en")
    words = sorted({word for a, b, *_ in ROWS for word in f"{a} {b}".split()})
    for word, vector in zip(words, np.eye(len(words), dtype="f"), strict=True):
        nlp.vocab.set_vector(word, vector)
    nlp.to_disk(tmp_path / "nlp")
    (result,) = evaluate(pairs, measures={"vectors": f"spacy:{tmp_path / 'nlp'}"}).results
    expected = [nlp(a).similarity(nlp(b)) for a, b, *_ in ROWS]
    assert result.measures["vectors"].scores == pytest.approx(expected)


def test_measure_objects_and_options(tmp_path):
    path = write(tmp_path / "p.csv", [("#happyfriday ppl", "happy friday people", 5, 0)])
    chosen = {"ready": load_measure("stasis"), "raw": "stasis"}
    (result,) = evaluate(path, measures=chosen, normalize=False).results
    assert result.measures["raw"].scores[0] < result.measures["ready"].scores[0] == 1
    with pytest.raises(SettingError, match="no option 'normalise'"):
        evaluate(path, normalise=False)


def test_every_pair_is_written_with_its_score(cli, pairs, tmp_path):
    cli("evaluate", pairs, "--measure", "stasis", "-o", tmp_path / "out.jsonl")
    rows = list(map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines()))
    assert [(row["text1"], row["rating"]) for row in rows] == [(row[0], row[2]) for row in ROWS]
    assert rows[0]["stasis"] == pytest.approx(load_measure("stasis").score(*ROWS[0][:2]))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--measure", "bert"], "no measure 'bert'"),
        (["--measure", "spacy:no_such_pipeline"], "Cannot load the spaCy pipeline"),
        (["--report", "pairs.csv"], "ending in .html"),
        (["--precision", "90"], "precision cannot be 90"),
        (["--scores", "theirs"], "no column 'theirs'"),
        (["--measure", "msa", "--space", "nowhere"], "no concept space"),
    ],
)
def test_a_mistake_gets_a_message_and_spares_the_old_report(cli, pairs, tmp_path, options, message):
    report = tmp_path / "report.html"
    report.write_text("old")
    run = cli("evaluate", pairs, "--report", report, *options)
    assert (run.returncode, run.stdout, report.read_text()) == (1, "", "old")
    assert message in run.stderr


POSTS = [
    (topic, f"{text} {word}")
    for topic, text in (("fire", "forest fire burns homes"), ("cup", "team wins football cup"))
    for word in ["today", "again", "near town", "says mayor", "at last", "overnight"]
]


@pytest.mark.parametrize(
    ("content", "options", "task"),
    [
        ("".join(f"{topic}\t{text}\n" for topic, text in POSTS), [], "clustering"),
        ("id,Text,Topic\n" + "".join(f"1,{t},{topic}\n" for topic, t in POSTS), [], "clustering"),
        (
            "says,about\n" + "".join(f"{text},{topic}\n" for topic, text in POSTS),
            ["--text-column", "says", "--label-column", "about"],
            "clustering",
        ),
        ("text,other text,label\na b,c d,1\ne f,g h,0\n", [], "similarity"),
        ("happyfriday,happy friday\nnewyear,new year\n", [], "hashtags"),
        ('[{"input": ["c", "u"], "output": ["see", "you"]}]', [], "lexnorm"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_the_task_follows_from_the_file(cli, tmp_path, content, options, task):
    (tmp_path / "data.txt").write_text(content)
    command = ["evaluate", tmp_path / "data.txt", "--measure", "tfidf", *options]
    assert results(cli(*command, "--json"))[0]["task"] == task
    assert cli(*command, "--report", tmp_path / "report.html").stdout.startswith("data.txt: ")


def test_the_report_in_a_browser(browser, tmp_path):
    markup = "<img src=x onerror=\"document.title='ran'\"> & the bridge"
    path = write(tmp_path / "<b>.csv", [*ROWS, (markup, "the bridge", 5, 1)])
    evaluate(path, measures=["stasis"], scores=["mine"]).write_report(tmp_path / "report.html")
    page = browser.new_page(viewport={"width": 375, "height": 700})
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "report.html").as_uri())
    assert len(requests) == 1
    assert page.title() == "Evaluation: <b>.csv"
    assert page.locator("figure").count() == 2
    assert page.locator("figure").first.locator(".points path").count() == len(ROWS) + 1
    assert page.get_by_role("table", name="Steiger").locator("tbody tr").count() == 2
    page.locator("summary", has_text="stasis").click()
    miss = page.locator("details").first.locator(".miss", has_text=markup)
    assert "word bridge" in miss.inner_text()
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
