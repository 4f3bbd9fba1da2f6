"""`python -m benchmarks.screenshot`: remake docs/report.png from the example posts."""

import os
import shutil
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from spacy_msa import cluster, read_posts

ROOT = Path(__file__).parent.parent
SHOWN_STORIES = 3


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        report = Path(folder, "report.html")
        cluster(read_posts(ROOT / "examples" / "posts.jsonl")).write_report(report)
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), chromium_sandbox=os.geteuid() != 0
        )
        page = browser.new_page(viewport={"width": 1120, "height": 1000})
        page.goto(report.as_uri())
        height = page.locator(f"#story-{SHOWN_STORIES}").bounding_box()["y"]
        picture = page.screenshot(clip={"x": 0, "y": 0, "width": 1120, "height": height})
    small = Image.open(BytesIO(picture)).quantize(256, Image.Quantize.MAXCOVERAGE)
    small.save(ROOT / "docs" / "report.png", optimize=True)


if __name__ == "__main__":
    main()
