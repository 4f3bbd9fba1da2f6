"""The step that needs no other post: from a text to what the index compares.

It is stateless and its result is plain data, so it can run in any process, in any order.
"""

from typing import NamedTuple

from spacy_msa.dedup.reading import STATED, Reading, read
from spacy_msa.limits import check_text


class Features(NamedTuple):
    """Posts with the same `wording` are copies, unless it is empty.

    Otherwise one post can repeat another only if each has all that the other has `stated`, be it
    among its `trimmings`, and if their `links` do not differ. Only a post that leans on its links
    lists them.
    """

    wording: str
    stated: tuple[str, ...]
    trimmings: tuple[str, ...]
    links: str
    cut: bool


def extract(text: str) -> Features:
    check_text(text)
    post = read(text)
    stated = tuple([term.meaning for term in post.select(STATED, post.start, post.stub)])
    trimmings = [term.meaning for term in post.terms[: post.start] + post.terms[post.stub :]]
    links = post.links() if post.slight else ""
    wording = _wording(post, links) if stated or links else text.strip()
    return Features(wording, stated, tuple(filter(None, trimmings)), links, post.cut)


def _wording(post: Reading, links: str) -> str:
    """The statement as written, and then every trimming that could set it apart from another."""
    statement = " ".join(
        [term.written for term in post.terms[post.start : post.end] if term.written]
    )
    head = [term.written for term in post.select("hiaeKB", 0, post.start)]
    tail = [term.written for term in post.select("hiaeKB", post.end)]
    return "\n".join((statement, " ".join(head), " ".join(tail), links, "…" * post.cut))
