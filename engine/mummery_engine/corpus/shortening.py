"""Finds the clauses at either end of an English statement that it can be said without."""

from collections.abc import Iterator

import numpy as np

from mummery_engine.corpus import english
from mummery_engine.corpus.arrays import Array, totals
from mummery_engine.corpus.effort import cutting_cost
from mummery_engine.corpus.marking import Marks
from mummery_engine.corpus.shapes import Found, Shapes
from mummery_engine.corpus.words import PAUSES

_AT_A_STOP, _AT_A_COMMA, _UNMARKED, _A_START = 1.5, 2.5, 3.5, 4.0
_SHARE_OF_THE_NEED = 0.8  # for a sentence's every word
_LEAST_PART = 3  # symbols
_MOST_LOST = 100
_STOPS = (";", ":")
_AFTER_A_COMMA = english.LOOSE_JOINS | {"with", "in", "as", "at", "like", "without", "except"}
_SUBORDINATORS = ("because", "until", "while", "before", "since")


def find_shortenings(shapes: Shapes, marks: Marks) -> Iterator[Found]:
    """Yield cuts, priced by the share that each takes of its sentence, and the need for that."""
    joints = _Joints(shapes, marks)
    at, starts, stops = joints.at, joints.starts, joints.stops
    has_head, is_stop = joints.have_verb(starts, at), shapes.among(_STOPS, at)
    has_head &= ~shapes.among(english.SUBORDINATORS, starts) & shapes.is_word(at - 1)
    has_head &= ~shapes.among(english.ELLIPTICAL_ENDS | english.SAYING, at - 1)
    is_simple = has_head & ~joints.have(english.SUBORDINATORS | {"so", "such"}, starts, at)
    before_clause = shapes.among(english.CLAUSE_OPENERS, at + 1)
    is_loose = shapes.among(PAUSES, at) & shapes.among({*_AFTER_A_COMMA, *_SUBORDINATORS}, at + 1)
    follows_object = shapes.is_common(at - 1) | shapes.among(english.OBJECTS, at - 1)
    is_unmarked = shapes.is_word(at) & before_clause & follows_object
    is_the_point = shapes.among(("but",), at + 1)
    for kept, cost in (
        (has_head & is_stop, _AT_A_STOP),
        (is_simple & is_loose & ~is_stop, _AT_A_COMMA),
        (is_simple & is_unmarked & ~joints.have(english.DENIALS, starts, at), _UNMARKED),
    ):
        yield joints.cuts(kept, at, stops, cost, 1 + is_the_point)
    yield joints.cuts(is_stop & before_clause, starts, at + 1, _A_START, 1)


class _Joints:
    """The places inside statements where a clause may end, and the bounds of their words."""

    def __init__(self, shapes: Shapes, marks: Marks) -> None:
        at = shapes.where({*PAUSES, *_STOPS, *_SUBORDINATORS})
        spoken = marks.spoken
        own = (spoken.starts.searchsorted(at.astype(np.int32), "right") - 1).clip(0)
        starts, stops = spoken.starts[own] + 1, spoken.stops[own] - 1
        kept = shapes.among(".!", stops)
        kept &= (at - starts >= _LEAST_PART) & (stops - at >= _LEAST_PART)
        self._shapes = shapes
        self._needs = cutting_cost(marks.needs[own[kept]])
        self.at, self.starts, self.stops = at[kept], starts[kept], stops[kept]

    def have(self, words: frozenset[str], starts: Array, stops: Array) -> Array:
        phrases = self._shapes.phrases
        return totals(phrases.along(phrases.among(words)), starts, stops) > 0

    def have_verb(self, starts: Array, stops: Array) -> Array:
        return self.have(english.CLAUSE_OPENERS | english.AUXILIARIES, starts, stops)

    def cuts(
        self, kept: Array, starts: Array, stops: Array, cost: float, weight: Array | int
    ) -> Found:
        sizes = stops - starts
        lost = _SHARE_OF_THE_NEED * self._needs * weight * sizes / (self.stops - self.starts)
        kept = kept & (sizes <= _MOST_LOST)
        return Found(starts[kept], sizes[kept], cost + lost[kept])
