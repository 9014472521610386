import numpy as np
import pytest

from mummery_engine.corpus.arrays import gathered, ordered


@pytest.mark.parametrize("size", [0, 1, 2, 70_001])
@pytest.mark.parametrize("widths", [[0], [3], [31], [1, 5, 9], [21, 21, 21], [31, 0, 31, 31]])
def test_rows_are_ordered_with_ties_by_place_however_wide_they_are(size, widths):
    rng = np.random.default_rng(size)
    columns = [rng.choice(rng.integers(2**width, size=9, dtype=np.int32), size) for width in widths]
    assert np.array_equal(ordered(*columns), np.lexsort(columns[::-1]))


def test_gathering_is_indexing():
    rng = np.random.default_rng(0)
    table, places = rng.random((50, 2)), rng.integers(50, size=70_001, dtype=np.int32)
    assert np.array_equal(gathered(table, places), table[places])
