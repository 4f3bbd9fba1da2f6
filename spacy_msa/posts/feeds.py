"""RSS and Atom feeds, in which each item is a post."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError

from spacy_msa.errors import InputError
from spacy_msa.io.sources import Source
from spacy_msa.posts.markup import html_to_text
from spacy_msa.posts.other_formats import not_read

_START = re.compile(r"\s*<(\?xml|rss\b|feed\b|rdf:RDF)")
_CONTENT = "{http://purl.org/rss/1.0/modules/content/}"


def is_xml(source: Source) -> bool:
    return source.ending in (".xml", ".rss", ".atom") or bool(_START.match(source.first_line))


def read_feed(source: Source) -> Iterator[tuple[int, dict[str, str]]]:
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import iterparse

    source.unit, number = "item", 0
    try:
        events = iterparse(source, ("start", "end"))
        if (root := _name(next(events)[1])) not in ("rss", "feed", "RDF"):
            raise not_read(source, f"XML that is no feed (<{root:.40}>)")
        for event, element in events:
            if event == "end" and _name(element) in ("item", "entry"):
                number += 1
                yield number, _record(element)
                element.clear()
    except (ParseError, DefusedXmlException) as error:
        raise InputError(f"{source.name} is not valid XML ({error}). Fetch it again.") from None


def _record(item: Element) -> dict[str, str]:
    title = _first(item, "title")
    body = _first(item, "description", "summary", "content", f"{_CONTENT}encoded")
    links = (each for each in item.iterfind("{*}link") if each.get("rel") in (None, "alternate"))
    is_repeated = body.startswith(title.rstrip(".…"))
    return {
        "id": _first(item, "guid", "id"),
        "text": body if body and is_repeated else f"{title}\n\n{body}".strip(),
        "time": _first(item, "pubDate", "published", "date", "updated"),
        "author": _first(item, "creator", "author/{*}name", "author"),
        "link": next((each.get("href") or each.text or "" for each in links), ""),
    }


def _first(item: Element, *paths: str) -> str:
    for path in paths:
        for element in item.iterfind(path if path[0] == "{" else f"{{*}}{path}"):
            if text := "".join(element.itertext()).strip():
                is_html = _name(element) in ("description", "encoded")
                return html_to_text(text) if is_html or element.get("type") == "html" else text
    return ""


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]
