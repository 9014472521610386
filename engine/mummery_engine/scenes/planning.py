"""Orders passages into one conversation, by a beam search over the costs of the jumps.

The weights follow a regression on model-labelled jumps, which docs/scenes.md describes.
"""

from typing import NamedTuple

import numpy as np

from mummery_engine.corpus.arrays import Array
from mummery_engine.lines import Speech
from mummery_engine.scenes import pool
from mummery_engine.scenes.passages import Shortlist
from mummery_engine.scenes.stage import LONGEST_PASSAGE, Stage
from mummery_engine.scenes.threads import find_threads

_DEPTH = 3
_WIDTH = 24
_JUMP = 10.0
_NO_THREAD = 14.0
_HALF_A_THREAD = 0.4  # about one uncommon noun
_NEWCOMER = 4.0
_LEAVER = 1.8
_SAME_SPEAKER = 4.0
_UNHEARD = 30.0  # a character who was asked for
_USUAL_PASSAGE = 55.0  # the cost to expect of each passage beyond the end of a plan
_BITS_SET = np.array([mask.bit_count() for mask in range(16)])


class Plan(NamedTuple):
    """Places in a shortlist, in the order of playing."""

    steps: list[int]
    cost: float


class _Beam(NamedTuple):
    """Arrays by path."""

    steps: Array
    costs: Array
    left: Array  # speeches
    barred: Array  # by passage
    shared: Array  # by passage: the weight of the terms that it has in common with the path
    owed: Array  # a bit for each character who has yet to speak


class Planner:
    """Holds the cost of every jump in a shortlist. `own` may be corrected between searches."""

    def __init__(self, stage: Stage, listed: Shortlist, speeches: int) -> None:
        passages = listed.passages
        edges = [(p.first, p.last, p.speakers[0], p.speakers[-1]) for p in passages]
        firsts, lasts, opens, closes = np.array(edges, np.int32).reshape(-1, 4).T
        voices = np.array([_bits(stage, set(p.speakers)) for p in passages], int)
        threads = find_threads(stage, passages)

        def jumps(turn: Array | int, speaker: Array | int, present: Array | int) -> Array:
            recast = (
                _NEWCOMER * _BITS_SET[voices & ~present] + _LEAVER * _BITS_SET[present & ~voices]
            )
            costs: Array = pool.distance(stage, turn, firsts) + listed.as_sequel
            costs += recast + _SAME_SPEAKER * (opens == speaker)
            return costs

        self.own = listed.own.copy()
        self._listed, self._voices, self._shared = listed, voices, threads.from_passage
        self._sizes = lasts - firsts + 1
        self._clash = (firsts <= lasts[:, None] + stage.gap) & (
            lasts >= firsts[:, None] - stage.gap
        )
        self._jumps = jumps(lasts[:, None], closes[:, None], voices[:, None])
        self._entries = listed.as_opening
        if stage.last:
            self._entries = self._entries + jumps(stage.near, stage.last_speaker, _present(stage))
        self._start = _Beam(
            steps=np.zeros((1, 0), int),
            costs=np.zeros(1),
            left=np.array([speeches]),
            barred=np.zeros((1, len(passages)), bool),
            shared=threads.from_scene[None],
            owed=np.array([_bits(stage, stage.owes_speech)]),
        )

    def plans(self) -> list[Plan]:
        """Return plans of up to three passages that end the scene or go as far, cheapest first."""
        beam = self._start
        found: list[Plan] = []
        for depth in range(1, _DEPTH + 1):
            beam = self._extended(beam)
            stops_short = 100 * (beam.left > 0) * (_DEPTH - depth)
            costs = beam.costs + _still_to_pay(beam.left) + stops_short
            found += map(Plan, beam.steps.tolist(), costs.tolist())
            beam = _Beam(*(values[beam.left > 0] for values in beam))
        return sorted(found, key=lambda plan: plan.cost)

    def _extended(self, beam: _Beam) -> _Beam:
        listed = self._listed
        left = beam.left[:, None] - self._sizes
        jumps = self._jumps[beam.steps[:, -1]] if beam.steps.shape[1] else self._entries
        thread = _NO_THREAD * _HALF_A_THREAD / (_HALF_A_THREAD + beam.shared)
        costs = beam.costs[:, None] + self.own + _JUMP + jumps + thread
        costs += np.where(left == 0, listed.as_close, listed.before_more)
        costs -= _UNHEARD * _BITS_SET[beam.owed[:, None] & self._voices]
        costs[beam.barred | (left < 0)] = np.inf
        paths, added = np.divmod(_least(costs + _still_to_pay(left)), max(len(self.own), 1))
        return _Beam(
            steps=np.column_stack((beam.steps[paths], added)),
            costs=costs[paths, added],
            left=left[paths, added],
            barred=beam.barred[paths] | self._clash[added],
            shared=0.5 * beam.shared[paths] + self._shared[added],
            owed=beam.owed[paths] & ~self._voices[added],
        )


def _least(costs: Array) -> Array:
    """Return the flat places of the cheapest finite costs, in order of place."""
    flat = costs.ravel()
    worst = np.partition(flat, _WIDTH)[_WIDTH] if len(flat) > _WIDTH else np.inf
    return np.flatnonzero((flat <= worst) & np.isfinite(flat))


def _still_to_pay(left: Array) -> Array:
    costs: Array = _USUAL_PASSAGE * -(-left // LONGEST_PASSAGE)
    return costs


def _present(stage: Stage) -> int:
    recent = [
        line.speaker for line in stage.shown[-2 * LONGEST_PASSAGE :] if isinstance(line, Speech)
    ]
    return _bits(stage, {who for who in stage.cast if stage.name(who) in recent})


def _bits(stage: Stage, speakers: set[int]) -> int:
    return sum(1 << place for place, who in enumerate(stage.cast[:4]) if who in speakers)
