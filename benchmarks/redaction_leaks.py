"""What a plain search finds in the crisis tweets before `--redact`, and in all that it writes.

The patterns here are simple on purpose, and share nothing with the product's.
"""

import base64
import gzip
import json
import re
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from pyarrow import parquet

from benchmarks.harness import table
from spacy_msa import read_posts

PRIVATE = {
    "Phone numbers": r"(?<![\w/.,$-])(?:\d{3,4}[- .]\d{3}[- .]?\d{4}|0\d{9,10}|[2-9]\d\d-\d{4})\b",
    "E-mail addresses": r"[\w.]+@\w+\.[a-z]{2,3}\b",
    "Handles": r"@\w+",
}
CASUALTIES = r"(?<![\w/])\d[\d,.]* (?:dead|killed|injured|missing|deaths|muertos|heridos|morti)\b"
FORMATS = ("jsonl", "json", "csv", "tsv", "xlsx", "parquet", "txt")


def text_of(path: Path) -> str:
    if path.suffix == ".xlsx":
        with zipfile.ZipFile(path) as book:
            return " ".join(book.read(name).decode() for name in book.namelist())
    if path.suffix == ".parquet":
        return str(parquet.read_table(path).to_pylist())
    if path.suffix == ".html":
        packed = re.findall(r'gzip">([^<]*)', path.read_text("utf-8"))[0]
        data = json.loads(gzip.decompress(base64.b64decode(packed)))
        return str(data | {"outlines": None})
    return path.read_text("utf-8")


def report(data: Path) -> str:
    source = data / "themes" / "crisis-needs.csv.gz"
    raw = [post.text.lower() for post in read_posts(source)]
    with tempfile.TemporaryDirectory() as folder:
        runs = [["normalize", "-o", f"out.{ending}"] for ending in FORMATS]
        for run in (*runs, ["cluster", "-o", "stories.xlsx", "--report", "report.html"]):
            command = [sys.executable, "-m", "spacy_msa", *run, source, "--redact"]
            subprocess.run(command, cwd=folder, check=True, capture_output=True)
        written = " ".join(map(text_of, Path(folder).iterdir())).lower()
        shared = Path(folder, "out.txt").read_text("utf-8").lower().split("\n")
    rows, handles = [], set(re.findall(r"@\w+", written))
    for name, pattern in PRIVATE.items():
        found = {match for text in raw for match in re.findall(pattern, text)}
        left = found & handles if name == "Handles" else {each for each in found if each in written}
        rows.append([name, f"{len(found):,}", len(left)])
    figures = [
        match.split()[0] in after
        for before, after in zip(raw, shared, strict=False)
        for match in re.findall(CASUALTIES, before)
    ]
    rows.append(["Casualty figures", f"{len(figures):,}", f"{sum(figures):,}"])
    return table(["In crisis-needs", "Before", "After"], rows)
