"""The result of clustering, which can be counted, saved, reported and applied to new posts.

The file is JSON, with `"format": "spacy-msa clustering"` and `"version": 3`. It names the
`analysis` that gave its stems. Versions 1 and 2 open too, and new posts are stemmed as they were
then. It holds the `clusters`, `labels` and `reader` settings. For stories it adds `terms`,
`term_weights` and a sparse matrix of `profile_*` arrays with each story's span of time, and for
themes a linear classifier in `theme_*` and `language_biases`, with the `scope` that says which new
posts fit. Of the posts it keeps only the first and the typical ones, so it cannot give a report.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from spacy_msa.clustering.applying import applied
from spacy_msa.clustering.describing import Describer
from spacy_msa.clustering.partition import Labels, mapped
from spacy_msa.clustering.report import Contents, grouped_posts
from spacy_msa.clustering.story import Cluster
from spacy_msa.clustering.story_assigner import StoryAssigner
from spacy_msa.clustering.theme_assigner import ThemeAssigner
from spacy_msa.clustering.threads import with_threads
from spacy_msa.concepts.finder import ConceptFinder
from spacy_msa.errors import SettingError, StorageError
from spacy_msa.garbage import collector_paused
from spacy_msa.io.json_codec import dumps, loads
from spacy_msa.io.storage import PathLike, check_format, replacing
from spacy_msa.posts.post import Post, as_posts
from spacy_msa.posts.results import SHOWN_ROWS, html_table
from spacy_msa.posts.writing import open_output
from spacy_msa.reading.normalizer import Normalizer
from spacy_msa.reading.reader import Reader
from spacy_msa.reports.comparison import compare_shares
from spacy_msa.reports.counts import add_columns, counted, values_of
from spacy_msa.reports.groups import GroupedPosts
from spacy_msa.reports.page import InlineReport, write_report
from spacy_msa.vectors.encoder import Embedder, Encoder

FORMAT = "spacy-msa clustering"
VERSION = 3
ASSIGNED_AT_ONCE = 20_000

Assigner = StoryAssigner | ThemeAssigner


class Clustering:
    """Posts grouped into stories or themes. Get one from `cluster` or `Clustering.load`.

    Attributes:
        labels: Each post's cluster, or -1.
        threads: Each post's place in its story's `threads`, or -1.
        clusters: Each `Cluster`, in the order of their labels. `cluster` puts the largest first.
        by: "story" or "theme".

    Example:
        >>> from spacy_msa import cluster
        >>> clustering = cluster(["Earthquake hits Chile", "Strong earthquake in Chile", "soup"])
        >>> clustering.assign(["Chile counts the cost of the earthquake", "nice hat"])
        [0, -1]
    """

    def __init__(
        self,
        labels: list[int],
        clusters: list[Cluster],
        assigner: Assigner,
        reader: Reader,
        threads: list[int] | None = None,
        contents: Contents | None = None,
    ) -> None:
        self.labels = labels
        self.threads = threads or [-1] * len(labels)
        self.clusters = clusters
        self.by = "theme" if isinstance(assigner, ThemeAssigner) else "story"
        self._assigner = assigner
        self._reader = reader
        self._contents = contents
        self._is_applied = False

    @classmethod
    def _of(
        cls,
        clusters: list[Cluster],
        places: Labels,
        fits: NDArray[np.float64],
        describer: Describer,
        assigner: Assigner,
        reader: Reader,
    ) -> Self:
        """`places` has each original's place in `clusters`."""
        collection, threads = describer.collection, np.full(len(places), -1)
        if describer.by == "story":
            clusters, threads = with_threads(clusters, places, describer)
        spaces = [space for space, _ in describer.finder.spaces]
        contents = Contents(collection, places, fits, describer.vectors, spaces)
        labels = mapped(places, np.array([story.id for story in clusters]))[collection.groups]
        threads = threads[collection.groups]
        return cls(labels.tolist(), clusters, assigner, reader, threads.tolist(), contents)

    @property
    def names(self) -> list[str | None]:
        """The name of each post's cluster, or None."""
        return list(map({story.id: story.name for story in self.clusters}.get, self.labels))

    @property
    def thread_names(self) -> list[str | None]:
        """The name of each post's thread, or None."""
        names = {(s.id, thread.id): thread.name for s in self.clusters for thread in s.threads}
        return list(map(names.get, zip(self.labels, self.threads, strict=True)))

    def assign(self, posts: Iterable[Post | str]) -> list[int]:
        """Put new posts into the clusters, which do not change.

        Args:
            posts: Posts, strings, Docs, a frame or its column.

        Returns:
            The cluster that each post fits best, or -1 if it fits none.
        """
        self._check_original("assign posts")
        batches = self._reader.batches(posts, size=ASSIGNED_AT_ONCE)
        return [label for batch in batches for label in self._assigner.assign(batch).tolist()]

    def apply(self, posts: Iterable[Post | str]) -> "Clustering":
        """Assign new posts and describe them, and find new clusters among those that fit none.

        Args:
            posts: Posts, strings, Docs, a frame or its column.

        Returns:
            The new posts' clustering, to count, compare and report. The clusters that got posts
            keep their names and labels. New ones follow, with `is_new`. It cannot be saved.
        """
        self._check_original("apply it")
        assigner, listed = self._assigner, list(as_posts(posts))
        embedder = assigner.embedder if isinstance(assigner, ThemeAssigner) else None
        with collector_paused():
            finder = ConceptFinder.open(embedder=embedder)
            labels = np.array(self.assign(listed), np.int64)
            describer = Describer.of(listed, self.by, self._reader, finder).parted(labels)
            found = applied(self.clusters, labels[describer.collection.earliest], describer)
            result = self._of(*found, describer, assigner, self._reader)
        result._is_applied = True
        return result

    def compare(
        self, by: str | Iterable[Any], between: Sequence[Any] | None = None
    ) -> list[dict[str, Any]]:
        """Say what changed between two periods, or differs between two values of a column.

        Args:
            by: As for `compare_shares`, such as "week" or a column.
            between: Likewise.

        Returns:
            The rows of `compare_shares`, whose `label` is a cluster's name.
        """
        posts = self._contents_for("a comparison").collection.posts
        return compare_shares(posts, self.names, by, between)

    def breakdown(self, by: str | Iterable[Any]) -> list[dict[str, int]]:
        """Count each cluster's posts, duplicates included, by some value.

        Args:
            by: A column of the posts' records; "hour", "day", "week" or "month" (in UTC);
                "author", "language" or "source"; or a value for each post.

        Returns:
            For each cluster, its number of posts with each value. Those with none are "(blank)".
        """
        posts = self._contents_for("a breakdown").collection.posts
        return counted(values_of(posts, by), self.labels, (story.id for story in self.clusters))

    def summary(self, *, breakdown: str | Iterable[str] = ()) -> list[dict[str, Any]]:
        """Describe the clusters as a table, such as `pandas.DataFrame` takes.

        Args:
            breakdown: Names for `breakdown`. Each adds a column for each of its 50 commonest
                values, or for each of the 1,000 busiest periods.

        Returns:
            A row for each cluster, as in the workbook's sheet.
        """
        rows = [story.to_row() for story in self.clusters]
        for name in [breakdown] if isinstance(breakdown, str) else breakdown:
            add_columns(rows, name, self.breakdown(name))
        return rows

    def write_labels(self, path: PathLike) -> None:
        """Write a labels file to edit and pass to `tag`: each cluster's words and typical posts.

        Args:
            path: A table to write, such as a .csv or .xlsx file. Its columns are label and text.
        """
        with open_output(path) as output:
            for story in self.clusters:
                texts = ", ".join(story.words), *(post.text for post in story.typical)
                for text in filter(None, texts):
                    output.write_row({"label": story.name, "text": text})

    def write_report(self, path: PathLike, *, columns: Sequence[str] | None = None) -> None:
        """Write one self-contained HTML page, in which to read and search the posts.

        Args:
            path: The file to write.
            columns: Columns of the posts' records to count and filter by. Without them, the page
                holds only each post's text, id, time, author, language, link and file name.
        """
        write_report(path, self._grouped(), columns=columns)

    def show(self, *, columns: Sequence[str] | None = None, height: int = 800) -> InlineReport:
        """Show the report in a notebook, which then holds the posts too.

        Args:
            columns: As for `write_report`.
            height: In pixels.

        Returns:
            What a notebook displays, as a cell's last value.
        """
        return InlineReport(self._grouped(), columns, height)

    def save(self, path: PathLike) -> None:
        """Write the clusters and what `assign` needs, atomically.

        Args:
            path: The JSON file, which is replaced.
        """
        self._check_original("save it")
        content = {
            "format": FORMAT,
            "version": VERSION,
            "analysis": self._assigner.analysis,
            "by": self.by,
            "clusters": [cluster._to_data() for cluster in self.clusters],
            "labels": self.labels,
            "threads": self.threads,
            "reader": self._reader.to_data(),
            **self._assigner.to_data(),
        }
        with replacing(path) as draft:
            draft.write_bytes(dumps(content) + b"\n")

    @classmethod
    def load(cls, path: PathLike, *, encoder: Encoder | PathLike | None = None) -> Self:
        """Open a saved clustering.

        Args:
            path: A file that `save` or `--save` wrote.
            encoder: For themes, the encoder that they were found with, unless it was the default.

        Returns:
            The clustering, without its posts.
        """
        embedder = Embedder(encoder)
        try:
            content = loads(Path(path).read_text("utf-8-sig"))
            check_format(content, FORMAT, VERSION, path)
            clusters = [Cluster._from_data(cluster) for cluster in content["clusters"]]
            assigner: Assigner
            if content.get("by") == "theme":
                assigner = ThemeAssigner.from_data(content, len(clusters), embedder)
            else:
                assigner = StoryAssigner.from_data(content, len(clusters))
            return cls(
                content["labels"], clusters, assigner, _reader_of(content), content.get("threads")
            )
        except (OSError, KeyError, OverflowError, RecursionError, TypeError, ValueError) as error:
            raise StorageError(
                f"Cannot read the clustering {path}: {error}. "
                "Pass a file that `spacy-msa cluster --save` wrote."
            ) from error

    def _grouped(self) -> GroupedPosts:
        contents = self._contents_for("a report")
        return grouped_posts(self.clusters, self.thread_names, contents, self.by, self._reader)

    def _check_original(self, purpose: str) -> None:
        if self._is_applied:
            raise SettingError(
                f"This clustering came from `apply`, so you cannot {purpose}. Use the one that was "
                "applied, or cluster the posts afresh."
            )

    def _contents_for(self, purpose: str) -> Contents:
        if self._contents is None:
            raise SettingError(
                f"A saved clustering does not keep its posts. `apply` it to them for {purpose}."
            )
        return self._contents

    def _repr_html_(self) -> str:
        shown = "cluster", "cluster_name", "size", "words", "representative"
        rows = (story.to_row() for story in self.clusters[:SHOWN_ROWS])
        return html_table([{name: row[name] for name in shown} for row in rows], len(self.clusters))

    def __repr__(self) -> str:
        return f"<Clustering of {len(self.labels):,} posts into {len(self.clusters):,} clusters>"


def _reader_of(content: dict[str, Any]) -> Reader:
    """Version 1 read every post as English."""
    if content["version"] == 1:
        return Reader(Normalizer(spelling=False), "en")
    return Reader.from_data(content["reader"])
