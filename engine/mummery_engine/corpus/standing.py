"""The signs that a sentence can start a talk by itself, or can end one."""

import numpy as np

from mummery_engine.corpus import english
from mummery_engine.corpus.arrays import Array, changes, totals
from mummery_engine.corpus.sentences import Sentences
from mummery_engine.corpus.signs import Signs, Slots, Stretches
from mummery_engine.corpus.terms import Terms

_ECHOING_RARITY = 0.45
_LONG_SILENCE = 12  # turns


def slots(spoken: Sentences) -> Slots:
    """Yield the places in a sentence where it matters which word stands."""
    starts, stops = spoken.starts, spoken.stops
    yield "first", Stretches(starts + 1, starts + 2)
    yield "early", Stretches(starts + 1, np.minimum(starts + 5, stops))
    yield "anywhere", Stretches(starts + 1, stops)
    yield "last", Stretches(stops - 1, stops)


def start_signs(spoken: Sentences, terms: Terms) -> Signs:
    """Yield what tells whether a speech that begins at each sentence needs anything before it."""
    words = spoken.words
    yield "words", np.log1p(words, dtype=np.float32)
    yield "words onwards", np.log1p(spoken.onwards(words), dtype=np.float32)
    yield "sentences onwards", spoken.onwards(np.ones_like(words)).clip(0, 5)
    yield "asks onwards", spoken.onwards(spoken.asks) > 0
    yield "pointers onwards", spoken.onwards(spoken.count(english.POINTERS)).clip(0, 3)
    yield "he or she onwards", spoken.onwards(spoken.count(english.THIRD_PERSONS)) > 0
    yield "resumes", spoken.resumes
    yield (
        "ends short",
        spoken.phrases.among(english.ELLIPTICAL_ENDS)[spoken.symbol(spoken.stops - 2)],
    )
    is_first = changes(spoken.turns)
    for name, by_turn in _beginnings(spoken, terms):
        yield name, is_first & by_turn[spoken.turns]


def _beginnings(spoken: Sentences, terms: Terms) -> Signs:
    """Yield what stands before each turn in the source."""
    lines, speakers = spoken.lines, spoken.speakers
    echoes = terms.repeats & (terms.rarity > _ECHOING_RARITY)[terms.uses]
    yield "begins a speech", np.ones(len(lines), bool)
    yield "opens a scene", spoken.opens_scene
    yield "follows a direction", np.diff(lines, prepend=0) > 1
    yield "follows a move", spoken.after_move
    yield "follows a question", np.roll(spoken.asks[spoken.bounds[1:] - 1], 1)
    yield "follows oneself", speakers == np.roll(speakers, 1)
    yield "takes turns", speakers == np.roll(speakers, 2)
    yield "breaks a silence", spoken.silences > _LONG_SILENCE
    yield "echoes", totals(echoes, terms.line_starts[lines], terms.line_starts[lines + 1]) > 0


def end_signs(spoken: Sentences, starts: Array) -> Signs:
    """Yield what tells whether the talk can stop after each sentence, given its `starts` marks."""
    yield "words", np.log1p(spoken.words, dtype=np.float32)
    yield "words so far", np.log1p(spoken.so_far(spoken.words), dtype=np.float32)
    yield "has asked", spoken.so_far(spoken.asks) > 0
    is_last = np.roll(changes(spoken.turns), -1)
    yield "ends a speech", is_last
    yield "closes a scene", is_last & np.roll(spoken.opens_scene, -1)[spoken.turns]
    yield "precedes a move", is_last & np.roll(spoken.after_move, -1)[spoken.turns]
    yield "start of the next sentence", np.roll(starts, -1) * ~is_last
    yield "start of the next speech", np.roll(starts, -1) * is_last
