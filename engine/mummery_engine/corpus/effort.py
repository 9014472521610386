"""Estimates what rewording each speech will cost, so that scenes can be planned around it.

An edit's cost is about two thirds of the chance, in percent, that a reader stumbles at it.
"""

import numpy as np

from mummery_engine.corpus import english
from mummery_engine.corpus.arrays import Array, offsets, ranges, totals
from mummery_engine.corpus.originality import SENTENCE_WORDS, USUAL_WINDOW
from mummery_engine.corpus.phrases import Phrases
from mummery_engine.corpus.sentences import Sentences
from mummery_engine.corpus.swaps import Swaps
from mummery_engine.corpus.words import PAUSES

AT_AN_AND = 0.3
"""The cost of splitting a sentence where a clause starts with "and"."""

_PER_MARK_OF_NEED = 17.0
_LEAST_CUT = 3.0
_NO_JOINT = 150.0
_AT_A_STOP = 1.6  # where an aside or the hearer's name can go
_AT_A_REST = 4.0  # the same, between two clauses
_AT_AN_ADDRESS = 0.25
_AT_A_SWAP = 0.1  # on top of its own cost
_EACH_WORD = 0.1


def cutting_cost(needs: Array) -> Array:
    """Return what it costs to leave out sentences, given how much each would be missed."""
    costs: Array = (_PER_MARK_OF_NEED * needs).clip(_LEAST_CUT)
    return costs


def estimate_effort(
    spoken: Sentences, rewording: Array, needs: Array, firsts: Array, stops: Array
) -> Array:
    """Return a cost by cut and turn: that of rewording each sentence, or else of leaving it out."""
    effort = _EACH_WORD * totals(spoken.words, firsts, stops)
    for cut, bounds in enumerate(zip(firsts, stops, strict=True)):
        costs = np.minimum(rewording, cutting_cost(needs[cut]))
        # One sentence must stay, however hard it is.
        staying = _extremes(np.minimum, np.append(rewording - costs, 0), *bounds)
        effort[cut] += totals(costs, *bounds, np.float64) + staying
    return effort.astype(np.float32)


def rewording_costs(spoken: Sentences, addresses: Array, swaps: Swaps) -> Array:
    """Return for every sentence its cheapest joint, or that of its hardest run of words."""
    phrases = spoken.phrases
    words_before = offsets(phrases.along(phrases.is_word))
    joints = _joints(phrases, addresses, swaps, words_before)
    bounds = words_before[phrases.sentence_starts]
    del words_before
    firsts, sizes = bounds[:-1], np.diff(bounds)
    cheapest = np.minimum.reduceat(joints, firsts).clip(0, _AT_A_STOP) * (sizes >= SENTENCE_WORDS)
    _spread_over_windows(joints)
    lasts = np.maximum(bounds[1:] - USUAL_WINDOW + 1, firsts)
    hardest = _extremes(np.maximum, joints, firsts, lasts)
    costs: Array = np.where(lasts > firsts, hardest, cheapest)
    return costs.take(phrases.sentence_starts.searchsorted(spoken.starts))


def _extremes(which: np.ufunc, values: Array, starts: Array, stops: Array) -> Array:
    """Return the least or greatest of `values[start:stop]` for every pair."""
    return which.reduceat(values, np.stack((starts, stops), axis=-1).ravel())[::2]


def _spread_over_windows(joints: Array) -> None:
    """Give each word the cheapest joint in the window that it opens."""
    joints[:] = np.roll(joints, -1)  # a joint before a window's first word doesn't break it
    reach, inner_joints = 1, USUAL_WINDOW - 1
    while step := min(reach, inner_joints - reach):
        np.minimum(joints, np.roll(joints, -step), out=joints)
        reach += step


def _joints(phrases: Phrases, addresses: Array, swaps: Swaps, words_before: Array) -> Array:
    """Return the least cost of an edit at each word, or just before it."""
    stream = phrases.stream
    joints = np.full(words_before[-1] + 1, _NO_JOINT, np.float32)
    pauses = np.flatnonzero(phrases.along(phrases.among(PAUSES))[:-2])
    splits = pauses[phrases.among(["and"])[stream[pauses + 1]]]
    splits = splits[phrases.among(english.CLAUSE_OPENERS)[stream[splits + 2]]]
    rests = pauses[phrases.among(english.AFTER_A_REST)[stream[pauses + 1]]]
    joints[words_before[rests]] = _AT_A_REST
    joints[words_before[splits]] = AT_AN_AND
    joints[words_before[addresses]] = _AT_AN_ADDRESS
    firsts = words_before[swaps.starts]
    sizes = (words_before[swaps.starts + swaps.sizes] - firsts).clip(1)
    costs = np.repeat(swaps.costs + np.float32(_AT_A_SWAP), sizes)
    np.minimum.at(joints, ranges(firsts, sizes), costs)
    return joints
