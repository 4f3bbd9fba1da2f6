"""Write a report: one HTML file that holds its styles, its script and its posts."""

import gzip
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from html import escape
from importlib.resources import files

from spacy_msa.io.json_codec import dumps
from spacy_msa.io.storage import PathLike, replacing
from spacy_msa.reports.content import content
from spacy_msa.reports.groups import GroupedPosts

# They are joined into one script, so each may use what those before it define.
SCRIPTS = (
    *("elements", "data", "address", "times", "search", "selection", "comparison", "charts"),
    *("readout", "map", "tallies", "post", "posts_view", "groups_view", "changes_view"),
    *("briefing_view", "download", "filters", "tools", "main"),
)
STYLES = ("theme", "layout", "charts", "items", "briefing")


def write_report(
    path: PathLike, grouped: GroupedPosts, *, columns: Sequence[str] | None = None
) -> None:
    """Write the page.

    Args:
        path: The file to write.
        grouped: The posts and their groups.
        columns: The columns of the posts' records to include. By default, none.
    """
    page = _render(grouped, columns)
    with replacing(path) as draft:
        draft.write_bytes(page.encode("utf-8", "replace"))


class InlineReport:
    """The page in a frame that cannot reach the notebook around it."""

    def __init__(self, grouped: GroupedPosts, columns: Sequence[str] | None, height: int) -> None:
        self._page, self._height = _render(grouped, columns), int(height)

    def _repr_html_(self) -> str:
        allowed = "allow-scripts allow-downloads allow-popups allow-popups-to-escape-sandbox"
        size = f"width: 100%; height: {self._height}px; border: 0"
        page = escape(self._page.encode(errors="replace").decode())
        return (
            f'<iframe title="Report" sandbox="{allowed}" style="{size}" srcdoc="{page}"></iframe>'
        )


def _render(grouped: GroupedPosts, columns: Sequence[str] | None) -> str:
    from jinja2 import Environment, StrictUndefined

    data = content(grouped, [columns] if isinstance(columns, str) else columns or ())
    script = "\n".join(asset(f"{name}.js") for name in SCRIPTS)
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    return environment.from_string(asset("page.html")).render(
        data,
        style="\n".join(asset(f"{name}.css") for name in STYLES),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        packed=b64encode(gzip.compress(dumps(data), compresslevel=6, mtime=0)).decode(),
    )


def asset(name: str) -> str:
    """The text of a template, a style sheet or a script."""
    return files(__package__).joinpath("web", name).read_text("utf-8")
