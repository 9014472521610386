"""Tests the words around many positions of the corpus at once."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from mummery_engine.corpus.arrays import Array
from mummery_engine.corpus.phrases import Phrases
from mummery_engine.corpus.terms import Terms


class Found(NamedTuple):
    """Swaps of one kind, as the columns of `Swaps`. A number stands for a whole column."""

    starts: Array
    sizes: Array | int
    costs: Array | float
    places: Array | int = 0
    lengths: int = 0


class Shapes:
    """Each test takes positions, and marks those that pass."""

    def __init__(self, phrases: Phrases, terms: Terms) -> None:
        self.phrases = phrases
        self._is_common = terms.is_telling & ~phrases.is_name
        self._is_noun = self._is_common & terms.is_noun[terms.of_symbol]

    def where(self, words: Iterable[str]) -> Array:
        """Return the positions of some words."""
        return np.flatnonzero(self.phrases.along(self.phrases.among(words)))

    def ending_in(self, *endings: str) -> set[str]:
        """Return the corpus's words that end so."""
        return {word for word in self.phrases.vocabulary if word.endswith(endings)}

    def at(self, positions: Array) -> Array:
        """Return the ids of the symbols."""
        return self.phrases.stream.take(positions, mode="clip")

    def among(self, words: Iterable[str], positions: Array) -> Array:
        """Mark some words."""
        return self.phrases.among(words).take(self.at(positions))

    def is_word(self, positions: Array) -> Array:
        """Mark what is no punctuation."""
        return self.phrases.is_word.take(self.at(positions))

    def is_common(self, positions: Array) -> Array:
        """Mark the telling words that are no names."""
        return self._is_common.take(self.at(positions))

    def is_noun(self, positions: Array) -> Array:
        """Mark those of them that are nouns."""
        return self._is_noun.take(self.at(positions))

    def amid_words(self, at: Array, before: int, after: int) -> Array:
        """Keep the positions that have no mark within some symbols before and after them."""
        for step in range(-before, after):
            at = at[self.is_word(at + step)]
        return at


def columns_of(found: Iterable[Found]) -> list[Array]:
    """Join swaps of several kinds into the columns of `Swaps`."""
    rows = (
        np.broadcast_arrays(own.starts, own.sizes, own.places, own.lengths, own.costs)
        for own in found
    )
    return [np.concatenate(column) for column in zip(*rows, strict=True)]
