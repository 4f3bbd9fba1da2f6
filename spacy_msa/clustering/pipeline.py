"""From posts to named stories or themes."""

import logging
from collections.abc import Iterable
from dataclasses import replace
from numbers import Integral, Real

from spacy_msa.clustering.describing import Describer
from spacy_msa.clustering.grouping import into_stories, into_themes
from spacy_msa.clustering.model import Clustering
from spacy_msa.clustering.partition import mapped
from spacy_msa.concepts.finder import ConceptFinder
from spacy_msa.concepts.settings import Spaces, open_spaces
from spacy_msa.errors import SettingError
from spacy_msa.garbage import collector_paused
from spacy_msa.io.storage import PathLike
from spacy_msa.posts.post import Post, as_posts
from spacy_msa.reading.normalizer import Normalizer
from spacy_msa.reading.reader import Reader
from spacy_msa.vectors.encoder import Embedder, Encoder

KINDS = ("story", "theme")
MOST_ASKED_THEMES = 500

logger = logging.getLogger(__name__)


def cluster(
    posts: Iterable[Post | str],
    *,
    by: str = "story",
    resolution: float = 1.0,
    clusters: int | None = None,
    min_size: int = 2,
    split_above: int | None = None,
    ignore_terms: Iterable[str] = (),
    spaces: Spaces | None = None,
    encoder: Encoder | PathLike | None = None,
    normalizer: Normalizer | None = None,
    language: str | None = None,
) -> Clustering:
    """Group posts into named stories or themes. The result does not depend on the posts' order.

    Args:
        posts: Posts, strings, Docs, a frame or its column.
        by: "story" for posts about one event, which share names and phrases, or "theme" for
            broad subjects, which need share no word.
        resolution: 2 gives finer stories and 0.5 coarser. From 0.01 to 100.
        clusters: How many to make, of themes at most 500. By default the posts decide.
        min_size: The fewest posts in a cluster, duplicates included.
        split_above: A story of more posts is split into sub-stories.
        ignore_terms: Words and hashtags to keep out of names, and from deciding themes.
        spaces: The concept spaces. The default is the bundled two, and [] uses no concepts.
        encoder: What gives themes and concepts their vectors, in place of the bundled table.
        normalizer: A `Normalizer` with your own replacements. Spelling is never corrected.
        language: The code of every post's language. By default, each post's own.

    Returns:
        Each post's label, and a description of each cluster.

    Example:
        >>> from spacy_msa import cluster
        >>> cluster(["Earthquake hits Chile", "Strong earthquake in Chile", "soup"]).labels
        [0, 0, -1]
        >>> posts = ["lost my bag", "luggage missing", "suitcase gone", "tasty soup", "nice lunch"]
        >>> cluster(posts, by="theme", clusters=2).labels
        [0, 0, 0, 1, 1]
    """
    _check(by, resolution, clusters, min_size, split_above)
    ignore_terms = [ignore_terms] if isinstance(ignore_terms, str) else list(map(str, ignore_terms))
    tuned = () if spaces in ([], ()) else open_spaces(spaces)
    # Correcting spelling takes long, and could make two names one.
    reader = Reader(normalizer, language).without_spelling()
    finder = ConceptFinder(tuned, Embedder(encoder, reader))

    listed = list(as_posts(posts))
    with collector_paused():
        describer = Describer.of(listed, by, reader, finder, ignore_terms)
        distinct = describer.distinct
        if by == "theme":
            grouping = into_themes(distinct, finder.embedder, clusters, min_size, describer.ignored)
            finder.embedder.coverage.warn("get no theme")
        else:
            grouping = into_stories(distinct, tuned, clusters, min_size, resolution, split_above)
        labels, fits, wholes, assigner = grouping
        if len(wholes) < (clusters or 0):
            logger.warning("The posts make only %d of the %d clusters.", len(wholes), clusters)
        parents = [whole.name for whole in describer.describe(mapped(labels, wholes), fits)]
        described = [
            replace(story, parent=parents[whole]) if whole >= 0 else story
            for story, whole in zip(describer.describe(labels, fits), wholes, strict=True)
        ]
        return Clustering._of(described, labels, fits, describer, assigner, reader)


def _check(
    by: str, resolution: float, clusters: int | None, min_size: int, split_above: int | None
) -> None:
    if by not in KINDS:
        raise SettingError(f"Cannot cluster by {by!r}. Choose from {', '.join(KINDS)}.")
    if not (isinstance(resolution, Real) and 0.01 <= resolution <= 100):
        raise SettingError(f"resolution cannot be {resolution!r}. Use a number from 0.01 to 100.")
    counts = {"clusters": clusters, "split_above": split_above}
    given = {name: count for name, count in counts.items() if count is not None}
    for name, count in (given | {"min_size": min_size}).items():
        if not (isinstance(count, Integral) and count >= 1):
            raise SettingError(f"{name} cannot be {count!r}. Use a whole number from 1.")
    is_shaped = resolution != 1 or split_above is not None
    if by == "theme" and is_shaped:
        raise SettingError(
            "resolution and split_above are for stories. For finer themes, ask for more clusters."
        )
    if by == "theme" and (clusters or 0) > MOST_ASKED_THEMES:
        raise SettingError(
            f"At most {MOST_ASKED_THEMES} themes can be found. For finer groups, cluster by story."
        )
    if clusters is not None and is_shaped:
        raise SettingError(
            "A number of clusters decides how fine they are. Leave out resolution and split_above."
        )
