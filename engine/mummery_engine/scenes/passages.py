"""Shortlists the runs of speeches that could come next in a scene."""

from functools import cache, partial
from typing import NamedTuple

import numpy as np

from mummery_engine.corpus.arrays import Array, changes
from mummery_engine.corpus.turns import HEAD, TAIL, WHOLE
from mummery_engine.scenes import pool
from mummery_engine.scenes.recasting import recast_lines
from mummery_engine.scenes.stage import LONGEST_PASSAGE, Stage

_OPENERS = 16
_FOLLOWERS = 130
_EACH_VOICE = 10
_OPENING_REACH = 14  # turns from the anchor
_SPEECH_WORTH = 6.0  # what one more speech saves, as a share of a jump
_GOOD_ENOUGH = 3.5  # below this, chance should choose, or every scene would use the same few
_CHANCE = 0.6
_STRETCH = 12  # turns
_LOCAL = 56
_DISTANT_SHARE = 0.25
_SHUNNED = 18.0
_LEANS = 0.5  # beyond which a first speech is likely to answer something unseen
_ANSWERS_NOTHING = 9.0
_CROWD = 2.5
_OFF_SUBJECT = 2000
_STEPS = np.arange(LONGEST_PASSAGE)[:, None]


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
    """Passages, and arrays of their costs."""

    passages: list[Passage]
    own: Array  # wherever it stands
    as_opening: Array
    as_sequel: Array
    as_close: Array
    before_more: Array


CUTS = {1: (TAIL,), 2: (TAIL, HEAD), 3: (TAIL, WHOLE, HEAD), 4: (TAIL, WHOLE, WHOLE, HEAD)}
"""A passage is entered and left where its first and last speeches best stand alone."""


