import base64
import gzip
import json
import re
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyarrow import parquet

from spacy_msa import Post, SettingError, normalize, redact

KEY = "correct horse battery"
PHONES = [
    *("0161 496 0000", "+44 (0)161 496 0001", "(403) 555-0102", "403.555.0103", "555-0104"),
    *("09175550105", "+63-917-555-0106", "06 39 98 01 07", "1-800-555-HELP", "５５５-０１０８"),
]
FIGURES = [
    *(
        "1,200 dead and 2,500,000 homeless",
        "1.500.000 afectados",
        "75 000 évacués",
        "1000000 people",
    ),
    *("100-2000 missing", "in 2012-2013", "magnitude 7.1 - 7.4", "at 51.50731, -0.12765"),
    *("on 2013-06-21 10:30", "21/06/2013", "$1200000 raised", "call 911", "12 dead 300 hurt"),
]


def shared(text):
    return next(redact([text], key=KEY)).text


@pytest.mark.parametrize("phone", PHONES)
def test_phone_numbers_are_masked(phone):
    assert shared(f"3 hurt, call {phone}.") == "3 hurt, call <phone>."
    assert normalize(f"call {phone} now", phones="mask").text == "call <phone> now"


def test_a_list_of_phone_numbers_ends_where_a_figure_begins():
    assert shared("059555010,059555011 or 555-0102 12 dead") == "<phone>,<phone> or <phone> 12 dead"


@pytest.mark.parametrize("text", FIGURES)
def test_other_figures_stay(text):
    assert shared(text) == text


@pytest.mark.parametrize(
    ("step", "written"),
    [
        *(("emails", each) for each in ("a.b@example.org", "ann (at) example (dot) org")),
        *(("money", each) for each in ("£3m", "US$1,200.50", "20 euros", "15 €")),
        *(("dates", each) for each in ("2024-01-31", "31/1/24", "3rd of May 2020", "Jan 5")),
        *(("times", each) for each in ("9:30", "5pm", "11.15 a.m.")),
    ],
)
def test_the_normaliser_marks_expressions_when_asked(step, written):
    post = f"we may see {written} soon"
    masked = normalize(post, **{step: "mask"})
    assert masked.text == f"we may see <{step.removesuffix('s')}> soon"
    assert [(change.kind, change.original) for change in masked.changes] == [(step, written)]
    assert normalize(post, **{step: "drop"}).text == "we may see soon"
    assert "<" not in normalize(post).text


@given(
    st.lists(
        st.sampled_from([*PHONES, *FIGURES, "a@b.org", "5pm", "#x", "@y", " ", "/", "u"]),
        max_size=6,
    )
)
def test_masks_are_changes_that_can_be_replayed(parts):
    post = "".join(parts)
    result = normalize(
        post, **dict.fromkeys(["emails", "phones", "money", "dates", "times"], "mask")
    )
    for change in reversed(result.changes):
        post = post[: change.start] + change.replacement + post[change.end :]
    assert post == result.text


def test_pseudonyms_are_consistent_under_a_key():
    posts = [
        Post("hi @Bo_1", "7", author="ann"),
        Post("RT@ANN: hi ＠bo_1 u/ann", "8", author="Bo_1"),
    ]
    first, second = redact(posts, key=KEY)
    assert first.text == f"hi @{second.author}"
    assert second.text == f"RT@{first.author}: hi @{second.author} @{first.author}"
    assert next(redact(posts, key=KEY)) == first
    assert len({next(redact(posts, key=key)).id for key in (KEY, KEY * 2, None, None)}) == 4
    with pytest.raises(SettingError, match="guessed"):
        redact(posts, key="abc")


def test_only_links_to_articles_and_public_bodies_stay():
    kept = "https://example.com/news/river-bursts-its-banks", "https://www.fema.gov/floods"
    assert shared(f"{kept[0]}?ref=ann {kept[1]}") == " ".join(kept)
    masked = shared(
        "https://t.co/x1 x.com/ann/status/1 https://ann.blogspot.com/a-b-c-d-e annsmith.com"
    )
    assert re.fullmatch(r"(www\.link\.invalid/\w+ ?){4}", masked)


def everything_in(path):
    if path.suffix == ".xlsx":
        return " ".join(
            zipfile.ZipFile(path).read(n).decode() for n in zipfile.ZipFile(path).namelist()
        )
    if path.suffix == ".parquet":
        return str(parquet.read_table(path).to_pylist())
    if path.suffix == ".html":
        packed = re.search(r'gzip">([^<]*)', page := path.read_text("utf-8"))[1]
        return (
            page.partition("<main")[2].partition("</main")[0]
            + gzip.decompress(base64.b64decode(packed)).decode()
        )
    return path.read_text("utf-8")


@pytest.fixture
def export(tmp_path):
    rows = [
        {
            "id": f"55512345{n}",
            "text": f"Flood: 1,200 dead. @quillon{n} ring 0161 496 000{n} or zed@quillon.org",
            "time": f"2025-03-10T06:4{n}:17Z",
            "author": "Quillon",
            "url": f"https://x.com/Quillon/status/{n}",
            "note": "quillon lives here",
            "area": "north, ask @quillon",
        }
        for n in range(5)
    ]
    (path := tmp_path / "quillon.jsonl").write_text("\n".join(map(json.dumps, rows)))
    (tmp_path / "labels.csv").write_text("label,text\nFlood,flood says @quillon\n")
    return path


@pytest.mark.parametrize(
    "options",
    [
        *(
            f"normalize -o out.{ending}"
            for ending in ["jsonl", "json", "csv", "tsv", "xlsx", "parquet", "txt"]
        ),
        "cluster -o out.xlsx --report out.html --save out.json --save-labels out.csv",
        "tag --labels labels.csv -o out.csv --report out.html --report-column area",
    ],
)
def test_nothing_personal_is_written(cli, export, options, monkeypatch):
    monkeypatch.chdir(export.parent)
    done = cli(*options.split(), export, "--redact", "--keep-column", "area")
    assert done.returncode == 0 and "own words can still identify" in done.stderr
    for path in export.parent.glob("out.*"):
        written = everything_in(path).lower()
        assert not re.search(r"quillon|496 0|55512345|:17\b", written), path
        assert "1,200 dead" in written


def test_a_redacted_file_has_only_the_named_columns(cli, export, monkeypatch):
    monkeypatch.setenv("SPACY_MSA_KEY", KEY)
    done = cli("normalize", export, "--redact", "--keep-column", "AREA")
    row = json.loads(done.stdout.splitlines()[0])
    assert list(row) == ["id", "time", "author", "area", "normalized"]
    assert row["area"] == f"north, ask @{row['author']}" and "@user_" in row["normalized"]
    assert (
        done.stdout
        == cli("normalize", export, "--redact", "--keep-column", "area", "--redact-key", KEY).stdout
    )
    assert (
        "no post has the column"
        in cli("normalize", export, "--redact", "--keep-column", "x").stderr.lower()
    )
