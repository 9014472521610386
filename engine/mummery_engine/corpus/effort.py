"""Estimates what rewording each speech will cost, so that scenes can be planned around it."""

import numpy as np

from mummery_engine.corpus import english
from mummery_engine.corpus.arrays import Array, offsets, ranges
from mummery_engine.corpus.cast import Cast
from mummery_engine.corpus.originality import SENTENCE_WORDS, USUAL_WINDOW
from mummery_engine.corpus.phrases import Phrases
from mummery_engine.corpus.swaps import Swaps
from mummery_engine.corpus.turns import Turns
from mummery_engine.corpus.words import PAUSES

_NO_JOINT = 32.0
_AT_A_STOP = 1.2  # where an aside or the hearer's name can go
_IN_A_LAST_CLAUSE = 3.0
_AT_AN_AND = 0.5
_AT_AN_ADDRESS = 0.25


def estimate_effort(phrases: Phrases, turns: Turns, cast: Cast, swaps: Swaps) -> Array:
    """Return a cost by cut and turn, from the cheapest joint in each sentence and run of words."""
    is_word = phrases.is_word.take(phrases.stream)
    words_before = offsets(is_word)
    joints = _joints(phrases, cast, swaps, words_before)
    sentences = words_before[np.hstack((np.flatnonzero(phrases.stream == 0), len(is_word)))]
    by_sentence = np.zeros(len(joints))
    long = np.diff(sentences) >= SENTENCE_WORDS
    by_sentence[sentences[:-1][long]] = np.minimum.reduceat(joints, sentences[:-1])[long].clip(
        0, _AT_A_STOP
    )
    joints[sentences] = joints[sentences].clip(0, _AT_A_STOP)
    by_window = joints
    for step in (1, 2, USUAL_WINDOW - 5):
        by_window = np.minimum(by_window, np.roll(by_window, -step))
    by_window = np.roll(by_window, -1)  # a joint before a run's first word doesn't break it
    starts, stops = words_before[turns.starts], words_before[turns.stops]
    last = np.maximum(stops - USUAL_WINDOW + 1, starts)
    worst = np.maximum.reduceat(by_window, np.stack((starts, last), axis=-1).ravel())[::2]
    effort: Array = (
        0.8 * worst.reshape(starts.shape) * (last > starts)
        + 0.1 * _sums(by_window.clip(0, 2 * _IN_A_LAST_CLAUSE), starts, last)
        + 0.8 * _sums(by_sentence, starts, stops)
    ).astype(np.float32)
    return effort


def _joints(phrases: Phrases, cast: Cast, swaps: Swaps, words_before: Array) -> Array:
    """Return the least cost of an edit at each word, or just before it."""
    stream = phrases.stream
    joints = np.full(words_before[-1] + 1, _NO_JOINT, np.float32)
    pauses = np.flatnonzero(phrases.among(PAUSES).take(stream[:-2]))
    clauses = pauses[phrases.among(english.LOOSE_JOINS)[stream[pauses + 1]]]
    openings = np.hstack((np.flatnonzero(stream == 0), len(stream)))
    ends = words_before[openings[openings.searchsorted(clauses)]]
    joints[ranges(words_before[clauses], ends - words_before[clauses])] = _IN_A_LAST_CLAUSE
    splits = phrases.among(["and"])[stream[clauses + 1]]
    splits &= phrases.among(english.CLAUSE_OPENERS)[stream[clauses + 2]]
    joints[words_before[clauses[splits]]] = _AT_AN_AND
    joints[words_before[cast.address_starts]] = _AT_AN_ADDRESS
    np.minimum.at(joints, words_before[swaps.starts], swaps.costs + np.float32(0.1))
    return joints


def _sums(values: Array, starts: Array, stops: Array) -> Array:
    running = np.hstack((0, np.cumsum(values, dtype=np.float64)))
    sums: Array = running[stops] - running[starts]
    return sums
