import errno
import io
import json
import signal
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def posts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    records = ({"text": f"Bus {n} is late at stop {n}", "note": "x" * 300} for n in range(99))
    Path("posts.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))


@contextmanager
def little_room():
    """The system refuses to let any file grow past 2 kB."""
    resource = pytest.importorskip("resource")
    assert signal.getsignal(signal.SIGXFSZ) == signal.SIG_IGN
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (2000, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize(
    "command",
    [
        "normalize posts.jsonl -o full.jsonl",
        "normalize posts.jsonl -o full.csv",
        "normalize posts.jsonl -o full.xlsx",
        "dedup posts.jsonl --annotate --review /dev/null -o full.json",
        "dedup posts.jsonl --state state -o full.csv",
        "dedup posts.jsonl -o /dev/null --state full.state",
        "search posts.jsonl --save full.index",
        "cluster posts.jsonl -o /dev/null --report full.html",
    ],
)
def test_a_full_disk_names_the_file(cli, command):
    name = command.split()[-1]
    assert cli(*command.split()).returncode == 0  # Whatever is compiled is now on disk.
    for path in (*Path().glob("*state"), *Path().glob("full.*")):
        path.unlink(missing_ok=True)
    with little_room():
        done = cli(*command.split())
    assert done.returncode == 1
    assert f"Cannot write {name}: File too large. Make room" in done.stderr


def test_a_full_scratch_folder_is_not_blamed_on_the_output(cli):
    assert cli("dedup", "posts.jsonl", "-o", "/dev/null").returncode == 0
    with little_room():
        done = cli("dedup", "posts.jsonl", "-o", "/dev/null")
    assert f"Cannot write {tempfile.gettempdir()}: " in done.stderr


class FailingPipe(io.RawIOBase):
    def __init__(self, number):
        self.number = number

    def writable(self):
        return True

    def write(self, data):
        if number := self.number:
            self.number = None
            raise OSError(number, "It failed")
        return len(data)


@pytest.mark.parametrize("command", ["normalize posts.jsonl", "compare a b --measure tfidf"])
@pytest.mark.parametrize(
    ("number", "code", "message"),
    [(errno.ENOSPC, 1, "Cannot write standard output: It failed."), (errno.EINVAL, 141, "")],
    ids=["a full disk", "a closed pipe on Windows"],
)
def test_a_failing_standard_output(cli, monkeypatch, command, number, code, message):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", io.TextIOWrapper(io.BufferedWriter(FailingPipe(number))))
        done = cli(*command.split())
    assert done.returncode == code
    assert message in done.stderr if message else not done.stderr
