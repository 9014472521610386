"""Foresees what a reader would make of each spoken sentence."""

import numpy as np

from mummery_engine.corpus.arrays import Array
from mummery_engine.corpus.needing import Needs, Setting
from mummery_engine.corpus.sentences import Sentences
from mummery_engine.corpus.signs import scale
from mummery_engine.corpus.standing import end_signs, slots, start_signs
from mummery_engine.corpus.terms import Terms

_FRESH_START = 3.2  # the mark of a speech that leans on nothing
_FINISHED = 3.0  # the mark of one that leaves nothing hanging


class Marks:
    """By sentence: how much it `leans` on what was said before it, `hangs` on what follows, and
    would be missed from its whole speech."""

    def __init__(self, spoken: Sentences, terms: Terms) -> None:
        known = spoken.phrases, terms
        starts = scale("start").mark(start_signs(spoken, terms), slots(spoken), *known)
        ends = scale("end").mark(end_signs(spoken, starts), slots(spoken), *known)
        self.spoken = spoken
        self.leans = ((_FRESH_START - starts) / 2).clip(-0.2, 1.5).astype(np.float32)
        self.hangs = ((_FINISHED - ends) / 2.5).clip(0, 1).astype(np.float32)
        self.reasons = Needs(spoken, terms, self.leans, self.hangs)
        self.needs = self.needs_within(spoken.bounds[:-1], spoken.bounds[1:] - 1, True, True)

    def needs_within(self, firsts: Array, lasts: Array, answers: bool, prompts: bool) -> Array:
        """Return how much each sentence would be missed, from 0 to 3, if each turn is cut so."""
        turns, need = self.spoken.turns, scale("need")
        every = np.arange(len(turns), dtype=np.int32)
        setting = Setting(every, firsts[turns], lasts[turns], answers, prompts)
        needs: Array = (need.usual + need.weigh(self.reasons.signs(setting))).astype(np.float32)
        return needs
