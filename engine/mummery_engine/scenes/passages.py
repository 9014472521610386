"""Shortlists the runs of speeches that could come next in a scene."""

from functools import cache, partial
from typing import NamedTuple

import numpy as np

from mummery_engine.corpus.arrays import Array, changes, distinct
from mummery_engine.corpus.signs import scale
from mummery_engine.corpus.turns import HEAD, TAIL, WHOLE
from mummery_engine.scenes import pool
from mummery_engine.scenes.clarity import clarity_signs
from mummery_engine.scenes.recasting import recast_lines
from mummery_engine.scenes.runs import LONGEST_PASSAGE, STEPS, Runs
from mummery_engine.scenes.stage import Stage

_OPENERS = 24
_FOLLOWERS = 90
_EACH_VOICE = 10

_PER_MARK_OF_CLARITY = 9.0
_TAKING_UP = 2.5
_MOST_TAKEN_UP = 14.0  # nats: three uncommon words; with more, scenes would drift to echoes
_SPEECH_WORTH = 6.0  # what one more speech saves, as a share of a jump
_LEANING = 8.0  # as the first speech of a scene; a join has its own weight for this
_A_GREETING = 14.0  # as the first speech of a scene
_HANGING = 1.0
_RUNNING_ON = 25.0  # a speech that follows its own speaker's
_EARLY_FAREWELL = 4.0
_WITH_AN_EXIT = 2.0
_ON_SUBJECT = 24.0
_WITHOUT_THE_LEAD = 15.0
_OFF_SUBJECT = 5000.0
_FAR_FROM_THE_ANCHOR = 15.0

_CHANCE = 0.6
_STRETCH = 12  # turns
_DISTANT_SHARE = 0.25
_SHUNNED = 18.0


class Passage(NamedTuple):
    """Consecutive turns, the cut of each that is used, and who says it."""

    first: int
    cuts: tuple[int, ...]
    speakers: tuple[int, ...]

    @property
    def last(self) -> int:
        """Its last turn."""
        return self.first + len(self.cuts) - 1


class Shortlist(NamedTuple):
    """Passages, and arrays of their costs. If the scene has just played one, that comes last."""

    passages: list[Passage]
    runs: Runs
    own: Array  # wherever it stands
    as_opening: Array
    as_close: Array
    before_more: Array


def shortlist(stage: Stage, speeches: int, reach: int) -> Shortlist:
    """Return the most promising passages when `speeches` are still to be written."""
    starts = pool.gather(stage, stage.cast, reach)
    turns = (starts + STEPS).clip(0, len(stage.corpus.turns.lines) - 1)
    mentioned = _mentioned(stage, turns)
    own = _usability(stage, starts, turns) + _whims(stage, starts) - _ON_SUBJECT * mentioned
    if stage.lead is not None:
        own += _WITHOUT_THE_LEAD * ~_has_spoken(stage, stage.lead, turns)
    own[speeches:] = np.inf
    opening = _as_opening(stage, starts) + _OFF_SUBJECT * (stage.owes_subject & ~mentioned)
    rough = own + _borrowing(stage, turns) - _SPEECH_WORTH * STEPS
    steps, columns = _chosen(stage, speeches, turns, rough, opening)
    return _listed(stage, starts[columns], steps + 1, own[steps, columns], opening[steps, columns])


def _usability(stage: Stage, starts: Array, turns: Array) -> Array:
    """Return what it costs to reword and to leave a passage of each length from each start."""
    known = stage.corpus.turns
    unbroken = (known.scenes.take(turns) == known.scenes[starts]) & (turns == starts + STEPS)
    each = np.where(unbroken & stage.is_free(turns), 0, np.inf)
    each[0] += pool.strain(stage, TAIL, starts)
    costs: Array = np.cumsum(each, axis=0)
    costs[0] += _HANGING * known.hangs[TAIL].take(starts)
    costs[1:] += pool.strain(stage, HEAD, turns[1:]) + _HANGING * known.hangs[HEAD].take(turns[1:])
    costs[2:] += np.cumsum(pool.strain(stage, WHOLE, turns[1:-1]), axis=0)
    return costs


def _borrowing(stage: Stage, turns: Array) -> Array:
    """Guess what it costs that absent characters' lines must go to the cast."""
    if stage.seats:
        return np.zeros(turns.shape)
    return np.cumsum(pool.borrowing(stage, stage.cast, turns), axis=0)


