"""Keep a spreadsheet from running any part of a CSV cell as a formula.

An apostrophe goes wherever a formula could start. It is added to any that are already there, which
makes the guard reversible.
"""

import re
from collections.abc import Iterable

_FORMULA = re.compile(r"'*(?:[\t\r]|[\s\0]*[=+\-@＝＋－＠])")
_NUMBER = re.compile(r"[+-]?\d+([.,]\d+)?")
# A spreadsheet that splits on another separator than ours does not see our quotes, so it starts a
# cell inside "a;=1+1", or after a line break. This matches up to the sign. LibreOffice can trim
# spaces but runs only "=". Excel runs the other signs too, but trims nothing.
_BEFORE_INNER_FORMULA = re.compile(
    r"""([;,|\t\r\n])(?:
        [ "'\0]* (?=[=＝])
        | ["'\0]* (?=[+\-@＋－＠])
          (?! [+-][0-9.]* (?:[)\]}]|\1) )  # Neither ";-)" nor "[1,-2,-3]" can run.
    )""",
    re.VERBOSE,
)
_NEEDS_QUOTES = re.compile(r'["\t\r\n]')


def guard(cell: str) -> str:
    if cell.isalnum():
        return cell
    return _guard_start(_BEFORE_INNER_FORMULA.sub(lambda match: f"{match[0]}'", cell))


def unguard(cell: str) -> str:
    if "'" not in cell:
        return cell
    if cell[0] == "'" and _guard_start(cell[1:]) == cell:
        cell = cell[1:]
    return _BEFORE_INNER_FORMULA.sub(lambda match: match[0].removesuffix("'"), cell)


def _guard_start(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


def tsv_line(cells: Iterable[str], end: str = "\r\n") -> str:
    """Guarded cells as a row of TSV, with quotes only where a cell needs them."""
    quoted = ('"' + c.replace('"', '""') + '"' if _NEEDS_QUOTES.search(c) else c for c in cells)
    return "\t".join(quoted) + end