def shortlist(stage: Stage, speeches: int, reach: int) -> Shortlist:
    """Return the most promising passages when `speeches` are still to be written."""
    turns = stage.corpus.turns
    starts = pool.gather(stage, stage.cast, reach)
    runs = (starts + _STEPS).clip(0, len(turns.lines) - 1)
    shared, topical, given = pool.aboutness(stage, _likely_memory(stage), starts)
    places = starts.searchsorted(runs).clip(0, max(len(starts) - 1, 0))
    pooled = starts[places] == runs
    own = _own_costs(stage, starts, runs) + given.clip(0, 1)
    own -= 3 * np.cumsum(topical[places] * pooled, axis=0) / LONGEST_PASSAGE
    own = np.maximum(own, _GOOD_ENOUGH + 0.3 * (own - _GOOD_ENOUGH))
    own += _whims(stage, starts) + _ANSWERS_NOTHING * (
        turns.leans[TAIL].take(starts) - _LEANS
    ).clip(0)
    own[speeches:] = np.inf
    mentioned = _mentioned(stage, runs)
    own -= 2 * mentioned
    promise = own - _SPEECH_WORTH * _STEPS
    openings = _as_opening(stage, starts) + _OFF_SUBJECT * (stage.owes_subject & ~mentioned)
    relevance = 10 * (1 - np.exp(-np.cumsum(shared[places] * pooled, axis=0)))
    sequels = promise - relevance + pool.distance(stage, stage.near, starts)
    if stage.last is None:
        sequels += 3 * (np.abs(starts - stage.near) < stage.gap // 2)
    chosen = [_best(promise + openings, _OPENERS), _best(sequels, _FOLLOWERS)]
    for who in sorted(stage.owes_speech):
        speaks = np.logical_or.accumulate(stage.corpus.cast.of_turn.take(runs) == who)
        chosen.append(_best(np.where(speaks, sequels, np.inf), _EACH_VOICE))
    if speeches % LONGEST_PASSAGE:
        chosen.append(
            _best(np.where(speeches % LONGEST_PASSAGE == _STEPS + 1, sequels, np.inf), _OPENERS)
        )
    steps, columns = np.divmod(np.unique(np.concatenate(chosen)), max(len(starts), 1))
    return _listed(stage, starts[columns], steps + 1, own[steps, columns], openings[steps, columns])


def _whims(stage: Stage, starts: Array) -> Array:
    """Return chance costs. Most distant stretches are put out of reach of any one scene, or the few
    best passages of a work would end up in all of its scenes."""
    stretches = np.cumsum(changes(starts // _STRETCH))
    is_shunned = stage.rng.random(len(starts) + 1)[stretches] > _DISTANT_SHARE
    is_distant = np.abs(starts - stage.near - _STRETCH) > _LOCAL
    costs: Array = _SHUNNED * (is_shunned & is_distant) - _CHANCE * stage.rng.gumbel(
        size=len(starts)
    )
    return costs


def _likely_memory(stage: Stage) -> Array:
    """Before the first speech, guess the scene's matter from the turns around its anchor."""
    if stage.last:
        return stage.memory
    terms, lines = stage.corpus.terms, stage.corpus.turns.lines
    uses, _ = terms.of_lines(lines[max(stage.near - 12, 0) : stage.near + 12])
    guess = stage.memory.copy()
    guess[terms.uses[uses]] += 0.5
    return guess


def _own_costs(stage: Stage, starts: Array, runs: Array) -> Array:
    """Return the cost of a passage of each length from each start, whatever comes around it."""
    turns, of_turn = stage.corpus.turns, stage.corpus.cast.of_turn
    speakers = of_turn.take(runs)
    unbroken = (turns.scenes.take(runs) == turns.scenes[starts]) & (runs == starts + _STEPS)
    each = pool.borrowing(stage, stage.cast, runs) + np.where(
        unbroken & stage.is_free(runs), 0, np.inf
    )
    each[1:] += 1.2 * turns.after_move.take(runs[1:]) + 0.8 * (speakers[1:] == speakers[:-1])
    each[0] += pool.strain(stage, TAIL, starts) + 2.5 * turns.strangers[TAIL].take(starts)
    each[0] += 0.3 * pool.borrowing(stage, stage.cast, (starts - 1).clip(0)).clip(0, 1)
    named = turns.introduces[WHOLE].take(runs) | turns.strangers[WHOLE].take(runs)
    named[0] = turns.introduces[TAIL].take(starts) | turns.strangers[TAIL].take(starts)
    unnamed = ~np.logical_or.accumulate(named)[:-1]

    def later(cut: int) -> Array:
        strangers = turns.strangers[cut].take(runs[1:]) & unnamed
        costs: Array = pool.strain(stage, cut, runs[1:]) + 1.5 * strangers
        return costs

    costs: Array = np.cumsum(each, axis=0)
    costs[1:] += later(HEAD) + 3 * turns.hangs[HEAD].take(runs[1:])
    costs[2:] += np.cumsum(later(WHOLE), axis=0)[:-1]
    costs[0] += 3 * turns.hangs[TAIL].take(starts)
    costs += 4 * turns.leans[TAIL].take(starts) - 0.8 * (turns.acts.take(starts) > 0)
    return costs


def _mentioned(stage: Stage, runs: Array) -> Array:
    turns = stage.corpus.turns
    starts, stops = turns.starts[WHOLE].take(runs[0]), turns.stops[WHOLE].take(runs)
    mentioned: Array = stage.mentions_between(starts, stops) > 0
    return mentioned


def _as_opening(stage: Stage, starts: Array) -> Array:
    """Return the cost of coming first in a plan. For variety, a scene opens near its anchor."""
    turns = stage.corpus.turns
    if stage.last:
        return np.zeros(len(starts))
    far = np.abs(starts - stage.near) > _OPENING_REACH
    begins = turns.opens_scene[starts] | turns.after_move[starts]
    costs: Array = (
        25.0 * far - 3.5 * begins + turns.leans[TAIL, starts] + turns.strangers[TAIL, starts]
    )
    return costs


def _best(costs: Array, count: int) -> Array:
    """Return the flat places of the cheapest starts, each at its best length."""
    steps, least = costs.argmin(axis=0), costs.min(axis=0)
    columns = np.argsort(least, kind="stable")[:count]
    columns = columns[np.isfinite(least[columns])]
    places: Array = steps[columns] * costs.shape[1] + columns
    return places


def _listed(stage: Stage, firsts: Array, sizes: Array, own: Array, opening: Array) -> Shortlist:
    turns = stage.corpus.turns
    lasts = firsts + sizes - 1
    runs = np.minimum(firsts + _STEPS, lasts)
    casts = stage.corpus.cast.of_turn.take(runs).T.tolist()
    recast = cache(partial(recast_lines, stage))
    cast = [recast(tuple(own[:size])) for own, size in zip(casts, sizes.tolist(), strict=True)]
    passages = [
        Passage(first, CUTS[len(speakers)], speakers)
        for first, (speakers, _) in zip(firsts.tolist(), cast, strict=True)
    ]
    arrives = turns.opens_scene[firsts] | turns.after_move[firsts]
    leaves = turns.closes_scene[lasts] | turns.after_move.take(lasts + 1, mode="clip")
    return Shortlist(
        passages,
        own=own + [cost + _CROWD * (len(set(speakers)) - 2) ** 2 for speakers, cost in cast],
        as_opening=opening,
        as_sequel=1.0 * arrives + 4.0 * turns.greets.take(runs).any(axis=0),
        as_close=-2.0 * leaves,
        before_more=1.5 * leaves + 4.0 * turns.bids_farewell.take(runs).any(axis=0),
    )
