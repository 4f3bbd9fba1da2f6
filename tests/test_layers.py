import ast
import re
from collections import defaultdict
from pathlib import Path

import pytest

ENGINE = Path(__file__).parent.parent / "spacy_msa"

# Each may import only those before it.
LAYERS = [
    *("errors", "limits", "arrays", "garbage", "workers", "parallel", "io"),
    *("posts", "lang", "normalization", "reading", "redaction", "vectors", "corpora", "concepts"),
    *(
        "measures",
        "streams",
        "dedup",
        "campaigns",
        "search",
        "tagging",
        "reports",
        "clustering",
        "tracking",
    ),
    *("distributed", "pipeline", "evaluation", "cli"),
]


def imports(nodes):
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module.split(".")


@pytest.mark.parametrize("layer", [p.stem for p in sorted(ENGINE.glob("[a-z]*")) if p.stem != "py"])
def test_imports_point_one_way(layer):
    allowed = LAYERS[: LAYERS.index(layer) + 1]
    for path in [*ENGINE.glob(f"{layer}.py"), *ENGINE.glob(f"{layer}/**/*.py")]:
        for package, *inside in imports(ast.walk(ast.parse(path.read_text("utf-8")))):
            assert package != "spacy_msa" or not inside or inside[0] in allowed, path
            assert package != "spacy" or "pipeline" in allowed, path


def private_names(tree):
    """The private names that a module defines, and those that it takes from something else."""
    defined, used = set(), set()
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            defined.add(node.name)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            defined.add(node.id)
        elif isinstance(node, ast.Attribute):
            is_own = isinstance(node.value, ast.Name) and node.value.id in ("self", "cls")
            (defined if is_own and isinstance(node.ctx, ast.Store) else used).add(node.attr)
        elif isinstance(node, ast.ImportFrom):
            used.update(alias.name for alias in node.names)
    return [{name for name in names if re.match("_[^_]", name)} for names in (defined, used)]


def test_no_package_uses_the_private_names_of_another():
    defined, used = defaultdict(set), defaultdict(set)
    for path in [*ENGINE.rglob("*.py"), *ENGINE.with_name("components").glob("*.py")]:
        package = path.relative_to(ENGINE).parts[0] if ENGINE in path.parents else "components"
        own, taken = private_names(ast.parse(path.read_text("utf-8")))
        defined[package] |= own
        used[package] |= taken
    ours = set().union(*defined.values()) - {"_replace", "_make", "_asdict", "_fields"}
    borrowed = [f"{p}: {name}" for p in used for name in used[p] & ours - defined[p]]
    assert not borrowed, "\n".join(sorted(borrowed))
