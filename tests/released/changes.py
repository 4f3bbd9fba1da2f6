"""The results of stored files that differ on purpose from the release's.

Version 2 of the analysis reads "£3m" as three million, and has other stems for Turkish, Polish,
Korean and half-width kana. The stored posts hold all of these. STASIS and MSA take the same terms,
so an emoji is one word to them, and "£" is another. Posts in twenty languages have gained vectors
and English keys. The taggers' labels have such texts, and the indexes such posts, so English scores
move a little there too. The tracker and the paraphrase level share one judgement of novelty. After
such a change, run
`python -m tests.released.changes NAME...` and account for each line that it prints.
"""

import json
import shutil
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.released.results import results_of

FOLDER = Path(__file__).resolve().parent / "0.2.0"
TOLERANCE = 0.002
"""How far a score may be from the release's. Whatever is not a score must be equal."""


def leaves(value, path=""):
    """Each plain value in some JSON, under its path."""
    if not value or not isinstance(value, dict | list):
        return {path: value if isinstance(value, float) else json.dumps(value, ensure_ascii=False)}
    items = value.items() if isinstance(value, dict) else enumerate(value)
    return {k: v for key, item in items for k, v in leaves(item, f"{path}/{key}").items()}


def released(name):
    return leaves(json.loads((FOLDER / "expected" / f"{name}.json").read_bytes()))


def expected(name):
    """The release's results, but for those in `changed/`, where null marks one that is gone."""
    path = FOLDER / "changed" / f"{name}.json"
    results = released(name) | (json.loads(path.read_bytes()) if path.exists() else {})
    return pytest.approx({k: v for k, v in results.items() if v is not None}, abs=TOLERANCE)


def record(name):
    with TemporaryDirectory() as scratch, chdir(shutil.copytree(FOLDER, Path(scratch, "copy"))):
        before, now = released(name), leaves(results_of(name))
    changed = {
        key: now.get(key)
        for key in before | now
        if now.get(key) != pytest.approx(before.get(key), abs=TOLERANCE / 2)
    }
    for key, value in changed.items():
        print(name, key, before.get(key), value)
    path = FOLDER / "changed" / f"{name}.json"
    path.unlink(missing_ok=True)
    if changed:
        path.write_text(json.dumps(changed, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    for each in sys.argv[1:]:
        record(each)
