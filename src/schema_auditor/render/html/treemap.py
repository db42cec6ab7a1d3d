"""Squarified treemap layout (Bruls, Huizing and van Wijk, 2000)."""

from collections.abc import Sequence
from typing import NamedTuple


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float


def lay_out(values: Sequence[int], width: float, height: float) -> list[Box]:
    """A box for each positive value, given largest first, with an area in proportion to it."""
    scale = width * height / (sum(values) or 1)
    areas = [value * scale for value in values]
    boxes: list[Box] = []
    free = Box(0, 0, width, height)
    while len(boxes) < len(areas):
        side = min(free.width, free.height)
        start, end = len(boxes), len(boxes) + 1
        while end < len(areas) and _worst_ratio(areas[start : end + 1], side) <= _worst_ratio(
            areas[start:end], side
        ):
            end += 1
        depth, along = sum(areas[start:end]) / side, 0.0
        is_column = free.width >= free.height
        for area in areas[start:end]:
            length = area / depth
            boxes.append(
                Box(free.left, free.top + along, depth, length)
                if is_column
                else Box(free.left + along, free.top, length, depth)
            )
            along += length
        if is_column:
            free = Box(free.left + depth, free.top, free.width - depth, free.height)
        else:
            free = Box(free.left, free.top + depth, free.width, free.height - depth)
    return boxes


def _worst_ratio(row: Sequence[float], side: float) -> float:
    depth = sum(row) / side
    return max(row[0] / depth**2, depth**2 / row[-1])
