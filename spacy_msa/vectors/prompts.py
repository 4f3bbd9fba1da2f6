"""The words that a model was trained to find in front of each text."""

import re
from collections.abc import Mapping
from pathlib import Path

TEXT, QUERY, DOCUMENT = "text", "query", "document"
"""What a text is encoded as: one of several that are compared, a search, or what is searched."""

_NAMES = {TEXT: ("STS", "sts"), QUERY: ("query",), DOCUMENT: ("document", "passage", "corpus")}
_E5 = {"query": "query: ", "passage": "passage: "}
_IS_E5 = re.compile(r"\be5-(?:small|base|large)(?!-instruct)").search


def prompt_for(model: object, role: str) -> str:
    """A model that marks both sides of a search needs a mark on any text, and takes the query's."""
    prompts = _prompts_of(model)
    found = {
        each: next(filter(None, map(prompts.get, names)), "") for each, names in _NAMES.items()
    }
    usual = prompts.get(getattr(model, "default_prompt_name", None) or "", "")
    if role == TEXT:
        return usual or found[TEXT] or (found[DOCUMENT] and found[QUERY])
    return found[role] or usual


def _prompts_of(model: object) -> Mapping[str, str]:
    """Those of a sentence-transformers model. The E5 models state theirs only in their README."""
    prompts = getattr(model, "prompts", None)
    if not isinstance(prompts, Mapping):
        return {}
    if any(prompts.values()):
        return prompts
    source = Path(getattr(getattr(model, "tokenizer", None), "name_or_path", ""))
    card = source / "README.md"
    is_stated = source.name and card.is_file() and b'"query: " or "passage: "' in card.read_bytes()
    return _E5 if is_stated or _IS_E5(source.name) else {}
