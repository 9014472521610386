"""Measures the telling words that passages have in common, which readers hear as one subject."""

from typing import NamedTuple

import numpy as np

from mummery_engine.corpus.arrays import Array, changes, ranges
from mummery_engine.scenes import pool
from mummery_engine.scenes.passages import Passage
from mummery_engine.scenes.stage import Stage

_MOST_SYMBOLS = 60
_EARLY = 1.4  # how much more a term counts in the first speech after a jump


class Threads(NamedTuple):
    """The weight of the terms that each passage takes up."""

    from_scene: Array
    from_passage: Array  # by the passage before and the passage after


def find_threads(stage: Stage, passages: list[Passage]) -> Threads:
    """Pair the passages that hold each term."""
    count = len(passages)
    terms, holders, is_early = _uses(stage, passages)
    weights = pool.term_weights(stage, terms) * np.where(is_early, _EARLY, 1)
    starts = np.flatnonzero(changes(terms))
    sizes = np.diff(starts, append=len(terms))
    partners = np.repeat(sizes, sizes)
    before = holders[ranges(np.repeat(starts, sizes), partners)]
    pairs = before * count + np.repeat(holders, partners)
    return Threads(
        from_scene=np.bincount(holders, weights * stage.memory[terms], count),
        from_passage=np.bincount(pairs, np.repeat(weights, partners), count**2).reshape(
            count, count
        ),
    )


def _uses(stage: Stage, passages: list[Passage]) -> tuple[Array, Array, Array]:
    """Return each passage's terms, in order of term, and whether its first speech has each."""
    turns, known = stage.corpus.turns, stage.corpus.terms
    listed = [(row, *step, p.first) for row, p in enumerate(passages) for step in enumerate(p.cuts)]
    rows, steps, cuts, firsts = np.array(listed, int).reshape(-1, 4).T
    starts = turns.starts[cuts, firsts + steps]
    sizes = (turns.stops[cuts, firsts + steps] - starts).clip(0, _MOST_SYMBOLS)
    symbols = stage.corpus.phrases.stream.take(ranges(starts, sizes))
    packed = known.of_symbol.take(symbols).astype(np.int64) << 32 | np.repeat(
        2 * rows + (steps > 0), sizes
    )
    packed = np.sort(packed[known.is_telling.take(symbols)])
    packed = packed[changes(packed >> 1)]
    return packed >> 32, (packed & 0xFFFFFFFF) >> 1, packed & 1 == 0
