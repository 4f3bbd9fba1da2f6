"""Wikipedia's conventions that outlast its markup: sections, and pages that are no concept."""

import html
import re
from urllib.parse import unquote

from spacy_msa.corpora.article import Article, tidy_title, tidy_titles

SEE_ALSO = re.compile(r"see also|related (pages|articles|topics)", re.I)
_APPARATUS = (
    "(general |cited |primary |secondary |explanatory |further )?"
    "(references?|notes|footnotes|endnotes|citations|sources|bibliography|(?<=further )reading)"
)
BACK_MATTER = re.compile(
    rf"{_APPARATUS}((,|,? and| &) {_APPARATUS})*|works cited"
    "|external (links?|sources)|other websites",
    re.I,
)

TAG = re.compile(r"</?[a-z][a-z0-9]*(?:\s+[a-z-]+\s*=[^<>]{0,300})?\s*/?>", re.I)

_DISAMBIGUATION = re.compile(r"\b(refers? to|(may|can) (also )?(mean|be|stand for))[\w ,]{0,40}:$")
_ANCHOR = re.compile(r'<a href="([^"<>]*)">')
_RESIDUE = re.compile(
    r"""^[ \t]*(?:\{\||\||!).*                       # the rows of a broken table
      | \[\[(?:File|Image|Category):[^\[\]]*\]\]
      | \{\{[^{}]*\}\}
      | \[\[(?:[^\[\]|\n]{0,255}\|)? | \]\] | \{\{ | \}\}
      | <!-- | -->
      | \[?\b(?:https?|ftp)://\S*
      | '{2,} | __[A-Z]+__ | \b(?:formula|codice)_\d+
      | ^[ \t]*(?:[*\#:;]+|={2,}) | (?<!=)={2,}+[ \t]*+$""",
    re.VERBOSE | re.MULTILINE,
)
_EMPTY_BRACKETS = re.compile(r"\([ ,;:]*\)")
_HEADING_MARKS = re.compile(r"^(Section::::|[#= ]+)|[.= ]+$")
_REMARK = re.compile(r" [–—-] |, [a-z]")


def is_disambiguation(title: str) -> bool:
    return title.endswith("(disambiguation)")


def link_target(link: str) -> str:
    """The title that MediaWiki takes a link to mean."""
    title = tidy_title(html.unescape(unquote(link)).partition("#")[0].replace("_", " "))
    return title[:1].upper() + title[1:]


def without_residue(text: str) -> str:
    """Remove the markup that is left where a page's syntax was broken, and tidy the spaces."""
    for pattern in (TAG, _RESIDUE, _RESIDUE, _EMPTY_BRACKETS):  # Taking one out can join another.
        text = pattern.sub("", text)
    return "\n".join(filter(None, map(tidy_title, text.splitlines())))


def from_extract(title: str, text: str) -> Article | None:
    """Read the text that another tool made of a page, where a heading is just a short line.

    A redirect, which such tools leave empty, and a list of a word's meanings give None.
    """
    text = html.unescape(f"{text.strip()}\n").removeprefix(f"{title}\n").strip()
    if not text or _DISAMBIGUATION.search(text[:200].partition("\n")[0].strip()):
        return None
    links = tuple(dict.fromkeys(filter(None, map(link_target, _ANCHOR.findall(text)))))
    body: list[str] = []
    see_also: list[str] = []
    section: list[str] | None = body
    for line in text.splitlines():
        heading = _HEADING_MARKS.sub("", line) if len(line) < 60 else ""
        if SEE_ALSO.fullmatch(heading):
            section = see_also
        elif BACK_MATTER.fullmatch(heading):
            section = None
        elif section is body:
            body.append(line.removeprefix("Section::::"))
        elif section is see_also and (anchor := _ANCHOR.search(line)):
            see_also.append(anchor[1])
        elif section is see_also and line.startswith((" ", "- ", "* ")):
            see_also.append(_REMARK.split(without_residue(line).removeprefix("- "))[0])
    targets = tidy_titles(map(link_target, see_also))
    return Article(title, without_residue("\n".join(body)), targets, links or None)
