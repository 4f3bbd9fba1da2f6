"""`python -m docs.write_api`: write the reference in api.md from the docstrings."""

import inspect
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import spacy_msa

PAGE = Path(__file__).with_name("api.md")
MARKER = "<!-- The rest is written by `make docs`. -->\n"

# The methods and properties that are promised to users. Any other serves the engine.
MEMBERS = {
    "AccountPair": "to_row",
    "Campaign": "to_row",
    "Cluster": "to_row",
    "Clustering": "apply assign breakdown compare load names save show summary thread_names "
    "write_labels write_report",
    "ConceptSpace": "concepts concepts_many export_rules load save title",
    "CopyGroup": "to_row",
    "Deduplicator": "add add_many check load position remember save window",
    "Encoder": "encode",
    "Evaluation": "scored_pairs to_dict write_report",
    "Explanation": "details parts summary",
    "Hit": "reason to_row",
    "Measure": "explain score score_pairs",
    "Normalizer": "__call__ language_of verbatim",
    "Placement": "to_row",
    "PostIndex": "add add_many load save search search_many",
    "PostVectorizer": "fit fit_transform get_feature_names_out transform",
    "Reason": "to_row",
    "StoryTracker": "add add_many growing largest load position save window",
    "Tag": "to_row",
    "Tagger": "learn load multi save tag tag_many tag_stream threshold",
    "Trend": "to_row",
    "VectorTable": "encode load save",
    "Verdict": "to_row",
}

_SECTION = re.compile(r"^(Args|Returns|Yields|Raises|Attributes|Examples?):\n", re.MULTILINE)
_ENTRY = re.compile(r"^([\w*]+(?:, [\w*]+)*):", re.MULTILINE)


def page() -> str:
    introduction = PAGE.read_text("utf-8").partition(MARKER)[0]
    names = sorted(spacy_msa.__all__, key=lambda name: (name.lower(), name))
    entries = [part for name in names for part in _entry(name, getattr(spacy_msa, name))]
    return introduction + MARKER + "\n" + "\n\n".join(filter(None, entries)) + "\n"


def members(owner: Any) -> Iterator[tuple[str, Any]]:
    return ((name, getattr(owner, name)) for name in MEMBERS.get(owner.__name__, "").split())


def parameters(thing: Any) -> dict[str, inspect.Parameter]:
    """Those that a user passes. A class without `Args` is one that users are given, not make."""
    if inspect.isclass(thing) and "Args:" not in (thing.__doc__ or ""):
        return {}
    found = inspect.signature(thing).parameters.items()
    return {name: each for name, each in found if name != "self" and not name.startswith("_")}


def _entry(name: str, thing: Any) -> Iterator[str]:
    yield f"## `{name}`"
    if parameters(thing):
        yield f"`{name}{_signature(thing)}`"
    yield _markdown(inspect.getdoc(thing) or "")
    for member_name, member in members(thing):
        yield f"### `{name}.{member_name}{_signature(member) if callable(member) else ''}`"
        yield _markdown(inspect.getdoc(member) or "")


def _signature(function: Any) -> str:
    """Names and defaults. The docstring says what each may be, more plainly than its type does."""
    bare = [each.replace(annotation=each.empty) for each in parameters(function).values()]
    return str(inspect.Signature(bare))


def _markdown(docstring: str) -> str:
    summary, *rest = _SECTION.split(docstring)
    parts = [summary.strip()]
    for title, indented in zip(rest[::2], rest[1::2], strict=True):
        body = textwrap.dedent(indented).strip()
        if title.startswith("Example"):
            parts.append(f"```pycon\n{body}\n```")
        elif title in ("Returns", "Yields"):
            parts.append(f"{title}: {body}")
        else:
            parts.append(_ENTRY.sub(r"- `\1`:", body))
    return "\n\n".join(parts)


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
