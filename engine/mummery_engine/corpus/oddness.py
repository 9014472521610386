"""Measures how unusual each sentence is. Plain talk is easier to follow out of its place."""

import numpy as np

from mummery_engine.corpus.arrays import Array, totals
from mummery_engine.corpus.phrases import Phrases
from mummery_engine.corpus.sentences import Sentences
from mummery_engine.corpus.terms import Terms
from mummery_engine.corpus.words import DASHES

# A stranger's surprise, in nats, by a regression on SmolLM2's for 9,700 speeches.
_PER_NAT_OF_THE_CHAIN = 0.4
_A_NAME = 4.5
_A_BREAK = 3.0
_A_TELLING_WORD = 1.5

_BREAKS = DASHES | {":", ";", "...", "…"}
_SMOOTHING = 30  # uses of a symbol, after which what follows it counts as much as what is common
_PARTS = 8  # of a nat, so that sums are the same everywhere


def oddness(spoken: Sentences, terms: Terms) -> Array:
    """Return by sentence the nats by which it is harder to foresee than most talk of its length."""
    phrases = spoken.phrases
    by_symbol = np.select(
        [phrases.is_name, phrases.among(_BREAKS), terms.is_telling],
        [_A_NAME, _A_BREAK, _A_TELLING_WORD],
    )
    parts = totals(_by_the_chain(phrases), spoken.starts, spoken.stops - 1, np.int32)
    parts += spoken.total(np.rint(_PARTS * by_symbol).astype(np.int8))
    sizes = spoken.stops - spoken.starts - 1
    nats: Array = (parts - sizes * (parts.sum() / max(sizes.sum(), 1))) / _PARTS
    return nats


def _by_the_chain(phrases: Phrases) -> Array:
    """Return by position how little the rest of the corpus would lead one to expect what follows."""
    firsts, seconds, uses = phrases.pairs()
    common = phrases.counts[seconds] / len(phrases.stream)
    chances = (uses - 1 + _SMOOTHING * common) / (phrases.counts[firsts] - 1 + _SMOOTHING)
    by_pair = np.rint(-_PARTS * _PER_NAT_OF_THE_CHAIN * np.log(chances)).astype(np.int8)
    parts = np.empty(len(phrases.stream), np.int8)
    parts[phrases.trigram_positions] = np.repeat(by_pair, uses)
    return parts
