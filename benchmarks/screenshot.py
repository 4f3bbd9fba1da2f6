"""`python -m benchmarks.screenshot`: remake docs/report.png from the example posts."""

import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image

from benchmarks.browser import chromium_tab, open_report
from spacy_msa import cluster, read_posts

ROOT = Path(__file__).parent.parent
SHOWN_STORIES = 4


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, chromium_tab() as tab:
        report = Path(folder, "report.html")
        cluster(read_posts(ROOT / "examples" / "posts.jsonl")).write_report(report)
        open_report(tab, report)
        height = tab.locator(".briefed").nth(SHOWN_STORIES).bounding_box()["y"]
        area = {"x": 0, "y": 0, "width": tab.viewport_size["width"], "height": height}
        picture = tab.screenshot(clip=area, full_page=True)
    small = Image.open(BytesIO(picture)).quantize(256, Image.Quantize.MAXCOVERAGE)
    small.save(ROOT / "docs" / "report.png", optimize=True)


if __name__ == "__main__":
    main()
