"""Wikitext to plain text and links, with mwparserfromhell."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from mwparserfromhell import nodes, parse
from mwparserfromhell.wikicode import Wikicode

from spacy_msa.corpora.article import Article, tidy_title
from spacy_msa.corpora.prose import BACK_MATTER, SEE_ALSO, TAG, link_target, without_residue
from spacy_msa.corpora.templates import filled, pattern_of

_NOT_PROSE = (
    "ref|references|gallery|imagemap|math|chem|ce|score|timeline|graph|mapframe|hiero|source"
    "|syntaxhighlight|pre|code|nowiki|templatedata|includeonly|table"
)
# MediaWiki also takes these out first, whatever they hold. It halves the parser's work.
_OPAQUE = re.compile(
    rf"<!--.*?(?:-->|\Z)|<({_NOT_PROSE})\b[^<>]*?(?:/>|>(?:[^<]++|<(?!/?\1\b))*+</\1\s*>)",
    re.S | re.I,
)
_BREAK = re.compile(r"</?(?:br|p|div|li|hr)\b[^<>]*>", re.I)
_MAX_UNCLOSED = 100
_LONGEST_LABEL = 60
_TABLE_EDGE = re.compile(r"^[ \t:]*(\{\|)|^[ \t]*\|\}(?!\})", re.M)
_HEADING = re.compile(r"^(={1,6})(.{1,300}?)={1,6}[ \t]*$", re.M)
_LIST_OF_SITES = re.compile(r"^[*#]+[ ']*\[?(?:https?:)?//.*", re.M)
_DISAMBIGUATION = re.compile(
    r"__DISAMBIG__|\{\{\s*(?:[\w ]{0,30}disambig(?:uation)?(?:[ -]cleanup)?|disamb|dab|geodis"
    r"|hndis|numberdis|mathdab|set index(?: article)?|sia)\s*[|}]",
    re.I,
)
_NOT_AN_ARTICLE = re.compile(
    r"(?i:file|image|media|category|template|help|portal|wikipedia|wp|wiktionary|wikt|special|user"
    r"|book|draft|module|(\w+ )?talk)\s*:|[a-z-]{1,12}:\S|.*\.(?i:jpe?g|png|svg|gif|tiff?|ogg)$"
)
_LABELLED_ELSEWHERE = re.compile(r"(?i:wikt|wiktionary|w|s):|:")

_COLUMNS = {"columns-list", "column-list", "collist", "div col", "colbegin", "flatlist"}
_LINK_TEMPLATES = {"annotated link", "anl", "section link", "slink"}


class WikiPage(NamedTuple):
    title: str
    text: str
    namespaces: frozenset[str]  # The wiki's own names for File, Category and so on, in lower case.


def to_article(page: WikiPage, labels: set[tuple[str, str]] | None = None) -> Article | None:
    """The page's prose and links, or None if it is a disambiguation page.

    `labels` gets the target and the text of each link whose text may be a name.
    """
    source = _OPAQUE.sub("", page.text)
    if _DISAMBIGUATION.search(source):
        return None
    body, see_also = _Reader(page.namespaces), _Reader(page.namespaces)
    text = []
    for is_see_also, section in _sections(_LIST_OF_SITES.sub("", _without_tables(source))):
        code = _parse(section)
        if is_see_also:
            see_also.read(code)
        else:
            text.append(body.read(code))
    links = tuple(dict.fromkeys(body.links + see_also.links))
    if labels is not None:
        labels |= body.labels
    prose = without_residue("\n".join(text))
    return Article(page.title, prose, tuple(dict.fromkeys(see_also.links)), links)


def _parse(source: str) -> Wikicode:
    """The parser takes quadratic time on markup that is never closed, so it is spared that."""
    source = TAG.sub("", _BREAK.sub(" ", source)).replace("<", "&lt;")
    unclosed = sum(max(source.count(left) - source.count(right), 0) for left, right in ("{}", "[]"))
    if unclosed > _MAX_UNCLOSED:
        return Wikicode([nodes.Text(html.unescape(source))])
    return parse(source, skip_style_tags=True)


def _without_tables(source: str) -> str:
    """Tables are often opened or closed by a template, which the parser cannot know."""
    kept, start, depth = [], 0, 0
    for edge in _TABLE_EDGE.finditer(source):
        if edge[1] and not depth:
            kept.append(source[start : edge.start()])
            start = edge.start()
        if edge[1] or depth:
            depth += 1 if edge[1] else -1
            start = start if depth else edge.end()
    return "".join([*kept, source[start:]])


def _sections(source: str) -> Iterator[tuple[bool, str]]:
    """Each section but the back matter, with whether it is in "See also"."""
    lead, *parts = _HEADING.split(source)
    yield False, lead
    special_level, is_see_also = 0, False
    for marks, title, text in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        name = title.strip(" ='")
        if len(marks) <= special_level:
            special_level = 0
        if SEE_ALSO.fullmatch(name) or BACK_MATTER.fullmatch(name):
            special_level, is_see_also = special_level or len(marks), bool(SEE_ALSO.match(name))
        if not special_level:
            yield False, f"{name}\n{text}"
        elif is_see_also:
            yield True, text


class _Reader:
    """Renders parsed wikitext, noting the articles that it links to."""

    def __init__(self, namespaces: frozenset[str]) -> None:
        self._namespaces = namespaces
        self.links: list[str] = []
        self.labels: set[tuple[str, str]] = set()

    def read(self, code: Wikicode | None) -> str:
        return "".join(map(self._node, code.nodes)) if code is not None else ""

    def _node(self, node: nodes.Node) -> str:
        match node:
            case nodes.Text():
                return node.value
            case nodes.Wikilink():
                return self._link(str(node.title).strip(), node.text)
            case nodes.Template():
                return self._template(node)
            case nodes.HTMLEntity():
                return html.unescape(str(node))
            case nodes.ExternalLink():
                return self.read(node.title)
            case nodes.Tag() if node.tag != "table":
                return " " if node.self_closing else self.read(node.contents)
        return ""

    def _link(self, target: str, label: Wikicode | None) -> str:
        prefix, colon, _ = target.lstrip(":").partition(":")
        is_local = colon and prefix.strip().lower() in self._namespaces
        if is_local or _NOT_AN_ARTICLE.match(target.lstrip(":")):
            return self.read(label) if _LABELLED_ELSEWHERE.match(target) else ""
        title = link_target(target.lstrip(":"))
        if is_link := bool(title) and "{" not in title:
            self.links.append(title)
        text = self.read(label)
        name = tidy_title(text.replace("''", "")).strip("'")
        if is_link and "#" not in target and name != name.lower() and len(name) <= _LONGEST_LABEL:
            self.labels.add((title, name))
        return text or html.unescape(target.lstrip(":"))

    def _template(self, template: nodes.Template) -> str:
        # A parser function, such as formatnum:12, has its first argument after a colon.
        name, colon, first = self.read(template.name).removeprefix("Template:").partition(":")
        name = name.replace("_", " ").strip().lower()
        if name in _LINK_TEMPLATES and template.has("1"):
            return self._link(str(template.get("1").value).strip(), None)
        if name in _COLUMNS:
            lists = [each.value for each in template.params if "[[" in each or "{{" in each]
            return "\n".join(map(self.read, lists))
        if not (pattern := pattern_of(name)):
            return ""
        arguments = {str(p.name).strip(): self.read(p.value).strip() for p in template.params}
        return filled(pattern, name, {"1": first.strip()} if colon else arguments)
