import json
import select
import subprocess
import sys

import pytest

from spacy_msa import normalize
from spacy_msa.cli.normalize import STEPS

MESSY = "a@example.org 555-0102 £3 2024-01-31 9:30 " + (
    "RT @ann: I'm sooo tired &amp; cafÃ©  ppl #happyfriday 😀 :) hahahaha f*ck "
    "earthqauke 𝐛𝐨𝐥𝐝 @bob http://t.co/x"
)


def rows(result):
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_every_field_is_kept(cli, saved):
    result = cli("normalize", saved("a.csv", "Tweet,likes\nppl #goodnews,3\n"))
    [row] = rows(result)
    assert row == {
        "Tweet": "ppl #goodnews",
        "likes": "3",
        "id": "0",
        "text": "ppl #goodnews",
        "normalized": "people good news",
    }
    assert result.stderr == "Normalised 1 post.\n"


@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.name)
def test_each_step_has_a_switch(cli, saved, step):
    if isinstance(step.default, bool):
        value, flags = not step.default, [f"--{'no-' * step.default}{step.name}"]
    else:
        value = "mask" if step.default == "keep" else "keep"
        flags = [f"--{step.name}", value]
    [row] = rows(cli("normalize", saved("a.txt", MESSY), *flags))
    assert row["normalized"] == normalize(MESSY, **{step.name: value}).text
    assert row["normalized"] != normalize(MESSY).text


@pytest.mark.parametrize("table", ["hodl\thold on\n", "My words\nMeaning;Word\n\nhold on; HODL\n"])
def test_own_words(cli, saved, table):
    flags = ["--replacements", saved("words.csv", table), "--protect", "ppl"]
    [row] = rows(cli("normalize", saved("a.txt", "hodl ppl"), *flags))
    assert row["normalized"] == "hold on ppl"


@pytest.mark.parametrize("output", ["good.jsonl", "good.csv", "good.xlsx"])
def test_a_failed_run_leaves_the_old_output(cli, saved, tmp_path, output):
    good, broken = saved(output, "good"), saved("a.jsonl", '{"text": "a"}\n{"te')
    result = cli("normalize", broken, "-o", good)
    assert result.returncode == 1 and "a.jsonl, line 2" in result.stderr
    assert good.read_text() == "good"
    assert set(tmp_path.iterdir()) == {good, broken}


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["gone.csv"], "gone.csv does not exist"),
        (["--text-column", "words"], "no column 'words'. The first row holds: id, text"),
        (["--id-column", "key"], "no column or field 'key'"),
        (["--encoding", "klingon"], "'klingon' is no encoding"),
        (["--separator", "ab"], "one character"),
        (["--no-such"], "--no-such"),
        (["-o", "gone/a.csv"], "gone does not exist"),
        (["-o", "."], "is a folder"),
        (["--scheduler", "local"], "-o FOLDER"),
    ],
)
def test_a_mistake_gets_its_cause(cli, saved, tmp_path, monkeypatch, flags, cause):
    monkeypatch.chdir(tmp_path)
    result = cli("normalize", saved("a.csv", "id,text\n1,a\n"), *flags)
    assert result.returncode != 0 and cause in result.stderr and not result.stdout


def test_a_stream_that_fails_keeps_its_results_but_spoils_no_file(
    cli, saved, tmp_path, monkeypatch
):
    stream = saved("stream", '{"text": "ppl"}\n{"te')
    for output, content in ((tmp_path / "new.txt", "people\n"), (saved("old.txt", "good"), "good")):
        with stream.open() as stdin:
            monkeypatch.setattr(sys, "stdin", stdin)
            assert "standard input, line 2" in cli("normalize", "-", "-o", output).stderr
        assert output.read_text() == content


@pytest.mark.skipif(sys.platform == "win32", reason="needs select on a pipe")
@pytest.mark.parametrize(
    ("start", "line"), [("", '{"text": "ppl"}\n'), ("", "ppl\n"), ("id,text\n", "1,ppl\n")]
)
def test_each_post_on_standard_input_is_answered_before_the_next_arrives(start, line):
    command = [sys.executable, "-m", "spacy_msa", "normalize", "-", "-o", "/dev/stdout"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as run:
        run.stdin.write(start.encode())
        for _ in range(2):
            run.stdin.write(line.encode())
            assert select.select([run.stdout], [], [], 60)[0]
            assert json.loads(run.stdout.readline())["normalized"] == "people"
        run.stdin.close()
        assert run.wait() == 0
