import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples" / "posts.jsonl"
LINES = EXAMPLES.read_text("utf-8").splitlines(keepends=True)


def rows(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.fixture
def start():
    """Start the command on standard input, and end it with the test."""
    started = []

    def start(*options):
        command = [sys.executable, "-m", "spacy_msa", "track", "-", *map(str, options)]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        started.append(subprocess.Popen(command, encoding="utf-8", **pipes))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()


def send(process, lines):
    process.stdin.write("".join(lines))
    process.stdin.flush()


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_every_post_is_written_with_its_story(cli):
    done = cli("track", EXAMPLES)
    written = rows(done.stdout)
    assert len(written) == len(LINES)
    added = {"story": 0, "is_first": True, "novelty": 1, "new_words": "", "reason": "new story"}
    assert written[0] == json.loads(LINES[0]) | added
    assert "Growing fastest:\n  story " in done.stderr
    assert "Rovers" in done.stderr
    assert "Growing" not in cli("track", EXAMPLES, "--summary-every", 0).stderr


def test_new_only_writes_first_posts_and_developments(cli):
    written = {row["id"]: row for row in rows(cli("track", EXAMPLES, "--new-only").stdout)}
    assert not any(row["text"].startswith("RT ") for row in written.values())
    assert written["1001"]["is_first"]
    assert [written[id]["new_words"] for id in ("1023", "1036")] == ["65", "not, restored"]
    assert written.keys().isdisjoint({"1015", "1045", "1048", "1064"})
    stricter = rows(cli("track", EXAMPLES, "--new-only", "--threshold", 1).stdout)
    assert stricter == [row for row in written.values() if row["is_first"]]


def test_runs_that_share_a_state_write_what_one_run_would(cli, tmp_path):
    part, output = tmp_path / "part.jsonl", tmp_path / "out.jsonl"
    for lines, more in ((LINES[:50], ["--window", "1d"]), (LINES[50:], [])):
        part.write_text("".join(lines), "utf-8")
        assert cli("track", part, "--state", tmp_path / "s", "-o", output, *more).returncode == 0
    assert rows(output.read_text("utf-8")) == rows(cli("track", EXAMPLES, "--window", "1d").stdout)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--window", "soon"], "Cannot read the window"),
        (["--threshold", "0.7"], "is for --new-only"),
        (["--new-only", "--threshold", "7"], "from 0 to 1"),
        (["--summary-every", "-1"], "0 or more"),
        (["--state", "{posts}"], "already in use"),
        (["-o", "{posts}"], "already in use"),
    ],
)
def test_a_mistake_gets_a_message(cli, tmp_path, options, message):
    posts = tmp_path / "posts.jsonl"
    posts.write_text(LINES[0])
    done = cli("track", posts, *(option.format(posts=posts) for option in options))
    assert (done.returncode, posts.read_text()) == (1, LINES[0])
    assert message in done.stderr


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_slow_stream_is_answered_at_once_and_saved_when_stopped(cli, start, tmp_path, number):
    state = tmp_path / "state"
    process = start("--state", state, "--save-every", 600, "--summary-every", 0.05)
    for line in LINES[:4]:
        send(process, [line])
        assert json.loads(process.stdout.readline())["id"] == json.loads(line)["id"]
    assert any(line.startswith("Read 4 posts") for line in process.stderr)
    assert "in use by another process" in cli("track", EXAMPLES, "--state", state).stderr
    process.send_signal(number)
    assert process.wait(60) == 128 + number
    assert not rows(cli("track", EXAMPLES, "--state", state).stdout)[0]["is_first"]


def test_a_kill_loses_nothing(cli, start, tmp_path):
    state, output, rest = tmp_path / "state", tmp_path / "out.jsonl", tmp_path / "rest.jsonl"
    process = start("--state", state, "-o", output, "--save-every", 0.05)
    send(process, LINES[:60])
    wait_for(lambda: state.exists() and '"position":60,"clock"' in state.read_text("utf-8"))
    send(process, LINES[60:])
    wait_for(lambda: output.read_bytes().count(b"\n") > 60)
    process.kill()
    process.wait()
    position = rows(state.read_text("utf-8"))[0]["position"]
    rest.write_text("".join(LINES[position:]), "utf-8")
    assert cli("track", rest, "--state", state, "-o", output).returncode == 0
    written = {json.dumps(row): row for row in rows(output.read_text("utf-8"))}
    assert list(written.values()) == rows(cli("track", EXAMPLES).stdout)


def test_a_small_run_waits_for_no_compiler():
    examples = Path(__file__).parents[2] / "examples" / "posts.jsonl"
    command = [sys.executable, "-X", "importtime", "-m", "spacy_msa", "track", examples]
    assert b"numba" not in subprocess.run(command, capture_output=True, check=True).stderr


def test_the_posts_before_a_bad_record_are_written_and_saved(cli, tmp_path):
    (posts := tmp_path / "posts.jsonl").write_text(
        "".join(LINES[:3]) + "{oops\n" + LINES[3], "utf-8"
    )
    done = cli("track", posts, "--state", tmp_path / "state")
    assert done.returncode
    assert (
        len(rows(done.stdout)) == rows((tmp_path / "state").read_text("utf-8"))[0]["position"] == 3
    )
