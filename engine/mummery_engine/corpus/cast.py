"""Who the characters are, which works share them, and what they call each other."""

from collections import Counter
from functools import cached_property
from typing import Literal

import numpy as np
from msgspec import Struct

from mummery_engine.corpus.arrays import Array

Pronoun = Literal["he", "she", "they"]
Stretch = tuple[int, int]


class Character(Struct, frozen=True):
    """A speaker in one company: the works, such as a series' episodes, that share a cast."""

    name: str
    company: int
    speeches: int
    pronoun: Pronoun  # "they" where the corpus doesn't show
    called: list[str]  # the folded words that name them, without titles
    calls: dict[int, list[Stretch]]  # by hearer: stretches that address them


class Cast(Struct, frozen=True, dict=True):
    """The characters, the one who speaks each turn, and the stretches that address someone."""

    characters: list[Character]
    companies: Array
    of_turn: Array
    turns: Array  # character by character
    turn_starts: Array
    address_starts: Array
    address_stops: Array

    @cached_property
    def names(self) -> frozenset[str]:
        """Every word by which someone is known."""
        return frozenset(word for character in self.characters for word in character.called)

    def parts_by_name(self) -> dict[str, int]:
        """Return each name's number of speeches, the largest first."""
        parts = Counter[str]()
        for character in self.characters:
            parts[character.name] += character.speeches
        return dict(parts.most_common())

    def turns_of(self, who: int) -> Array:
        """Return a character's turns, in order."""
        return self.turns[self.turn_starts[who] : self.turn_starts[who + 1]]

    def is_address(self, positions: Array) -> Array:
        """Return whether each position lies in a form of address."""
        positions = positions.astype(np.int32)
        opened = self.address_starts.searchsorted(positions, "right")
        inside: Array = opened > self.address_stops.searchsorted(positions, "right")
        return inside

    def addresses(self, start: int, stop: int) -> list[Stretch]:
        """Return the forms of address within a stretch, counted from its start."""
        low, high = self.address_starts.searchsorted(np.array([start, stop], np.int32))
        starts, stops = self.address_starts[low:high] - start, self.address_stops[low:high] - start
        return list(zip(starts.tolist(), stops.tolist(), strict=True))
