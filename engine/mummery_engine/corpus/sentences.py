"""The spoken sentences of a corpus, and the speeches that they make up."""

from collections.abc import Iterable

import numpy as np

from mummery_engine.corpus import english
from mummery_engine.corpus.arrays import (
    Array,
    changes,
    offsets,
    ordered,
    owners,
    ranges,
    totals,
)
from mummery_engine.corpus.phrases import Phrases
from mummery_engine.corpus.text import SPEECH, Text

_ABSENCE = 60  # turns: a longer silence tells no more


class Sentences:
    """Arrays by turn, and by sentence. It counts symbols in every sentence at once."""

    def __init__(self, text: Text, phrases: Phrases) -> None:
        self.phrases = phrases
        self.lines = np.flatnonzero(text.kinds == SPEECH).astype(np.int32)
        self.speakers = text.speakers[self.lines]
        self.opens_scene = changes(text.scenes[self.lines])
        self.after_move = _after_moves(phrases, self.lines)
        self.silences = np.where(self.opens_scene, _ABSENCE, _silences(self.speakers))

        openings = phrases.sentence_starts
        firsts = openings.searchsorted(phrases.line_starts)
        sizes = firsts[self.lines + 1] - firsts[self.lines]
        self.bounds = offsets(sizes)
        self.turns = owners(self.bounds)
        own = ranges(firsts[self.lines], sizes)
        self.starts, self.stops = openings[own], openings[own + 1]
        self.words = self.total(phrases.is_word)
        self.asks = self.count({"?"}) > 0
        lower = np.array([token[0].islower() or token[0] in "-—" for token in text.vocabulary])
        self.resumes = lower[text.tokens[text.opens_sentence]][own]

    def symbol(self, positions: Array) -> Array:
        """Return the ids at some positions of the stream."""
        return self.phrases.stream.take(positions, mode="clip")

    def total(self, marks: Array) -> Array:
        """Count in each sentence the symbols whose ids are marked."""
        return totals(self.phrases.along(marks), self.starts, self.stops)

    def count(self, symbols: Iterable[str]) -> Array:
        """Count some symbols in each sentence."""
        return self.total(self.phrases.among(symbols))

    def onwards(self, values: Array) -> Array:
        """Add up from each sentence to the end of its speech."""
        return totals(values, np.arange(len(values)), self.bounds[self.turns + 1])

    def so_far(self, values: Array) -> Array:
        """Add up from the start of its speech to the end of each sentence."""
        return totals(values, self.bounds[self.turns], np.arange(len(values)) + 1)


def _after_moves(phrases: Phrases, lines: Array) -> Array:
    """Mark the turns that follow a direction with an entrance or an exit."""
    moves = phrases.along(phrases.among(english.ENTRANCES | english.EXITS | english.TRAVELS))
    ends = phrases.line_starts[np.hstack((0, lines[:-1] + 1))]
    marks: Array = totals(moves, ends, phrases.line_starts[lines]) > 0
    return marks


def _silences(speakers: Array) -> Array:
    """Return how many turns ago each turn's speaker last spoke, up to `_ABSENCE`."""
    turns = ordered(speakers)
    silences = np.empty(len(turns), np.int8)
    gaps = np.diff(turns, prepend=0).clip(0, _ABSENCE)
    silences[turns] = np.where(changes(speakers[turns]), _ABSENCE, gaps)
    return silences
