import json
import re
from pathlib import Path

import pytest

CODES = "\x1b[2J\x1b]0;title\x07\x9b2J\x7f\x08"
CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f]")


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    record = {"text": f"The bridge is flooded {CODES}", f"key{CODES}": CODES}
    Path("posts.jsonl").write_text(2 * (json.dumps(record) + "\n"))
    Path("header.csv").write_text(f'id,"te{CODES}\rxt"\n1,hello\n', "utf-8")
    Path("labels.csv").write_text(f"label,description\nFlo{CODES}od,flood bridge\n", "utf-8")


@pytest.mark.parametrize(
    "command",
    [
        "normalize header.csv",
        "normalize posts.jsonl --text-column body",
        "normalize posts.jsonl",
        "tag posts.jsonl --labels labels.csv",
        f"dedup missing{CODES}.csv",
    ],
)
def test_no_control_character_reaches_the_terminal(cli, command):
    done = cli(*command.split(" "))
    assert "[2J" in done.stdout + done.stderr
    assert not CONTROL.search(done.stdout + done.stderr)


def test_json_still_holds_them(cli):
    assert json.loads(cli("dedup", "posts.jsonl").stdout)[f"key{CODES}"] == CODES
