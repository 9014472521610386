"""The signs that a speech would answer a line which it never followed."""

from itertools import takewhile
from typing import NamedTuple

import numpy as np

from mummery_engine.corpus import english
from mummery_engine.corpus.arrays import Array, distinct_pairs, looked_up, ranges
from mummery_engine.corpus.compiled import Corpus
from mummery_engine.corpus.signs import Signs
from mummery_engine.corpus.turns import WHOLE
from mummery_engine.corpus.words import OPENING, with_openings
from mummery_engine.scenes.resemblance import resembling

_MOST_SYMBOLS = 40  # of one speech, which bounds the work


class Answers(NamedTuple):
    """Turns, and the cut of each."""

    turns: Array
    cuts: Array

    def at(self, places: Array) -> "Answers":
        """Return some of them."""
        return Answers(self.turns[places], self.cuts[places])


class Prompt:
    """A line that is to be answered."""

    def __init__(self, corpus: Corpus, text: str) -> None:
        self._corpus, self._asks = corpus, text.endswith("?")
        self.alike, self._likeness = resembling(corpus, text)
        symbols = with_openings(text)
        question = takewhile(OPENING.__ne__, reversed(symbols))
        self._is_open = self._asks and not english.QUESTION_WORDS.isdisjoint([*question][-3:])
        self._said = np.flatnonzero(corpus.phrases.among(symbols))

    def fit(self, answers: Answers) -> Array:
        """Return from 0 to 1 how like the line is the one that each really answered."""
        fit: Array = looked_up(self.alike + 1, self._likeness, answers.turns)
        return fit * self._replies(answers)

    def quick_signs(self, answers: Answers) -> Signs:
        """Yield what is known of each answer without reading it."""
        known, phrases, (turns, cuts) = self._corpus.turns, self._corpus.phrases, answers
        fit, leans, replies = self.fit(answers), known.leans[cuts, turns], self._replies(answers)
        was_asked = replies & known.asks[turns - 1]
        says_yes = phrases.among(("yes", "no"))[phrases.stream[known.starts[cuts, turns] + 1]]
        yield "fits", fit
        yield "leans", leans
        yield "fits and leans", fit * leans
        yield "is alike", looked_up(self.alike, self._likeness, turns)
        yield "was asked", was_asked
        yield "was awaited", replies * known.hangs[WHOLE, turns - 1]
        yield "is asked", np.full(len(turns), self._asks)
        yield "is asked, and fits", self._asks * fit
        yield "is asked, and leans", self._asks * leans
        yield "is and was asked", self._asks & was_asked
        yield "says yes or no to an open question", self._is_open & says_yes
        yield "says yes or no as asked", (self._asks and not self._is_open) & says_yes
        yield "asks", known.asks[turns]
        yield "words", np.log1p(known.words[cuts, turns], dtype=np.float32)
        yield "oddness", self._corpus.oddness[cuts, turns] / 10
        yield "strangers", known.strangers[cuts, turns]
        yield "introduces", known.introduces[cuts, turns]

    def slow_signs(self, answers: Answers) -> Signs:
        """Yield how each answer's words bear on the line's, and on those it really followed."""
        corpus, (turns, cuts) = self._corpus, answers
        known, echoes, count = corpus.turns, corpus.echoes, len(turns)
        starts = known.starts[cuts, turns]
        stops = np.minimum(known.stops[cuts, turns], starts + _MOST_SYMBOLS)
        earlier = np.maximum(known.starts[WHOLE, turns - 1], starts - _MOST_SYMBOLS)
        rows, keys = self._keys(starts, stops)
        rows_before, keys_before = self._keys(np.minimum(earlier, starts), starts)
        is_heard = np.isin(keys, echoes.keys[self._said])
        is_given = np.isin(
            keys * np.int64(count) + rows, keys_before * np.int64(count) + rows_before
        )

        def total(values: Array) -> Array:
            return np.sqrt(np.bincount(rows, values, count), dtype=np.float32)

        is_shared = np.isin(
            keys, corpus.terms.of_symbol[self._said[corpus.terms.is_telling[self._said]]]
        )
        yield "echoes", total(echoes.nats[keys] * is_heard)
        yield "shared terms", total(corpus.terms.weights(keys) * is_shared)
        yield "echoes what was never said", total(echoes.nats[keys] * (is_given & ~is_heard))
        for name, words in (
            ("a stranger", english.THIRD_PERSONS),
            ("they", english.PLURAL_PRONOUNS),
        ):
            is_one = np.isin(keys, echoes.keys[corpus.phrases.among(words)])
            yield f"speaks of {name}", total(is_one & ~is_heard)

    def _replies(self, answers: Answers) -> Array:
        """Mark the answers that start where their speech took up another."""
        known, (turns, cuts) = self._corpus.turns, answers
        replies: Array = known.starts[cuts, turns] == known.starts[WHOLE, turns]
        return replies & ~known.opens_scene[turns]

    def _keys(self, starts: Array, stops: Array) -> tuple[Array, Array]:
        """Return the place of each stretch with each distinct key of `Echoes` that it has."""
        symbols = self._corpus.phrases.stream.take(ranges(starts, stops - starts))
        rows = np.repeat(np.arange(len(starts)), stops - starts)
        return distinct_pairs(rows, self._corpus.echoes.keys.take(symbols))
