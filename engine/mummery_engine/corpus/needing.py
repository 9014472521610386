"""The signs that a speech, or its neighbours, would miss one of its sentences."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from mummery_engine.corpus import english
from mummery_engine.corpus.arrays import Array, changes, distinct_pairs, ranges, totals
from mummery_engine.corpus.sentences import Sentences
from mummery_engine.corpus.signs import Signs
from mummery_engine.corpus.terms import Terms

_EARLY = 8  # symbols of a sentence


class Setting(NamedTuple):
    """Some sentences, and what is shown around each."""

    sentences: Array
    firsts: Array  # the first and last sentences that are shown of its speech
    lasts: Array
    answers: Array | bool  # whether the speech before is shown
    prompts: Array | bool  # and the speech after


class Needs:
    """Takes how much each sentence `leans` on what precedes it, and `hangs` on what follows."""

    def __init__(self, spoken: Sentences, terms: Terms, leans: Array, hangs: Array) -> None:
        self._spoken, self._terms, self._leans, self._hangs = spoken, terms, leans, hangs

    def signs(self, setting: Setting) -> Signs:
        """Yield arrays by the sentences of a setting."""
        spoken, at = self._spoken, setting.sentences
        is_first, is_last = at == setting.firsts, at == setting.lasts
        next_leans = self._leans.take(at + 1, mode="clip")
        shown = totals(spoken.words, setting.firsts, setting.lasts + 1)
        yield "words", np.log1p(spoken.words[at], dtype=np.float32)
        yield "words left", np.log1p((shown - spoken.words[at]).clip(0), dtype=np.float32)
        yield "names someone", self._names[at]
        yield "first", is_first
        yield "first, and the next leans", is_first * next_leans
        yield "the next leans", ~is_last * next_leans
        yield "the next points back", ~is_last & self._points_back.take(at + 1, mode="clip")
        yield "the one before hangs", ~is_first * self._hangs[at - 1]
        yield "answers", (is_first & setting.answers) * self._leans[at]
        yield "answers a question", is_first & setting.answers & spoken.asks[at - 1]
        yield "is taken up", self._taken_up[at] * setting.prompts
        cues = is_last & setting.prompts
        reply = spoken.onwards(spoken.words).take(at + 1, mode="clip")
        yield "prompts", cues
        yield "prompts with a question", cues & spoken.asks[at]
        yield "prompts what leans", cues * next_leans
        yield "prompts so many words", cues * np.log1p(reply, dtype=np.float32)

    @cached_property
    def _names(self) -> Array:
        return self._spoken.total(self._spoken.phrases.is_name) > 0

    @cached_property
    def _points_back(self) -> Array:
        spoken = self._spoken
        marks = spoken.phrases.among(english.POINTERS | english.THIRD_PERSONS)
        early = np.minimum(spoken.starts + _EARLY, spoken.stops)
        return totals(spoken.phrases.along(marks), spoken.starts, early) > 0

    @cached_property
    def _taken_up(self) -> Array:
        """Weigh the terms of each sentence that the next speech has, and no other of its own."""
        spoken, known = self._spoken, self._terms
        positions = np.flatnonzero(spoken.phrases.along(known.is_telling)).astype(np.int32)
        low, high = positions.searchsorted(spoken.starts), positions.searchsorted(spoken.stops)
        terms = known.of_symbol[spoken.symbol(positions[ranges(low, high - low)])]
        owners = np.repeat(np.arange(len(low)), high - low)
        terms, sentences = distinct_pairs(terms, owners)
        later = np.where(changes(terms)[1:], -1, np.diff(spoken.turns[sentences]))
        alone = np.flatnonzero((later == 1) & (np.roll(later, 1) != 0))
        weights = np.bincount(sentences[alone], known.rarity[terms[alone]] ** 2, len(low))
        return np.sqrt(weights, dtype=np.float32)
