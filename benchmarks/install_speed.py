"""`make demo` and the first `compare` in fresh clones of this commit and of the last release."""

import subprocess
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.harness import seconds, table

ROOT = Path(__file__).parent.parent
COMMITS = {"This release": "HEAD", "The last release": "b0db61b"}
RUNS = 2


def report(data: Path) -> str:
    runs = [[_first_use(commit) for commit in COMMITS.values()] for _ in range(RUNS)]
    new, old = ([*map(median, zip(*each, strict=True))] for each in zip(*runs, strict=True))
    names = "`make demo`, seconds", "The first `compare`, seconds", "The environment, MB"
    rows = zip(names, new, old, strict=True)
    return table(
        ["", *COMMITS, "Ratio"],
        [(name, f"{a:.1f}", f"{b:.1f}", f"{a / b:.2f}") for name, a, b in rows],
    )


def _first_use(commit: str) -> tuple[float, float, float]:
    with TemporaryDirectory() as folder:

        def run(*command: object) -> None:
            subprocess.run(list(map(str, command)), cwd=folder, check=True, capture_output=True)

        run("git", "clone", ROOT, ".")
        run("git", "checkout", commit)
        demo = seconds(partial(run, "make", "demo"))
        size = sum(path.lstat().st_size for path in Path(folder, ".venv").rglob("*"))
        texts = "kids bought a car", "children purchase an automobile"
        return demo, seconds(partial(run, ".venv/bin/spacy-msa", "compare", *texts)), size / 1e6
