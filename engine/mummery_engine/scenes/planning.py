"""Orders passages into one conversation, by a beam search over the costs of the jumps."""

from typing import NamedTuple

import numpy as np

from mummery_engine.corpus.arrays import Array
from mummery_engine.corpus.signs import scale
from mummery_engine.scenes import pool
from mummery_engine.scenes.joins import PROMPT_ARRIVAL, entrance_signs, join_signs, voices
from mummery_engine.scenes.passages import Shortlist
from mummery_engine.scenes.runs import LONGEST_PASSAGE, Runs
from mummery_engine.scenes.stage import Stage
from mummery_engine.scenes.threads import Threads, find_threads

_DEPTH = 3
_WIDTH = 48
_PER_MARK_OF_A_JOIN = 16.0
_EACH_NEW_VOICE = 26.0
_WITH_AN_ENTRANCE = 9.0  # how much less that costs
_OTHER_SCENE = 17.0
_JUMP = 20.0
_UNBROKEN_TURN = 10.0  # one speaker on both sides of a join, with no direction between
_OTHER_COMPANY = 400.0
_RECALLED = 14.0  # for terms from before the last passage
_UNHEARD = 50.0  # a character who was asked for
_USUAL_PASSAGE = 80.0  # the cost to expect of each passage beyond the end of a plan
_STOPPING_SHORT = 100.0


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
    recalled: Array  # by passage: the weight of the terms that it shares with earlier ones
    unheard: Array  # by speaker: 1 until they speak


class Planner:
    """Holds the cost of every jump in a shortlist. `own` may be corrected between searches."""

    def __init__(self, stage: Stage, listed: Shortlist, speeches: int) -> None:
        runs, threads = listed.runs, find_threads(listed.runs)
        speakers, self._speaks = voices(runs)
        _, self._speaks_at_once = voices(runs, PROMPT_ARRIVAL)
        self.own = listed.own.copy()
        self._listed, self._shared, self._seats = listed, threads.shared, stage.seats
        self._is_newcomer = np.isin(speakers, stage.cast, invert=True)
        self._is_owed = np.isin(speakers, list(stage.owes_speech))
        too_near = runs.firsts <= runs.lasts[:, None] + stage.gap
        self._clash = too_near & too_near.T
        self._jumps = _jump_costs(runs, threads)
        self._entrances = _PER_MARK_OF_A_JOIN * scale("join").weigh(entrance_signs(runs))
        self._entrances = (self._entrances + _WITH_AN_ENTRANCE) * stage.has_entrances
        self._start = _Beam(
            steps=np.full((1, int(bool(stage.just_played))), len(runs) - 1),
            costs=np.zeros(1),
            left=np.array([speeches]),
            barred=np.zeros((1, len(runs)), bool),
            recalled=_remembered(stage, runs)[None],
            unheard=(np.isin(speakers, stage.heard, invert=True) | self._is_owed)[None],
        )

    def plans(self) -> list[Plan]:
        """Return plans of up to three passages that end the scene or go as far, cheapest first."""
        beam = self._start
        found: list[Plan] = []
        for depth in range(1, _DEPTH + 1):
            beam = self._extended(beam)
            stops_short = _STOPPING_SHORT * (beam.left > 0) * (_DEPTH - depth)
            costs = beam.costs + _still_to_pay(beam.left) + stops_short
            found += map(Plan, beam.steps[:, -depth:].tolist(), costs.tolist())
            beam = _Beam(*(values[beam.left > 0] for values in beam))
        return sorted(found, key=lambda plan: plan.cost)

    def _extended(self, beam: _Beam) -> _Beam:
        listed = self._listed
        left = beam.left[:, None] - listed.runs.sizes
        costs = beam.costs[:, None] + self.own + self._arrivals(beam)
        costs += np.where(left == 0, listed.as_close, listed.before_more)
        costs -= _RECALLED * np.sqrt(beam.recalled)
        costs += self._new_voices(beam)
        costs[beam.barred | (left < 0) | self._is_crowded(beam)] = np.inf
        paths, added = np.divmod(_least(costs + _still_to_pay(left)), max(len(self.own), 1))
        earlier = self._shared[beam.steps[paths, -1:]].sum(axis=1)
        return _Beam(
            steps=np.column_stack((beam.steps[paths], added)),
            costs=costs[paths, added],
            left=left[paths, added],
            barred=beam.barred[paths] | self._clash[added],
            recalled=beam.recalled[paths] + earlier,
            unheard=beam.unheard[paths] & (self._speaks[added] == 0),
        )

    def _arrivals(self, beam: _Beam) -> Array:
        """Return the cost of reaching each passage from the end of each path."""
        if not beam.steps.shape[1]:
            return self._listed.as_opening
        brings_someone_on = beam.unheard @ self._speaks_at_once.T > 0
        costs: Array = self._jumps[beam.steps[:, -1]] - self._entrances * brings_someone_on
        return costs + self._listed.as_opening if beam is self._start else costs

    def _new_voices(self, beam: _Beam) -> Array:
        """Price each passage's new speakers. The first two are free, and those asked for a gain."""
        heard = (~beam.unheard).sum(axis=1, keepdims=True)
        extra = (heard + beam.unheard @ self._speaks.T - heard.clip(2)).clip(0)
        awaited = (beam.unheard & self._is_owed) @ self._speaks.T
        costs: Array = _EACH_NEW_VOICE * extra - _UNHEARD * awaited
        return costs

    def _is_crowded(self, beam: _Beam) -> Array:
        seated = (~beam.unheard & self._is_newcomer).sum(axis=1, keepdims=True)
        crowded: Array = seated + (beam.unheard & self._is_newcomer) @ self._speaks.T > self._seats
        return crowded


def _jump_costs(runs: Runs, threads: Threads) -> Array:
    """Return the cost of going from each run to each other."""
    companies = runs.corpus.cast.companies[runs.speakers[0]]
    signs = dict(join_signs(runs, threads))
    runs_on = signs["same speaker"] & (not runs.corpus.is_directed)
    costs: Array = (
        _JUMP
        - _PER_MARK_OF_A_JOIN * scale("join").weigh(signs.items())
        + _UNBROKEN_TURN * runs_on
        + _OTHER_SCENE * signs["another scene"]
        + _OTHER_COMPANY * (companies[:, None] != companies)
    )
    return costs


def _remembered(stage: Stage, runs: Runs) -> Array:
    """Return the weight of the terms that each run shares with the scene so far."""
    terms, speeches, is_repeat = runs.uses
    weights = pool.term_weights(stage, terms) * stage.memory[terms] * ~is_repeat
    remembered: Array = runs.total(speeches, weights).sum(axis=0)
    return remembered


def _least(costs: Array) -> Array:
    """Return the flat places of the cheapest finite costs, in order of place."""
    flat = costs.ravel()
    worst = np.partition(flat, _WIDTH)[_WIDTH] if len(flat) > _WIDTH else np.inf
    return np.flatnonzero((flat <= worst) & np.isfinite(flat))


def _still_to_pay(left: Array) -> Array:
    costs: Array = _USUAL_PASSAGE * -(-left // LONGEST_PASSAGE)
    return costs
