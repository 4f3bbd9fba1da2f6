"""At the default threshold: tweets that get their fact-check first, and others that get any hit."""

from pathlib import Path

import numpy as np

from benchmarks import search_sets as sets
from benchmarks.harness import table
from spacy_msa import Post, PostIndex

SIZES = 100, 110_000
UNRELATED = 1500


def share_with_a_hit(index: PostIndex, queries: list) -> float:
    return np.mean([bool(hits) for hits in index.search_many(queries, 1)])


def row(name: str, tasks: list[sets.Task], everyday: list[str], topical: list[str]) -> list[str]:
    right, shares = [], []
    for at, (posts, queries, answers) in enumerate(tasks):
        index, some = PostIndex(posts), slice(at, None, len(tasks))
        found = zip(index.search_many(map(Post, queries), 1), answers, strict=True)
        right += [bool(hits) and int(hits[0].post.id) in own for hits, own in found]
        unrelated = list(map(Post, everyday[some])), everyday[some], list(map(Post, topical[some]))
        shares.append([share_with_a_hit(index, each) for each in unrelated])
        owned = set().union(*answers)
        without = PostIndex(post for place, post in enumerate(posts) if place not in owned)
        shares[-1].append(share_with_a_hit(without, list(map(Post, queries))))
    figures = np.mean(right), *np.mean(shares, axis=0)
    return [name, f"{len(tasks[0].posts):,}", *(f"{figure:.1%}" for figure in figures)]


def report(data: Path) -> str:
    others = sets.everyday(data, "report", UNRELATED), sets.topical(data, "report", UNRELATED)
    later, filling = sets.checkthat_2022(data), sets.sentences(data, 100_000)
    rows = [
        row("CheckThat 2020 dev", [sets.checkthat_2020(data, "dev")], *others),
        row("CheckThat 2022", [later], *others),
        *(row("The same", sets.resized(later, size, filling), *others) for size in SIZES),
    ]
    header = "Set", "Index", "Right first", "Everyday tweets", "As strings", "Topical tweets"
    return table([*header, "Without their own"], rows)
