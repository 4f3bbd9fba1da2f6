import csv
import json
import random
from datetime import UTC, datetime, timedelta
from pathlib import Path

import openpyxl
import pytest
from scipy.stats import fisher_exact

from spacy_msa import Post, SpacyMsaError, compare_shares

EXAMPLES = Path(__file__).parents[2] / "examples"
MONDAY = datetime(2025, 3, 3, 9, tzinfo=UTC)
WEEKS = [
    {"same": 50, "up": 10, "down": 40, "gone": 20, None: 9},
    {"same": 52, "up": 40, "down": 10, "new": 20, "rare": 2, None: 5},
]


@pytest.fixture(scope="module")
def labelled():
    pairs = [
        (Post("x", time=MONDAY + timedelta(weeks=week, hours=n), record={"Shop": "AB"[week]}), name)
        for week, counts in enumerate(WEEKS)
        for name, count in counts.items()
        for n in range(count)
    ]
    return tuple(zip(*pairs, strict=True))


@pytest.mark.parametrize(
    ("by", "between"),
    [
        ("week", None),
        ("week", ("2025-03-05", "2025-w11")),
        ("shop", None),
        ("shop", ("a", "b")),
        ("time", ("..2025-03-09", "10 March 2025..")),
    ],
)
def test_only_differences_beyond_chance_are_marked(labelled, by, between):
    rows = {row["label"]: row for row in compare_shares(*labelled, by, between)}
    assert {name: row["change"] for name, row in rows.items()} == {
        **{name: name for name in ("up", "down", "new", "gone")},
        **dict.fromkeys(["same", "rare"]),
    }
    assert (rows["up"]["share_a"], rows["up"]["growth"]) == (round(10 / 129, 4), 4)


def test_one_label_gets_fishers_p_value():
    (row,) = compare_shares([""] * 40, ["x"] * 9 + [None] * 28 + ["x"] * 3, [0] * 20 + [1] * 20)
    assert row["p_value"] == pytest.approx(fisher_exact([[9, 11], [3, 17]]).pvalue, rel=0.01)


def test_random_halves_seldom_get_any_mark():
    draw = random.Random(0)
    runs = (
        compare_shares([""] * 600, draw.choices(range(30), k=600), draw.choices("ab", k=600))
        for _ in range(40)
    )
    assert sum(any(row["change"] for row in rows) for rows in runs) <= 3


@pytest.mark.parametrize(
    ("by", "between", "message"),
    [
        ("shop", ("a", "c"), "have: A, B"),
        ("shop", ("a", "A"), "in common"),
        ("month", None, "Name the two"),
        ("time", None, "two ranges"),
        ("time", ("2024-01-01", "2025-03-10.."), "No post is from"),
        ("time", ("..01/02/2025", "2025-03-10.."), "day or the month"),
    ],
)
def test_mistakes_get_a_message(labelled, by, between, message):
    with pytest.raises(SpacyMsaError, match=message):
        compare_shares(*labelled, by, between)


@pytest.mark.parametrize("job", [["cluster"], ["tag", "--labels", EXAMPLES / "labels.csv"]])
def test_the_commands_choose_a_period_count_and_compare(cli, job, tmp_path):
    posts = EXAMPLES / "posts.jsonl"
    done = cli(*job, posts, "--since", "11 March 2025", "--until", "2025-03-12")
    days = {json.loads(line)["time"][:10] for line in done.stdout.splitlines()}
    assert days == {"2025-03-11", "2025-03-12"} and "left out by --since" in done.stderr

    book, changes = tmp_path / "out.xlsx", tmp_path / "changes.csv"
    options = "--breakdown", "hour", "--breakdown", "week", "--compare", "day", "--changes", changes
    done = cli(*job, posts, "-o", book, *options, "--between", "2025-03-10", "2025-03-11")
    _, counts, compared = openpyxl.load_workbook(book)
    assert {"hour: 2025-03-10 06:00", "week: 2025-W11"} <= set(next(counts.values))
    rows = list(csv.DictReader(changes.read_text("utf-8-sig").splitlines()))
    assert len(rows) == compared.max_row - 1 and rows[0]["change"]
    assert "From 2025-03-10" in done.stderr and rows[0]["label"] in done.stderr

    (undated := tmp_path / "posts.txt").write_text("The river is rising\n")
    assert "No post has a time" in cli(*job, undated, "--since", "2025-01-01").stderr
    assert (
        "earlier first" in cli(*job, posts, "--since", "2025-02-02", "--until", "2025-01-01").stderr
    )
