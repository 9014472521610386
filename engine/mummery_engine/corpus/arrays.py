"""Array idioms that the compiled corpus is built from."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def numbered(items: Iterable[str]) -> tuple[list[str], Array]:
    """Return the distinct items in order of appearance, and each item's place among them."""
    places: dict[str, int] = defaultdict(count().__next__)
    numbers = np.fromiter(map(places.__getitem__, items), np.int32)
    return list(places), numbers


def offsets(sizes: Array | list[int]) -> Array:
    """Return where each of consecutive runs starts, and where the last one ends."""
    return np.concatenate(([0], np.cumsum(sizes))).astype(np.int32)


def owners(starts: Array) -> Array:
    """Return, for every place that `offsets` covers, the run that it belongs to."""
    return np.repeat(np.arange(len(starts) - 1, dtype=np.int32), np.diff(starts))


def ranges(starts: Array, sizes: Array) -> Array:
    """Return `arange(start, start + size)` for every pair, joined."""
    bounds = offsets(sizes)
    joined: Array = np.repeat(starts - bounds[:-1], sizes) + np.arange(bounds[-1], dtype=np.int32)
    return joined


def totals(values: Array, starts: Array, stops: Array) -> Array:
    """Return the sum of `values[start:stop]` for every pair."""
    running = offsets(values)
    sums: Array = running[stops] - running[starts]
    return sums


def changes(values: Array) -> Array:
    """Mark the places that differ from the one before, and the first."""
    marks = np.ones(len(values), bool)
    marks[1:] = values[1:] != values[:-1]
    return marks


def grouped(keys: Array) -> tuple[Array, Array]:
    """Return places sorted by key and then by place, and the rank of the key at each of them.

    Two quick sorts give the same order on every machine, and beat one stable sort.
    """
    order = np.argsort(keys)
    ranks = np.cumsum(changes(keys[order])) - 1
    packed = ranks << 32 | order
    packed.sort()
    return packed.astype(np.int32), ranks.astype(np.int32)
