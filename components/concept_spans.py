"""`doc.spans["concepts"]`: each mention of a name or a topic, and how to show them."""

from collections.abc import Iterator, Sequence
from html import escape
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from spacy import displacy
from spacy.tokens import Doc, Span

if TYPE_CHECKING:
    from spacy_msa.concepts.finder import Chosen
    from spacy_msa.reading.batch import Batch

SPANS_KEY = "concepts"
COLOURS = {
    "PERSON": "#d9c8f5",
    "PLACE": "#ffc9a3",
    "ORGANIZATION": "#a8e6e2",
    "PRODUCT": "#c5ebb8",
    "WORK": "#f7c6e0",
    "EVENT": "#ffeb99",
    "NAME": "#c9dcf7",
    "TOPIC": "#e6e6e6",
}
_WIKIPEDIA = "https://en.wikipedia.org/wiki/Special:Search?search="


def mark_concepts(docs: Sequence[Doc], batch: "Batch", chosen: "Chosen") -> None:
    spans: list[list[Span]] = [[] for _ in docs]
    for post, start, end, kind, title in sorted(_mentions(batch, chosen)):
        span = docs[post].char_span(start, end, kind, title, alignment_mode="expand")
        if span is not None:
            spans[post].append(span)
    for doc, own in zip(docs, spans, strict=True):
        doc.spans[SPANS_KEY] = own


def _mentions(batch: "Batch", chosen: "Chosen") -> Iterator[tuple[int, int, int, str, str]]:
    from spacy_msa.concepts.inventory import load_inventory

    for name in chosen.names or ():
        yield name.post, name.start, name.end, name.kind.upper(), name.title * name.is_known
    if (senses := chosen.senses) is not None:
        starts, ends = batch.terms["start"][senses["first"]], batch.terms["end"][senses["last"]]
        titles = load_inventory().titles
        columns = (each.tolist() for each in (senses["post"], starts, ends, senses["concept"]))
        for post, start, end, concept in zip(*columns, strict=True):
            yield post, start, end, "TOPIC", titles[concept]


def render_concepts(doc: Doc, **options: Any) -> str:
    """Show a Doc's concepts with displaCy: a colour for each kind, and a link for each known name.

    A link opens the name's Wikipedia article, or a search if there is none. Of the mentions that
    share a hashtag, the first name is shown.

    Args:
        doc: A Doc that `msa_concepts` has seen.
        **options: Those of `displacy.render`, such as `page=True`.

    Returns:
        The HTML. In a notebook it is shown instead, as displaCy does.

    Example:
        >>> import spacy_msa
        >>> "Special:Search?search=Kerala" in render_concepts(spacy_msa.load()("Rain in Kerala"))
        True
    """
    shown: dict[int, dict[str, Any]] = {}
    taken: set[int] = set()
    for span in sorted(doc.spans.get(SPANS_KEY, ()), key=lambda span: span.label_ == "TOPIC"):
        if taken.isdisjoint(tokens := range(span.start, span.end)):
            taken.update(tokens)
            shown[span.start] = {
                "start": span.start_char,
                "end": span.end_char,
                "label": span.label_,
            }
            if span.kb_id_ and span.label_ != "TOPIC":
                link = {"kb_id": escape(span.kb_id_), "kb_url": _WIKIPEDIA + quote(span.kb_id_)}
                shown[span.start] |= link
    content = {"text": doc.text, "ents": [shown[start] for start in sorted(shown)]}
    options["options"] = {"colors": COLOURS} | options.get("options", {})
    return displacy.render(content, style="ent", manual=True, **options)
