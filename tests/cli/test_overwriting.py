import argparse
import re
import sys
from importlib import import_module
from pathlib import Path

import pytest

from spacy_msa.cli.main import COMMANDS
from spacy_msa.cli.paths import ReadPath, WritePath

PAIRS = "text,b,rating\n" + "".join(f"bus {n} is late,bus {n % 3},{n % 5}\n" for n in range(30))
PATH_LIKE = re.compile(r"FILE|DIR|FOLDER|PATH|SOURCE|SPACE|PAIRS|INDEX")


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    Path("corpus").mkdir()
    for name in ("mine.csv", "pairs.csv"):
        Path(name).write_text(PAIRS)
    Path("soft.csv").symlink_to("mine.csv")
    Path("hard.csv").hardlink_to("mine.csv")
    Path("corpus/a.jsonl").write_text('{"title": "Bus", "text": "A vehicle."}\n')


def assert_refused(result):
    assert result.returncode == 1
    assert "already in use" in result.stderr
    assert Path("mine.csv").read_text() == PAIRS
    assert not list(Path().glob("new*"))


@pytest.mark.parametrize("command", COMMANDS)
def test_every_path_argument_says_whether_it_is_read_or_written(command):
    parser = argparse.ArgumentParser()
    import_module(f"spacy_msa.cli.{command}").add_arguments(parser)
    for action in parser._actions:
        name = str(action.metavar or action.dest.upper())
        if action.nargs != 0 and not action.choices and PATH_LIKE.search(name):
            assert issubclass(action.type or str, ReadPath | WritePath), action.dest


@pytest.mark.parametrize(
    "command",
    [
        "normalize mine.csv --skip-bad -o mine.csv",
        "normalize soft.csv -o mine.csv",
        "dedup mine.csv pairs.csv -o hard.csv",
        "cluster mine.csv -o soft.csv",
        "track mine.csv -o mine.csv",
        "search mine.csv --query bus -o mine.csv",
        "tag pairs.csv --labels mine.csv -o mine.csv",
        "build mine.csv -o mine.csv",
        "fit mine.csv -o mine.csv",
        "tune mine.csv -o ./mine.csv",
        "evaluate mine.csv -o ~/mine.csv",
        "evaluate pairs.csv --scores mine.csv -o mine.csv",
        "dedup pairs.csv --against mine.csv -o hard.csv",
        "dedup m*.csv --review mine.csv",
        "dedup m*.csv -o mine.csv",
        "dedup mine.csv --state new -o soft.csv",
        "dedup *.csv --state new -o new.csv",
        "cluster m*.csv --save mine.csv",
        "normalize pairs.csv --replacements mine.csv -o mine.csv",
        "normalize pairs.csv --replacements soft.csv -o hard.csv",
        "build corpus -o new --save-articles corpus/a.jsonl",
        "build mine.csv --rules corpus/a.jsonl -o corpus",
        "dedup pairs.csv --review soft.csv -o hard.csv",
        "cluster pairs.csv --save new.json -o corpus/../new.json",
    ],
)
def test_no_output_is_an_input_or_another_output(cli, command):
    assert_refused(cli(*command.split()))


@pytest.mark.parametrize(
    ("stream", "command"),
    [
        ("stdin", "dedup - --annotate --state new -o mine.csv"),
        ("stdin", "normalize - -o hard.csv"),
        ("stdout", "normalize mine.csv"),
        ("stdout", "dedup pairs.csv --review mine.csv"),
    ],
)
def test_a_redirection_counts(cli, stream, command, monkeypatch):
    with (
        Path("mine.csv").open("r" if stream == "stdin" else "a") as file,
        monkeypatch.context() as m,
    ):
        m.setattr(sys, stream, file)
        assert_refused(cli(*command.split()))


@pytest.mark.parametrize(
    "command",
    [
        "dedup mine.csv -o /dev/null --review /dev/null",
        "dedup mine.csv -o /dev/stdout",
        "evaluate pairs.csv --measure tfidf --data-dir . -o mine.csv",
    ],
)
def test_what_loses_nothing_is_allowed(cli, command):
    assert cli(*command.split()).returncode == 0


@pytest.mark.parametrize(("name", "cause"), [("corpus", "a folder"), ("no/a", "does not exist")])
def test_a_place_that_cannot_be_written_is_refused_before_the_work(cli, name, cause):
    assert cause in cli("cluster", "missing.csv", "--save", name).stderr
