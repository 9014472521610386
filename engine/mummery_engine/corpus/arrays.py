"""Array idioms that the compiled corpus is built from.

They work in place or block by block, because one spare copy of a large text is 100 MB.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array = NDArray[Any]

_BLOCK = 2**15  # items, few enough to stay in the processor's cache


def numbered(items: Iterable[str]) -> tuple[list[str], Array]:
    """Return the distinct items in order of appearance, and each item's place among them."""
    places: dict[str, int] = defaultdict(count().__next__)
    numbers = np.fromiter(map(places.__getitem__, items), np.int32)
    return list(places), numbers


def offsets(sizes: Array | list[int], dtype: DTypeLike = np.int32) -> Array:
    """Return where each of consecutive runs starts, and where the last one ends."""
    bounds = np.zeros(len(sizes) + 1, dtype)
    bounds[1:] = sizes
    return bounds.cumsum(out=bounds, dtype=dtype)


def owners(starts: Array) -> Array:
    """Return, for every place that `offsets` covers, the run that it belongs to."""
    return np.repeat(np.arange(len(starts) - 1, dtype=np.int32), np.diff(starts))


def ranges(starts: Array, sizes: Array) -> Array:
    """Return `arange(start, start + size)` for every pair, joined."""
    bounds = offsets(sizes)
    joined = np.repeat(starts - bounds[:-1], sizes)
    joined += np.arange(bounds[-1], dtype=np.int32)
    return joined


def totals(values: Array, starts: Array, stops: Array, dtype: DTypeLike = np.int32) -> Array:
    """Return the sum of `values[start:stop]` for every pair."""
    running = offsets(values, dtype)
    sums: Array = running[stops] - running[starts]
    return sums


def tally(numbers: Array, size: int) -> Array:
    """Return how often each number below `size` occurs."""
    counts = np.zeros(size, np.int32)
    np.add.at(counts, numbers, np.int32(1))
    return counts


def gathered(table: Array, places: Array) -> Array:
    """Return `table[places]`, sooner than indexing and without `take`'s wide copy of the places."""
    found = np.empty((len(places), *table.shape[1:]), table.dtype)
    for block in _blocks(len(places)):
        found[block] = table.take(places[block], axis=0)
    return found


def changes(values: Array) -> Array:
    """Mark the places that differ from the one before, and the first."""
    marks = np.ones(len(values), bool)
    marks[1:] = values[1:] != values[:-1]
    return marks


def distinct(values: Array) -> Array:
    """Return each value once, in order. `np.unique` hashes them, which takes ten times as long."""
    in_order = np.sort(values)
    kept: Array = in_order[changes(in_order)]
    return kept


def distinct_pairs(firsts: Array, seconds: Array) -> tuple[Array, Array]:
    """Return each pair of values once, in order. Values fit in 31 bits."""
    pairs = packed((firsts, seconds), (32, 32))
    pairs.sort()
    pairs = pairs[changes(pairs)]
    return (pairs >> 32).astype(np.int32), pairs.astype(np.int32)


def are_in(keys: Array, in_order: Array) -> Array:
    """Mark the keys that a sorted array has."""
    if not len(in_order):
        return np.zeros(len(keys), bool)
    marks: Array = in_order.take(in_order.searchsorted(keys), mode="clip") == keys
    return marks


def looked_up(keys: Array, values: Array, wanted: Array) -> Array:
    """Return the value of each wanted key, or 0 if the sorted `keys` lack it."""
    if not len(keys):
        return np.zeros(len(wanted))
    places = keys.searchsorted(wanted).clip(0, len(keys) - 1)
    return np.where(keys[places] == wanted, values[places], 0)


def packed(columns: Sequence[Array], widths: Sequence[int]) -> Array:
    """Return a key for each row, of so many bits from each column. The first is the highest."""
    keys = columns[0].astype(np.int64)
    for column, width in zip(columns[1:], widths[1:], strict=True):
        keys <<= width
        keys |= column
    return keys


def widths_of(columns: Sequence[Array]) -> list[int]:
    """Return the bits that each column needs."""
    return [int(column.max(initial=0)).bit_length() for column in columns]


def ordered(*columns: Array) -> Array:
    """Return the places of the rows in sorted order, ties by place. Values fit in 31 bits.

    NumPy sorts ten times faster than it argsorts. So the last columns, as many as fit, are packed
    beside each row's place and sorted, and then the columns before them in the same way.
    """
    size, widths = len(columns[0]), widths_of(columns)
    place_width = size.bit_length()
    places = np.arange(size, dtype=np.int32)
    keys = np.empty(size, np.int64)
    stop = len(columns)
    while stop:
        start = next(at for at in range(stop) if sum(widths[at:stop]) + place_width < 64)
        for block in _blocks(size):
            rows = [column.take(places[block]) for column in columns[start:stop]]
            rows.append(np.arange(block.start, block.stop))
            keys[block] = packed(rows, [*widths[start:stop], place_width])
        keys.sort()
        keys &= (1 << place_width) - 1
        if stop < len(columns):  # these are places in the order before
            for block in _blocks(size):
                keys[block] = places.take(keys[block])
        places[:] = keys
        stop = start
    return places


def _blocks(size: int) -> Iterator[slice]:
    return (slice(at, min(at + _BLOCK, size)) for at in range(0, size, _BLOCK))