def _whims(stage: Stage, starts: Array) -> Array:
    """Return chance costs. Most distant stretches are put out of reach of any one scene, or the few
    best passages of a work would end up in all of its scenes."""
    stretches = np.cumsum(changes(starts // _STRETCH))
    is_shunned = stage.rng.random(len(starts) + 1)[stretches] > _DISTANT_SHARE
    around = pool.neighbourhood(stage)
    is_distant = (starts < around.start) | (starts >= around.stop)
    chance = _CHANCE * stage.rng.gumbel(size=len(starts))
    costs: Array = _SHUNNED * (is_shunned & is_distant) - chance
    return costs


def _has_spoken(stage: Stage, who: int, turns: Array) -> Array:
    speaks: Array = np.logical_or.accumulate(stage.corpus.cast.of_turn.take(turns) == who)
    return speaks


def _mentioned(stage: Stage, turns: Array) -> Array:
    known = stage.corpus.turns
    starts, stops = known.starts[WHOLE].take(turns[0]), known.stops[WHOLE].take(turns)
    mentioned: Array = stage.mentions_between(starts, stops) > 0
    return mentioned


def _as_opening(stage: Stage, starts: Array) -> Array:
    """Return the cost of coming first in a plan. For variety, a scene opens near its anchor."""
    if stage.just_played:
        return np.zeros(len(starts))
    is_far = np.abs(starts - stage.near) > stage.leeway
    leans, greets = stage.corpus.turns.leans[TAIL].take(starts), stage.corpus.turns.greets[starts]
    costs: Array = _FAR_FROM_THE_ANCHOR * is_far + _LEANING * leans - _A_GREETING * greets
    return costs


def _chosen(
    stage: Stage, speeches: int, turns: Array, rough: Array, opening: Array
) -> tuple[Array, Array]:
    """Return the last step and the start of the best openers, followers and fillers of gaps."""
    rough = rough + 2 * _LEANING * stage.corpus.turns.leans[TAIL].take(turns[0])
    sequels = rough + pool.distance(stage, turns[0])
    chosen = [_best(sequels + opening, _OPENERS), _best(sequels, _FOLLOWERS)]
    for who in sorted(stage.owes_speech):
        chosen.append(_best(np.where(_has_spoken(stage, who, turns), sequels, np.inf), _EACH_VOICE))
    if left_over := speeches % LONGEST_PASSAGE:
        chosen.append(_best(np.where(left_over == STEPS + 1, sequels, np.inf), _OPENERS))
    return np.divmod(distinct(np.concatenate(chosen)), max(turns.shape[1], 1))


def _best(costs: Array, count: int) -> Array:
    """Return the flat places of the cheapest starts, each at its best length."""
    steps, least = costs.argmin(axis=0), costs.min(axis=0)
    columns = np.argsort(least, kind="stable")[:count]
    columns = columns[np.isfinite(least[columns])]
    places: Array = steps[columns] * costs.shape[1] + columns
    return places


def _listed(stage: Stage, firsts: Array, sizes: Array, own: Array, opening: Array) -> Shortlist:
    known = stage.corpus.turns
    if played := stage.just_played:
        firsts, sizes = np.hstack((firsts, played.start)), np.hstack((sizes, len(played)))
        own, opening = np.hstack((own, np.inf)), np.hstack((opening, 0))
    runs = Runs(stage.corpus, firsts, sizes)
    clarity = (scale("whole").weigh(clarity_signs(runs)) * (sizes > STEPS)).sum(axis=0)
    passages, recasting = _cast(stage, runs)
    own = own - stage.flow * _TAKING_UP * _taken_up(runs)
    run_ons = ((runs.speakers[1:] == runs.speakers[:-1]) & (sizes > STEPS[1:])).sum(axis=0)
    leaves = known.closes_scene[runs.lasts] | known.after_move.take(runs.lasts + 1, mode="clip")
    return Shortlist(
        passages,
        runs,
        own=own + recasting + _RUNNING_ON * run_ons - _PER_MARK_OF_CLARITY * clarity,
        as_opening=opening,
        as_close=-_WITH_AN_EXIT * leaves,
        before_more=_WITH_AN_EXIT * leaves
        + _EARLY_FAREWELL * known.bids_farewell[runs.turns].any(axis=0),
    )


def _taken_up(runs: Runs) -> Array:
    """Return how much each run's speeches answer the one before in its own words, in nats."""
    keys, speeches = runs.echoes
    by_speech = runs.total(speeches, runs.corpus.echoes.nats.take(keys))
    taken_up: Array = by_speech.clip(0, _MOST_TAKEN_UP).sum(axis=0)
    return taken_up


def _cast(stage: Stage, runs: Runs) -> tuple[list[Passage], list[float]]:
    """Give the speeches of some runs to those who can be on stage, and return what that costs."""
    recast = cache(partial(recast_lines, stage))
    rows = zip(runs.firsts.tolist(), runs.sizes.tolist(), runs.cuts.T.tolist(), strict=True)
    passages, costs, everyone = [], [], []
    for (first, size, cuts), own in zip(rows, runs.speakers.T.tolist(), strict=True):
        speakers, cost = recast(tuple(own[:size]))
        passages.append(Passage(first, tuple(cuts[:size]), speakers))
        costs.append(cost)
        everyone.append(speakers + speakers[-1:] * (LONGEST_PASSAGE - size))
    runs.speakers = np.array(everyone, int).reshape(-1, LONGEST_PASSAGE).T
    return passages, costs
