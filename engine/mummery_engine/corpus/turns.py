"""The speeches in order, with what decides whether a scene can enter or leave the corpus there."""

from collections.abc import Iterable

import numpy as np
from msgspec import Struct

from mummery_engine.corpus import english
from mummery_engine.corpus.arrays import Array, changes, totals
from mummery_engine.corpus.phrases import Phrases
from mummery_engine.corpus.text import SPEECH, Text
from mummery_engine.corpus.words import DASHES
from mummery_engine.decency import SLURS

_QUOTES = frozenset("\"“”«»()[]'‘’")
_ELLIPTICAL_ENDS = english.AUXILIARIES | {"to", "so", "not", "too", "either"}
_PROMPTS = frozenset(("tell", "listen", "look", "say", "explain", "read", "guess", "wait", "what"))
_NEW_MATTER = frozenset(("now", "tell", "listen", "look", "there's", "have", "do", "did", "i've"))


class Turns(Struct, frozen=True):
    """Arrays by turn. `leans` and `hangs` run from 0 to 1."""

    lines: Array
    scenes: Array
    works: Array
    words: Array
    asks: Array  # ends on a question
    leans: Array  # how much it needs the turn before
    hangs: Array  # how much it needs the turn after
    opens_scene: Array
    closes_scene: Array
    strangers: Array  # "he" or "she" with no name before it
    flaws: Array  # quotations, breaks and figures, which reword badly
    offensive: Array
    acts: Array  # the first symbol of its last sentence


def index_turns(text: Text, phrases: Phrases) -> Turns:
    """Measure every speech."""
    lines = np.flatnonzero(text.kinds == SPEECH).astype(np.int32)
    ruler = _Ruler(phrases, lines)
    scenes = text.scenes[lines]
    opens = changes(scenes)
    closes = np.roll(opens, -1)
    asks = ruler.count({"?"}, ruler.last, ruler.stops) > 0
    broken = ruler.at(DASHES | {",", ":", ";", "...", "…"}, ruler.stops - 1)
    lower = np.array([token[0].islower() or token[0] in "-—" for token in text.vocabulary])
    resumed = lower[text.tokens[text.line_starts[lines]]]
    leans = np.where(opens, 0, _leaning(ruler) + 0.3 * np.roll(asks, 1) + resumed)
    prompts = ruler.count(_PROMPTS, ruler.last, np.minimum(ruler.last + 4, ruler.stops)) > 0
    hangs = np.where(closes, 0, asks + broken + 0.4 * prompts + 0.15 * np.roll(asks, 1))
    digits = [symbol for symbol in phrases.vocabulary if symbol[0].isdigit()]
    flaws = 0.5 * ruler.count(_QUOTES) + 0.4 * ruler.count(DASHES) + ruler.count(digits)
    return Turns(
        lines=lines,
        scenes=scenes,
        works=text.works[lines],
        words=ruler.words(ruler.starts, ruler.stops),
        asks=asks,
        leans=leans.clip(0, 1).astype(np.float32),
        hangs=hangs.clip(0, 1).astype(np.float32),
        opens_scene=opens,
        closes_scene=closes,
        strangers=_strangers(ruler),
        flaws=(flaws + broken + resumed).astype(np.float32),
        offensive=ruler.count(SLURS) > 0,
        acts=ruler.symbol(ruler.last + 1),
    )


class _Ruler:
    """Counts symbols in stretches of every speech at once."""

    def __init__(self, phrases: Phrases, lines: Array) -> None:
        self.phrases = phrases
        self.starts = phrases.line_starts[lines]
        self.stops = phrases.line_starts[lines + 1]
        openings = np.append(np.flatnonzero(phrases.stream == 0), len(phrases.stream))
        self.first_stop = openings[openings.searchsorted(self.starts) + 1]
        self.last = openings[openings.searchsorted(self.stops) - 1]
        self._is_word = phrases.is_word[phrases.stream]

    def symbol(self, positions: Array) -> Array:
        return self.phrases.stream.take(positions, mode="clip")

    def at(self, symbols: Iterable[str], positions: Array) -> Array:
        marks: Array = self.phrases.among(symbols)[self.symbol(positions)]
        return marks

    def count(
        self, symbols: Iterable[str], starts: Array | None = None, stops: Array | None = None
    ) -> Array:
        marks = self.phrases.among(symbols).take(self.phrases.stream)
        return totals(
            marks, self.starts if starts is None else starts, self.stops if stops is None else stops
        )

    def words(self, starts: Array, stops: Array) -> Array:
        return totals(self._is_word, starts, stops)

    def first(self, marks: Array) -> Array:
        """Return the first position in or after each speech whose symbol is marked."""
        found = np.append(np.flatnonzero(marks.take(self.phrases.stream)), len(self.phrases.stream))
        positions: Array = found[found.searchsorted(self.starts)]
        return positions


def _leaning(ruler: _Ruler) -> Array:
    """Add up the signs that a speech's first sentence answers or continues another."""
    starts, stops = ruler.starts, ruler.first_stop
    words = ruler.words(starts, stops)
    pointers = ruler.count(english.POINTERS, starts, stops)
    early_pointers = ruler.count(english.POINTERS, starts, np.minimum(starts + 4, stops))
    clausal = ruler.count(english.AUXILIARIES | english.SUBJECTS, starts, stops) > 0
    signs: Array = (
        0.2
        + 0.5 * ruler.at(english.REACTIONS, starts + 1)
        + 0.2 * ruler.at(english.LINKS, starts + 1)
        - 0.15 * ruler.at(_NEW_MATTER, starts + 1)
        - 0.1 * ruler.at({"?"}, stops - 1)
        + 0.2 * pointers.clip(0, 2)
        + 0.15 * (early_pointers > 0)
        + 0.4 * ruler.at(_ELLIPTICAL_ENDS, stops - 2)
        + 0.12 * (6 - words).clip(0, 4)
        + 0.3 * ~clausal
    )
    return signs


def _strangers(ruler: _Ruler) -> Array:
    phrases = ruler.phrases
    pronoun = ruler.first(phrases.among(english.MALE_PRONOUNS | english.FEMALE_PRONOUNS))
    people = phrases.is_name | phrases.among(english.ADDRESSES)
    # A name before a comma or a stop is more often the hearer's than a third person's.
    followed = np.append(np.flatnonzero(people.take(phrases.stream[:-1])), len(phrases.stream))
    followed = followed[np.append(phrases.is_word[ruler.symbol(followed[:-1] + 1)], True)]
    named = followed[followed.searchsorted(ruler.starts)]
    strangers: Array = (pronoun < ruler.stops) & (pronoun < named)
    return strangers
