"""Measures how unusual each speech is. Plain talk is easier to follow out of its place."""

import numpy as np

from mummery_engine.corpus.arrays import Array, ranges, totals
from mummery_engine.corpus.cast import Cast
from mummery_engine.corpus.phrases import Phrases
from mummery_engine.corpus.terms import Terms
from mummery_engine.corpus.turns import WHOLE, Turns
from mummery_engine.corpus.words import DASHES

# A stranger's surprise, in nats, rounded from a regression on SmolLM2's for 9,700 speeches.
_PER_NAT_OF_THE_CHAIN = 0.4
_A_NAME = 4.5
_A_BREAK = 3.0
_A_TELLING_WORD = 1.5

_BREAKS = DASHES | {":", ";", "...", "…"}
_SMOOTHING = 30  # uses of a symbol, after which what follows it counts as much as what is common
_LEAST_CHANCE = 1e-10
_PARTS = 8  # of a nat, so that sums are the same everywhere


def estimate_oddness(phrases: Phrases, terms: Terms, turns: Turns, cast: Cast) -> Array:
    """Return by cut and turn the nats by which it is harder to foresee than most talk so long.

    Forms of address don't count: a listener knows who is there.
    """
    by_symbol = np.select(
        [phrases.is_name, phrases.among(_BREAKS), terms.is_telling],
        [_A_NAME, _A_BREAK, _A_TELLING_WORD],
    )
    parts = _by_the_chain(phrases) + phrases.along(np.rint(_PARTS * by_symbol).astype(np.int8))
    counted = phrases.stream != 0
    counted[ranges(cast.address_starts, cast.address_stops - cast.address_starts)] = False
    sums, sizes = (totals(own, turns.starts, turns.stops) for own in (parts * counted, counted))
    usual = sums[WHOLE].sum() / max(sizes[WHOLE].sum(), 1)
    nats: Array = ((sums - usual * sizes) / _PARTS).astype(np.float32)
    return nats


def _by_the_chain(phrases: Phrases) -> Array:
    """Return by position how little the rest of the corpus has its symbol after the last."""
    firsts, seconds, uses = phrases.pairs()
    common = phrases.counts[seconds] / len(phrases.stream)
    chances = (uses - 1 + _SMOOTHING * common) / (phrases.counts[firsts] - 1 + _SMOOTHING)
    nats = -_PER_NAT_OF_THE_CHAIN * np.log(chances.clip(_LEAST_CHANCE))
    by_pair = np.rint(_PARTS * nats).astype(np.int8)
    parts = np.empty(len(phrases.stream), np.int8)
    parts[phrases.trigram_positions] = np.repeat(by_pair, uses)
    return np.roll(parts, 1)
