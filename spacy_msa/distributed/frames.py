"""Add normalised text, concepts or scores to a pandas or Polars frame or, lazily, a Dask one."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from spacy_msa.distributed.partitions import add_columns, column_names
from spacy_msa.errors import InputError, SettingError
from spacy_msa.io.json_codec import dumps
from spacy_msa.posts.columns import find_column
from spacy_msa.posts.post import Post, as_posts
from spacy_msa.reading.normalizer import Normalizer
from spacy_msa.reading.reader import Reader

if TYPE_CHECKING:
    from spacy_msa.concepts.finder import ConceptFinder
    from spacy_msa.concepts.settings import Settings, Spaces
    from spacy_msa.io.storage import PathLike
    from spacy_msa.measures.measure import Measure
    from spacy_msa.vectors.encoder import Encoder

Frame = TypeVar("Frame")


def add_normalized(
    frame: Frame,
    *,
    text_column: str | None = None,
    column: str = "normalized",
    language_column: str | None = None,
    normalizer: Normalizer | None = None,
    language: str | None = None,
    **settings: Any,
) -> Frame:
    """Add each post's normalised text.

    Args:
        frame: A pandas, Polars or Dask frame.
        text_column: The column of texts, if it has no usual name such as "text".
        column: The new column's name.
        language_column: The column of language codes, if it has no usual name such as "lang".
        normalizer: A `Normalizer`, in place of `settings`.
        language: The language of every post, such as "de".
        **settings: Those of `Normalizer`.

    Returns:
        The frame with one more column.

    Example:
        >>> import pandas as pd
        >>> add_normalized(pd.DataFrame({"text": ["thx ppl"]}))["normalized"][0]
        'thanks people'
    """
    if normalizer and settings:
        raise SettingError(f"Pass {', '.join(settings)} to the Normalizer, or leave that out.")
    reader = Reader(normalizer or Normalizer(**settings), language)
    return _add(
        frame, [text_column], language_column, column, "string", partial(_normalized, reader)
    )


def add_concepts(
    frame: Frame,
    *,
    text_column: str | None = None,
    column: str = "concepts",
    language_column: str | None = None,
    limit: int | None = 10,
    spaces: "Spaces | None" = None,
    region: str | list[str] | None = None,
    settings: "PathLike | Settings | None" = None,
    raw: bool | None = None,
    normalize: bool = True,
    normalizer: Normalizer | None = None,
    language: str | None = None,
    encoder: "Encoder | PathLike | None" = None,
    **parameters: Any,
) -> Frame:
    """Add each post's strongest concepts, as a JSON array.

    Args:
        frame: A pandas, Polars or Dask frame.
        text_column: The column of texts, if it has no usual name such as "text".
        column: The new column's name.
        language_column: The column of language codes, if it has no usual name such as "lang".
        limit: The most concepts from each space, or None for all. The bundled two count as one.
        spaces: The concept spaces, or their names or folders. By default, the bundled ones.
        settings: A file from `spacy-msa tune`, or MSA's parameters by the space's name.
        region, raw, normalize, normalizer, language, encoder, **parameters: As for
            `ConceptSpace.concepts`.

    Returns:
        The frame with one more column.

    Example:
        >>> import json, pandas as pd
        >>> frame = add_concepts(pd.DataFrame({"text": ["solar eclipse"]}), limit=1)
        >>> json.loads(frame["concepts"][0])[0]["title"]
        'solar eclipse'
    """
    from spacy_msa.concepts.finder import ConceptFinder, check_limit
    from spacy_msa.reading.reader import reader_for
    from spacy_msa.vectors.encoder import Embedder

    check_limit(limit)
    embedder, reader = Embedder(encoder), reader_for(normalize, normalizer, language)
    finder = ConceptFinder.open(
        spaces, embedder=embedder, raw=raw, settings=settings, region=region, **parameters
    )
    compute = partial(_concepts, finder, reader, limit)
    return _add(frame, [text_column], language_column, column, "string", compute)


def add_scores(
    frame: Frame,
    left: str,
    right: str,
    *,
    column: str = "score",
    language_column: str | None = None,
    measure: "str | Measure" = "hybrid",
    normalizer: Normalizer | None = None,
    language: str | None = None,
    **options: Any,
) -> Frame:
    """Add the similarity of the texts in two columns.

    Args:
        frame: A pandas, Polars or Dask frame.
        left: The column of each pair's first text.
        right: That of its second.
        column: The new column's name.
        language_column: The column of language codes, if it has no usual name such as "lang".
        measure: A measure's name, or a measure from `load_measure`, which has its own options.
        normalizer: A `Normalizer` with settings of your own.
        language: The language of every text, such as "de".
        **options: Any others of `load_measure`, such as `encoder`.

    Returns:
        The frame with one more column.

    Example:
        >>> import pandas as pd
        >>> pairs = pd.DataFrame({"a": ["thx ppl"], "b": ["thanks people"]})
        >>> add_scores(pairs, "a", "b", measure="tfidf")["score"].round(2).tolist()
        [1.0]
    """
    from spacy_msa.measures.registry import load_measure

    options |= {k: v for k, v in {"normalizer": normalizer, "language": language}.items() if v}
    if isinstance(measure, str):
        measure = load_measure(measure, **options)
    elif options:
        raise SettingError(f"Pass {', '.join(options)} to load_measure, or name the measure here.")
    return _add(frame, [left, right], language_column, column, "float64", measure.score_pairs)


def _add(
    frame: Any,
    sources: list[Any],
    languages: str | None,
    column: str,
    kind: str,
    compute: Callable[..., Any],
) -> Any:
    """`compute` gets a list of Posts for each source column. `languages` is a column too."""
    if hasattr(frame, "columns"):
        names = column_names(frame)
        usual = "text" if "text" in names else find_column(names, "text") or "text"
        sources = [usual if source is None else source for source in sources]
        for source in [*sources, *filter(None, [languages])]:
            if source not in names:
                listed = ", ".join(map(str, names))
                raise InputError(f"The frame has no column {source!r}. Name one of: {listed}.")
        languages = find_column(names, "language") if languages is None else languages
    return add_columns(frame, [column], partial(_column, sources, languages, column, kind, compute))


def _column(
    sources: list[str], languages: str | None, name: str, kind: str, compute: Callable, frame: Any
) -> dict[str, tuple[Any, str]]:
    return {name: (compute(*(_posts(frame, source, languages) for source in sources)), kind)}


def _posts(frame: Any, source: str, languages: str | None) -> list[Post]:
    posts = as_posts(frame[source])
    if not languages:
        return list(posts)
    return [
        replace(post, language=code) if isinstance(code, str) else post
        for post, code in zip(posts, frame[languages], strict=True)
    ]


def _normalized(reader: Reader, posts: list[Post]) -> Any:
    return [reader.normalizer(post.text, post.language).text for post in posts]


def _concepts(finder: "ConceptFinder", reader: Reader, limit: int | None, posts: list[Post]) -> Any:
    """JSON, because Dask turns a column of lists into their `repr`, and pandas cannot read its own
    Parquet file if a column has a nested Arrow type."""
    found = (finder.find(batch, limit) for batch in reader.batches(posts))
    return [dumps(concepts).decode() for each in found for concepts in each]
