"""Estimates what rewording each speech will cost, so that scenes can be planned around it."""

import numpy as np

from mummery_engine.corpus import english
from mummery_engine.corpus.arrays import Array, offsets, ranges, totals
from mummery_engine.corpus.cast import Cast
from mummery_engine.corpus.originality import SENTENCE_WORDS, USUAL_WINDOW
from mummery_engine.corpus.phrases import Phrases
from mummery_engine.corpus.swaps import Swaps
from mummery_engine.corpus.turns import Turns
from mummery_engine.corpus.words import PAUSES

_NO_JOINT = 70.0  # less than a plain jump: a sentence may turn out to be dispensable
_AT_A_STOP = 1.6  # where an aside or the hearer's name can go
_IN_A_LAST_CLAUSE = 5.0
_AT_AN_AND = 0.5
_AT_AN_ADDRESS = 0.25
_AT_A_SWAP = 0.1  # on top of its own cost


def estimate_effort(phrases: Phrases, turns: Turns, cast: Cast, swaps: Swaps) -> Array:
    """Return a cost by cut and turn, from the cheapest joint in each sentence and run of words."""
    words_before = offsets(phrases.along(phrases.is_word))
    joints = _joints(phrases, cast, swaps, words_before)
    sentences = words_before[phrases.sentence_starts]
    starts, stops = words_before[turns.starts], words_before[turns.stops]
    del words_before
    of_sentences = _sentence_costs(joints, sentences, starts, stops)
    joints[sentences] = joints[sentences].clip(0, _AT_A_STOP)
    _spread_over_windows(joints)
    last = np.maximum(stops - USUAL_WINDOW + 1, starts)
    worst = np.maximum.reduceat(joints, np.stack((starts, last), axis=-1).ravel())[::2]
    joints.clip(0, 2 * _IN_A_LAST_CLAUSE, out=joints)
    effort: Array = (
        0.8 * worst.reshape(starts.shape) * (last > starts)
        + 0.1 * totals(joints, starts, last, np.float64)
        + 0.8 * of_sentences
    ).astype(np.float32)
    return effort


def _sentence_costs(joints: Array, sentences: Array, starts: Array, stops: Array) -> Array:
    """Add up the cheapest joint of each long sentence that starts between a start and its stop."""
    firsts = sentences[:-1]
    cheapest = np.minimum.reduceat(joints, firsts).clip(0, _AT_A_STOP)
    cheapest[np.diff(sentences) < SENTENCE_WORDS] = 0
    return totals(cheapest, firsts.searchsorted(starts), firsts.searchsorted(stops), np.float64)


def _spread_over_windows(joints: Array) -> None:
    """Give each word the cheapest joint in the window that it opens."""
    joints[:] = np.roll(joints, -1)  # a joint before a window's first word doesn't break it
    reach, inner_joints = 1, USUAL_WINDOW - 1
    while step := min(reach, inner_joints - reach):
        np.minimum(joints, np.roll(joints, -step), out=joints)
        reach += step


def _joints(phrases: Phrases, cast: Cast, swaps: Swaps, words_before: Array) -> Array:
    """Return the least cost of an edit at each word, or just before it."""
    stream = phrases.stream
    joints = np.full(words_before[-1] + 1, _NO_JOINT, np.float32)
    pauses = np.flatnonzero(phrases.along(phrases.among(PAUSES))[:-2])
    clauses = pauses[phrases.among(english.LOOSE_JOINS)[stream[pauses + 1]]]
    openings = phrases.sentence_starts
    ends = words_before[openings[openings.searchsorted(clauses)]]
    joints[ranges(words_before[clauses], ends - words_before[clauses])] = _IN_A_LAST_CLAUSE
    splits = phrases.among(["and"])[stream[clauses + 1]]
    splits &= phrases.among(english.CLAUSE_OPENERS)[stream[clauses + 2]]
    joints[words_before[clauses[splits]]] = _AT_AN_AND
    joints[words_before[cast.address_starts]] = _AT_AN_ADDRESS
    np.minimum.at(joints, words_before[swaps.starts], swaps.costs + np.float32(_AT_A_SWAP))
    return joints
