"""Foresees a reader's marks from signs in the text, by weights fitted to model-labelled examples.

`training/` has the examples, and fits `weights.json` to them.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from mummery_engine.corpus.arrays import Array, totals
from mummery_engine.corpus.phrases import Phrases
from mummery_engine.corpus.terms import Terms

WEIGHTS = Path(__file__).with_name("weights.json")

KINDS = ("<word>", "<noun>", "<name>")
"""What a telling word counts as. Only small words and marks have weights of their own."""

PARTS = 1000
"""Weights are whole thousandths of a mark, so that their sums are the same everywhere."""


class Stretches(NamedTuple):
    """A sign in which each symbol counts by a weight of its own."""

    starts: Array
    stops: Array


Signs = Iterator[tuple[str, Array]]
Slots = Iterator[tuple[str, Stretches]]


class Scale(msgspec.Struct, frozen=True):
    """The weights behind one mark. A sign counts for nothing until it has been fitted."""

    base: int
    signs: dict[str, list[int]]  # one weight, or one for each speech of a passage
    slots: dict[str, dict[str, int]] = {}

    @property
    def usual(self) -> float:
        """The mark where there is no sign."""
        return self.base / PARTS

    def weigh(self, signs: Iterable[tuple[str, Array]]) -> Array:
        """Add up some signs, without the base."""
        total: Array = np.zeros(1, np.float32)
        for name, values in signs:
            weights = np.array(self.signs.get(name, [0]), np.float32) / PARTS
            total = total + values * (weights[:, None] if len(weights) > 1 else weights)
        return total

    def mark(self, signs: Signs, slots: Slots, phrases: Phrases, terms: Terms) -> Array:
        """Return the marks of some sentences."""
        kinds, total = kinds_of(phrases, terms), np.array(self.base)
        for name, stretches in slots:
            weights = self.slots.get(name, {})
            by_symbol = np.array([*(weights.get(kind, 0) for kind in KINDS), 0], np.int16)[kinds]
            small = [word for word in weights if word in phrases.ids]
            by_symbol[phrases.encode(small)] = [weights[word] for word in small]
            total = total + totals(phrases.along(by_symbol), *stretches)
        marks: Array = self.weigh(signs) + total.astype(np.float32) / PARTS
        return marks


@cache
def scale(name: str) -> Scale:
    """Return the weights of "start", "end", "whole", "join", "reply", "need" or "swap"."""
    return msgspec.json.decode(WEIGHTS.read_bytes(), type=dict[str, Scale])[name]


def kinds_of(phrases: Phrases, terms: Terms) -> Array:
    """Return each symbol's place in `KINDS`, or one past them if it is a small word or a mark."""
    kinds = np.where(phrases.is_name, 2, terms.is_noun[terms.of_symbol])
    return np.where(terms.is_telling, kinds, len(KINDS))
