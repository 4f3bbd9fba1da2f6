"""What a report calls the files that posts came from. It never gives a folder."""

from collections import Counter
from collections.abc import Iterable, Sequence

from spacy_msa.io.file_names import short_name
from spacy_msa.io.json_codec import dumps
from spacy_msa.posts.post import Post

PATH_COLUMN = "source_file"
"""The column that records gain when several files are read."""


def file_names(paths: Iterable[str]) -> dict[str, str]:
    """Each path's last part. Files that share one are numbered, in the order given."""
    names = {path: short_name(path) for path in paths}
    totals, seen = Counter(names.values()), Counter[str]()
    for path, name in names.items():
        if totals[name] > 1:
            seen[name] += 1
            names[path] = f"{name} ({seen[name]})"
    return names


def source_names(posts: Sequence[Post]) -> list[str | None]:
    """Each post's source: its file's name or, as it is, a value of its record such as "r/news"."""
    samples = {post.source: post for post in posts if post.source}
    names = file_names(source for source, post in samples.items() if not _is_in_record(post))
    return [post.source and names.get(post.source, post.source) for post in posts]


def _is_in_record(post: Post) -> bool:
    values = [value for name, value in (post.record or {}).items() if not is_path_column(name)]
    return dumps(post.source) in dumps(values)


def is_path_column(name: object) -> bool:
    """A column that was in the way of a later run's has a prefix, as in "original_source_file"."""
    return str(name).endswith(PATH_COLUMN)
