"""Orders passages into one conversation, by a beam search over the cost of the jumps between them."""

from typing import NamedTuple

import numpy as np

from mummery_engine.corpus.arrays import Array, ranges
from mummery_engine.lines import Speech
from mummery_engine.scenes import pool
from mummery_engine.scenes.passages import Passage, Shortlist
from mummery_engine.scenes.stage import LONGEST_PASSAGE, Stage

_DEPTH = 3
_WIDTH = 20
_MOST_SYMBOLS = 60
_JUMP = 4.0
_USUAL_PASSAGE = 22.0  # the cost to expect of each passage beyond the end of a plan
_UNHEARD = 12.0  # a character who was asked for
_NEWCOMER = 1.5
_BITS_SET = np.array([mask.bit_count() for mask in range(16)])


class Plan(NamedTuple):
    """Places in a shortlist, in the order of playing."""

    steps: list[int]
    cost: float


class _Beam(NamedTuple):
    steps: Array  # by path and step
    costs: Array
    left: Array  # speeches
    barred: Array  # by path and passage
    shared: (
        Array  # by path and passage: the weight of the terms that it has in common with the path
    )
    taken_up: Array  # the same for its first speech alone
    owed: Array  # a bit for each character who has yet to speak


class Planner:
    """Holds the cost of every jump in a shortlist. `own` may be corrected between searches."""

    def __init__(self, stage: Stage, listed: Shortlist, speeches: int) -> None:
        passages = listed.passages
        self.own = listed.own.copy()
        self._listed = listed
        firsts, lasts = (np.array([(p.first, p.last) for p in passages], np.int32).reshape(-1, 2)).T
        self._sizes = lasts - firsts + 1
        self._voices = np.array([_bits(stage, set(p.speakers)) for p in passages], int)
        self._clash = (firsts <= lasts[:, None] + stage.gap) & (
            lasts >= firsts[:, None] - stage.gap
        )
        terms, weights, held, leading = _term_table(stage, passages)
        self._shared, self._taken_up = (held * weights) @ held.T, (held * weights) @ leading.T
        opens, closes = (
            np.array([(p.speakers[0], p.speakers[-1]) for p in passages]).reshape(-1, 2).T
        )
        self._jumps = pool.distance(stage, lasts[:, None], firsts) + listed.as_sequel
        self._jumps += 3.0 * (closes[:, None] == opens)
        self._jumps += _NEWCOMER * _BITS_SET[self._voices & ~self._voices[:, None]]
        self._entries = listed.as_opening.copy()
        if stage.last:
            self._entries += pool.distance(stage, stage.near, firsts) + listed.as_sequel
            heard = {line.speaker for line in stage.shown if isinstance(line, Speech)}
            unheard = _bits(stage, {who for who in stage.cast if stage.name(who) not in heard})
            self._entries += _NEWCOMER * _BITS_SET[self._voices & unheard]
            self._entries += 3.0 * (opens == stage.last_speaker)
        known = (stage.memory[terms] * weights)[None]
        self._start = _Beam(
            steps=np.zeros((1, 0), int),
            costs=np.zeros(1),
            left=np.array([speeches]),
            barred=np.zeros((1, len(passages)), bool),
            shared=known @ held.T,
            taken_up=known @ leading.T,
            owed=np.array([_bits(stage, stage.owes_speech)]),
        )

    def plans(self) -> list[Plan]:
        """Return plans of up to three passages, the cheapest first."""
        beam, found = self._start, []
        for depth in range(1, _DEPTH + 1):
            beam = self._extended(beam)
            ahead = _still_to_pay(beam.left) + 20 * (beam.left > 0) * (_DEPTH - depth)
            found += map(Plan, beam.steps.tolist(), (beam.costs + ahead).tolist())
            beam = _Beam(*(values[beam.left > 0] for values in beam))
        return sorted(found, key=lambda plan: plan.cost)

    def _extended(self, beam: _Beam) -> _Beam:
        listed = self._listed
        left = beam.left[:, None] - self._sizes
        jumps = self._jumps[beam.steps[:, -1]] if beam.steps.shape[1] else self._entries
        thread = 4 * np.exp(-beam.shared / 0.8) + 3 * np.exp(-beam.taken_up / 0.35)
        costs = beam.costs[:, None] + self.own + _JUMP + jumps + thread
        costs += np.where(left == 0, listed.as_close, listed.before_more)
        costs -= _UNHEARD * _BITS_SET[beam.owed[:, None] & self._voices]
        costs[beam.barred | (left < 0)] = np.inf
        outlook = (costs + _still_to_pay(left)).ravel()
        best = (
            np.argpartition(outlook, _WIDTH)[:_WIDTH]
            if len(outlook) > _WIDTH
            else np.arange(len(outlook))
        )
        paths, added = np.divmod(np.sort(best[np.isfinite(outlook[best])]), max(len(self.own), 1))
        return _Beam(
            steps=np.column_stack((beam.steps[paths], added)),
            costs=costs[paths, added],
            left=left[paths, added],
            barred=beam.barred[paths] | self._clash[added],
            shared=0.6 * beam.shared[paths] + self._shared[added],
            taken_up=0.5 * beam.taken_up[paths] + self._taken_up[added],
            owed=beam.owed[paths] & ~self._voices[added],
        )


def _still_to_pay(left: Array) -> Array:
    costs: Array = _USUAL_PASSAGE * -(-left // LONGEST_PASSAGE)
    return costs


def _bits(stage: Stage, speakers: set[int]) -> int:
    return sum(1 << place for place, who in enumerate(stage.cast[:4]) if who in speakers)


def _term_table(stage: Stage, passages: list[Passage]) -> tuple[Array, Array, Array, Array]:
    """Return the passages' terms, their weights, and which of them each passage and its start hold."""
    turns, known = stage.corpus.turns, stage.corpus.terms
    listed = [(row, *step, p.first) for row, p in enumerate(passages) for step in enumerate(p.cuts)]
    rows, steps, cuts, firsts = np.array(listed, int).reshape(-1, 4).T
    starts = turns.starts[cuts, firsts + steps]
    sizes = (turns.stops[cuts, firsts + steps] - starts).clip(0, _MOST_SYMBOLS)
    symbols = stage.corpus.phrases.stream.take(ranges(starts, sizes))
    telling = known.is_telling.take(symbols)
    rows, early = np.repeat(rows, sizes)[telling], np.repeat(steps == 0, sizes)[telling]
    terms, columns = np.unique(known.of_symbol.take(symbols[telling]), return_inverse=True)
    held, leading = np.zeros((2, len(passages), len(terms)), np.float32)
    held[rows, columns] = 1
    leading[rows[early], columns[early]] = 1
    return terms, pool.term_weights(stage, terms).astype(np.float32), held, leading
