import io
import json
import os
import signal
import subprocess
import sys
import time

import pytest

from spacy_msa.cli.main import main

COMMAND = [sys.executable, "-m", "spacy_msa"]
PIPES = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and a shell")


@pytest.fixture
def posts(tmp_path):
    (tmp_path / "a.txt").write_text("thx ppl\n")
    return str(tmp_path / "a.txt")


@posix
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_leaves_the_old_output_and_nothing_unfinished(tmp_path, name):
    (output := tmp_path / "out.csv").write_text("old")
    number = getattr(signal, name)
    with subprocess.Popen(
        [*COMMAND, "normalize", "-", "-o", output],
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
        **PIPES,
    ) as run:
        while run.poll() is None and not list(tmp_path.glob(".partial-*/*")):
            time.sleep(0.02)
        time.sleep(0.1)  # By now a thread is waiting for standard input.
        run.send_signal(number)
        assert (run.wait(30), run.stderr.read()) == (128 + number, b"")
    assert list(tmp_path.iterdir()) == [output]
    assert output.read_text() == "old"


@posix
def test_a_closed_standard_output_gets_one_message(posts):
    command = ["sh", "-c", '"$@" >&-', "sh", *COMMAND, "normalize", posts]
    result = subprocess.run(command, text=True, **PIPES)
    assert result.returncode == 1
    assert result.stderr.endswith("is closed. Send it to a file, or pass -o FILE.\n")
    assert "Traceback" not in result.stderr


def test_closed_streams_do_no_harm_if_they_are_not_needed(posts, monkeypatch):
    with monkeypatch.context() as patch:
        for name in ("stdin", "stdout", "stderr"):
            patch.setattr(sys, name, None)
        assert main(["normalize", posts, "-o", f"{posts}.csv"]) == 0
        for stream in (sys.stdin, sys.stdout, sys.stderr):
            stream.close()


def test_a_console_that_lacks_a_character_shows_its_escape(monkeypatch):
    monkeypatch.setattr(sys, "stdout", console := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    assert main(["compare", "Łódź flood", "flood in Łódź", "--measure", "tfidf"]) == 0
    assert rb"\u01" in console.buffer.getvalue()


@pytest.mark.skipif(sys.platform != "linux", reason="reopens a descriptor")
def test_half_a_record_is_removed_from_a_file_that_the_shell_appends_to(
    posts, tmp_path, monkeypatch
):
    (output := tmp_path / "out.jsonl").write_text('{"text": "cut')
    with output.open("a") as file, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", file)
        assert main(["dedup", posts, "--state", str(tmp_path / "state")]) == 0
    assert json.loads(output.read_text())["text"] == "thx ppl"
