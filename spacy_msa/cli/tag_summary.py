"""What `tag` prints when it is done, and its table of counts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from spacy_msa.posts.post import Post
from spacy_msa.reports.counts import add_columns, counted, values_of
from spacy_msa.tagging.tally import Agreement

NO_LABEL = "(no label)"
MOST_CONFUSIONS = 10
MOST_STRANGERS = 5


def summary(
    labels: Sequence[str], given: Counter[tuple[str, ...]], agreement: Agreement | None
) -> Iterator[str]:
    """The lines. `given` counts the posts that got each combination of labels."""
    total = given.total()
    counts = [(name, sum(n for each, n in given.items() if name in each)) for name in labels]
    width = max(map(len, [*labels, NO_LABEL]))
    yield f"Posts: {total:,}."
    for name, count in [*sorted(counts, key=lambda row: -row[1]), (NO_LABEL, given[()])]:
        yield f"  {name:{width}}  {count:9,}  {count / (total or 1):4.0%}"
    if agreement:
        yield from _quality(agreement, width)


def count_rows(
    names: Sequence[str], posts: Sequence[Post], labels: Sequence[str | None], by: Sequence[str]
) -> list[dict[str, Any]]:
    """A row for each label, and one for the posts with none. `labels` has each post's best."""
    sizes, groups = Counter(labels), [*names, None]
    rows = [
        {
            "label": name or NO_LABEL,
            "size": sizes[name],
            "share": round(sizes[name] / (len(posts) or 1), 4),
        }
        for name in groups
    ]
    for name in by:
        add_columns(rows, name, counted(values_of(posts, name), labels, groups))
    return rows


def _quality(agreement: Agreement, width: int) -> Iterator[str]:
    yield f"Posts with a true label: {agreement.judged:,}. Macro F1: {agreement.macro_f1():.3f}."
    yield f"  {'':{width}}  precision  recall     F1  true posts"
    for name, (precision, recall, f1, support) in agreement.qualities().items():
        yield f"  {name:{width}}  {precision:9.3f}  {recall:6.3f}  {f1:5.3f}  {support:10,}"
    if strangers := agreement.strangers.most_common(MOST_STRANGERS):
        listed = ", ".join(f"{name!r:.40} ({count:,})" for name, count in strangers)
        more = ", ..." * (len(agreement.strangers) > MOST_STRANGERS)
        yield f"Not among the labels, so counted as {NO_LABEL}: {listed}{more}."
    if agreement.confusions:
        yield "Commonest confusions (true -> given):"
        for (true, given), count in agreement.confusions.most_common(MOST_CONFUSIONS):
            yield f"  {count:7,}  {true or NO_LABEL} -> {given or NO_LABEL}"
