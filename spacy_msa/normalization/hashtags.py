"""Splitting hashtags into words."""

import re

from spacy_msa.normalization.frequencies import frequencies


def split_hashtag(tag: str) -> list[str]:
    return [
        w for run in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+|\d+", tag) for w in _split(run)
    ]


def _split(run: str) -> list[str]:
    table, lower = frequencies(), run.lower()
    best = [(0.0, 0)]
    for end in range(1, len(run) + 1):
        best.append(
            max(
                (best[start][0] + table.get(lower[start:end], 3 - (end - start)) - 10, start)
                for start in range(max(0, end - 20), end)
            )
        )
    words, end = [], len(run)
    while end:
        words.append(run[best[end][1] : end])
        end = best[end][1]
    return words[::-1] if run.isascii() and not run.isdigit() else [run]


def is_plainly_split(tag: str, words: list[str]) -> bool:
    return not tag.islower()
