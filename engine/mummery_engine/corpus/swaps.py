"""The jumps that keep a sentence's sense, for the whole corpus."""

from collections.abc import Iterator

import numpy as np
from msgspec import Struct

from mummery_engine.corpus.arrays import Array


class Swaps(Struct, frozen=True):
    """By swap, in order of start: `size` symbols of the stream give way to `length` from `place`.

    One with neither size nor length is a place to draw breath, where an aside can go.
    """

    starts: Array
    sizes: Array
    places: Array
    lengths: Array
    costs: Array

    def between(self, start: int, stop: int) -> Iterator[tuple[int, int, int, int, float]]:
        """Yield the start, size, place, length and cost of each swap that starts in a stretch."""
        low, high = self.starts.searchsorted(np.array([start, stop], np.int32))
        columns = (self.starts, self.sizes, self.places, self.lengths, self.costs)
        return zip(*(column[low:high].tolist() for column in columns), strict=True)
