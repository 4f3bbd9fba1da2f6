"""Cut a rectangle into tiles whose areas follow a list of sizes."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple


class Tile(NamedTuple):
    left: float
    top: float
    width: float
    height: float


def tiles(sizes: Sequence[int], area: Tile, *, aspect: float = 1.0) -> list[Tile]:
    """One tile for each size. They come out squarest if a unit of width is `aspect` of height."""
    if len(sizes) < 2:
        return [area] * len(sizes)
    *before, total = accumulate(sizes)
    cut = 1 + min(range(len(before)), key=lambda at: abs(before[at] - total / 2))
    share = before[cut - 1] / total
    if area.width * aspect >= area.height:
        first = area._replace(width=area.width * share)
        second = area._replace(left=area.left + first.width, width=area.width - first.width)
    else:
        first = area._replace(height=area.height * share)
        second = area._replace(top=area.top + first.height, height=area.height - first.height)
    return tiles(sizes[:cut], first, aspect=aspect) + tiles(sizes[cut:], second, aspect=aspect)
