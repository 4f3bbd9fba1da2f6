"""Choose the text of a table that has a post and a comment in each row.

Where each row has a post and a comment, as in `id,post,comment`, the comment is the text if there
is a `comment_id` or the posts repeat. If few rows have a comment, the post is. Otherwise you are
asked for `--text-column`. A column named `text` always wins, and `comment_id` wins over `post_id`.
"""

from itertools import chain, islice
from typing import Any

from spacy_msa.io.sources import Source
from spacy_msa.posts.columns import column_named, find_column, plain_name
from spacy_msa.posts.found import Records

_COMMENTS = ("comment_text", "comment_body", "comment_content", "comment", "reply_text")
_SAMPLE_ROWS = 200


def comment_column(source: Source, records: Records) -> tuple[str | None, Records]:
    """The column of comments, if the rows are comments on posts, and all the records again.

    It may instead hold a reader's notes on some of the posts, or a count.
    """
    head = list(islice(records, 1))
    names = tuple(head[0][1]) if head and isinstance(head[0][1], dict) else ()
    post = find_column(names, "text")
    comment = next(filter(None, (column_named(names, name) for name in _COMMENTS)), None)
    if None in (post, comment) or post == comment or plain_name(post) in ("text", "fulltext"):
        return None, chain(head, records)
    head += islice(records, _SAMPLE_ROWS)
    rows = [row for _, row in head if isinstance(row, dict) and _has_words(row.get(comment))]
    posts, comments = (len({str(row.get(name)) for row in rows}) for name in (post, comment))
    if rows and (column_named(names, "comment_id") or 3 * posts <= 2 * comments):
        notice = f"{source.name} has comments, so the text is {comment!r} and not {post!r}."
        source.problems.warn("comments", f"{notice} Pass --text-column to choose.")
        return comment, chain(head, records)
    if 2 * len(rows) > len(head):
        problem = f"Both {post!r} and {comment!r} could be the text. Pass --text-column NAME."
        raise source.error(head[0][0], problem)
    return None, chain(head, records)


def _has_words(value: Any) -> bool:
    return isinstance(value, str) and bool(value.strip(" 0123456789.,"))
