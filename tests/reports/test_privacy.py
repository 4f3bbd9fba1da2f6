"""A page or a workbook that is sent around holds nothing that its maker did not ask for."""

import gzip
import json
import re
from base64 import b64decode
from pathlib import Path

import openpyxl
import pytest
import spacy

from spacy_msa import Post, cluster, evaluate, read_posts

PRIVATE = """\
id,text,author,email,phone,health,desk
0,The bridge on Mill Lane is closed by the flood,ann,ann@example.com,07700 900001,diabetic,r/north
1,Flood water has closed the Mill Lane bridge,bob,bob@example.com,07700 900002,well,u/north
2,"Mill Lane bridge shut, flood rising",ann,ann@example.com,07700 900001,diabetic,r/north
3,Power cut in Northfield tonight,bob,bob@example.com,07700 900002,well,u/north
"""
SECRETS = ("ann@example.com", "07700", "diabetic", "informants")
FILE, OTHER = "informants/posts.csv", "informants/old/posts.csv"
COMMANDS = {
    "stories": ["cluster"],
    "themes": ["cluster", "--by", "theme"],
    "tags": ["tag", "--labels", "labels.txt"],
}
with_each_command = pytest.mark.parametrize("command", COMMANDS.values(), ids=COMMANDS)


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path(OTHER).parent.mkdir(parents=True)
    for name in (FILE, OTHER):
        Path(name).write_text(PRIVATE)
    Path("labels.txt").write_text("Floods\nPower cuts\n")


def packed():
    page = Path("page.html").read_text("utf-8")
    return json.loads(gzip.decompress(b64decode(re.search(r'id="packed".*?>(.*?)<', page)[1])))


def secrets():
    everything = Path("page.html").read_text("utf-8") + json.dumps(packed())
    return [secret for secret in SECRETS if secret in everything]


def sources():
    return sorted(packed()["fields"]["source"]["values"][1:])


def sheets(path):
    return {sheet.title: list(sheet.values) for sheet in openpyxl.load_workbook(path)}


@with_each_command
def test_a_page_holds_no_column_and_the_command_says_which_it_could(cli, command):
    said = cli(*command, Path(FILE).resolve(), "--report", "page.html").stderr
    assert not secrets()
    assert sources() == ["posts.csv"]
    assert "page.html can read each post's text, id, author, source, and no other column." in said
    assert "--report-column: 'email', 'phone', 'health', 'desk'." in said
    assert not any(secret in said for secret in SECRETS)


@with_each_command
def test_a_page_holds_the_columns_that_are_named(cli, command):
    said = cli(*command, FILE, "--report", "page.html", "--report-column", "Health").stderr
    assert secrets() == ["diabetic"]
    assert "source, and the column 'health'." in said
    assert "--report-column: 'email', 'phone', 'desk'." in said


@with_each_command
@pytest.mark.parametrize(
    ("options", "message"),
    [(["--report", "page.html"], "no column 'helth'"), ([], "Add --report FILE")],
)
def test_a_wrong_column_is_refused_before_the_work(cli, command, options, message):
    result = cli(*command, FILE, "--report-column", "helth", *options)
    assert (result.returncode > 0, result.stdout) == (True, "")
    assert message in result.stderr


def test_a_column_cannot_be_had_from_workers(cli):
    options = "--scheduler", "local", "-o", "parts", "--report", "page.html"
    said = cli(*COMMANDS["tags"], FILE, *options, "--report-column", "health").stderr
    assert "Leave out --report-column" in said and not Path("parts").exists()


def test_python_follows_the_same_rule():
    stories = cluster(read_posts(FILE))
    stories.write_report("page.html")
    assert not secrets()
    stories.write_report("page.html", columns=["phone"])
    assert secrets() == ["07700"]


def test_files_of_one_name_stay_apart_without_their_folders(cli):
    options = "--report", "page.html", "--report-column", "source_file", "-o", "out.xlsx"
    counts = "--breakdown", "source", "--breakdown", "source_file"
    assert cli("cluster", FILE, OTHER, *options, *counts).returncode == 0
    assert not secrets()
    assert sources() == ["posts.csv (1)", "posts.csv (2)"]
    assert sheets("out.xlsx")["stories"][0][-4:] == tuple(
        f"{column}: {name}" for column in ("source", "source_file") for name in sources()
    )


@pytest.mark.parametrize(
    "source",
    [
        r"C:\Users\informants\posts.csv",
        "s3://informants/2025/posts.csv",
        "https://informants:07700@example.com/posts.csv?key=diabetic/1",
    ],
)
def test_any_kind_of_path_gives_only_its_name(source):
    cluster([Post("Bridge closed", source=source)]).write_report("page.html")
    assert sources() == ["posts.csv"]


def test_a_source_from_a_column_is_no_path():
    cluster(read_posts(FILE, source_column="desk")).write_report("page.html")
    assert sources() == ["r/north", "u/north"]


def test_an_evaluation_names_its_files_and_pipelines_without_their_folders():
    folder = Path("informants").resolve()
    spacy.blank("en").to_disk(folder / "model")
    (folder / "pairs.csv").write_text("a,b,rating\n" + "".join(f"x,y {n},{n}\n" for n in range(5)))
    (folder / "mine.txt").write_text(".1\n.3\n.2\n.8\n.9\n")
    options = {"measures": [f"spacy:{folder / 'model'}"], "scores": [folder / "mine.txt"]}
    evaluate(folder / "pairs.csv", **options).write_report("page.html")
    page = Path("page.html").read_text("utf-8")
    assert "informants" not in page
    assert all(name in page for name in ("pairs.csv", "mine.txt", "spacy:model"))


def test_assigning_writes_nothing_of_the_old_posts(cli):
    Path(FILE).write_text(PRIVATE + "4,Power cut in Northfield again tonight,bob\n")
    Path("new.csv").write_text("id,author,text\n9,zoe,Mill Lane bridge is still shut by the flood")
    cli("cluster", FILE, "--save", "old.json")
    assert cli("cluster", "new.csv", "--assign", "old.json", "-o", "new.xlsx").returncode == 0
    book = sheets("new.xlsx")
    _, (label, name, size, *described) = book["stories"]
    assert (label, name, size) == (0, book["posts"][1][-1], 1)
    new = "Mill Lane bridge is still shut by the flood"
    assert {cell for cell in described if " the " in str(cell) or cell in ("zoe", "bob")} == {
        new,
        "zoe",
    }

    cli("cluster", "new.csv", "--assign", "old.json", "--save-labels", "labels.csv")
    _, words, typical = Path("labels.csv").read_text("utf-8-sig").splitlines()
    assert new in typical and "northfield" not in words.lower()
