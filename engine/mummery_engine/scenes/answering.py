"""The signs that a speech would answer a line which it never followed."""

from itertools import takewhile
from typing import NamedTuple

import numpy as np

from mummery_engine.corpus import english
from mummery_engine.corpus.arrays import Array, are_in, distinct, looked_up, packed, ranges
from mummery_engine.corpus.compiled import Corpus
from mummery_engine.corpus.signs import Signs
from mummery_engine.corpus.turns import WHOLE
from mummery_engine.corpus.words import OPENING, with_openings
from mummery_engine.scenes.resemblance import resembling

_MOST_SYMBOLS = 40  # of one speech, which bounds the work
_UNKNOWN_PEOPLE = {
    "speaks of a stranger": english.THIRD_PERSONS,
    "speaks of they": english.PLURAL_PRONOUNS,
}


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
        said = corpus.phrases.among(symbols)
        self._heard, self._terms = map(self._keys_of, (said, said & corpus.terms.is_telling))

    def quick_signs(self, answers: Answers) -> Signs:
        """Yield what is known of each answer without reading it.

        It "fits", from 0 to 1, as far as the line is like the one that it really answered.
        """
        known, phrases, (turns, cuts) = self._corpus.turns, self._corpus.phrases, answers
        starts, leans = known.starts[cuts, turns], known.leans[cuts, turns]
        replies = (starts == known.starts[WHOLE, turns]) & ~known.opens_scene[turns]
        fit = looked_up(self.alike + 1, self._likeness, turns) * replies
        was_asked = replies & known.asks[turns - 1]
        says_yes = phrases.among(("yes", "no"))[phrases.stream[starts + 1]]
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
        corpus, count = self._corpus, len(answers.turns)
        rows, keys, is_given = self._words(answers)
        is_heard, nats = self._heard.take(keys), corpus.echoes.nats.take(keys)

        def total(values: Array) -> Array:
            return np.sqrt(np.bincount(rows, values, count), dtype=np.float32)

        yield "echoes", total(nats * is_heard)
        yield "shared terms", total(corpus.terms.weights(keys) * self._terms.take(keys))
        yield "echoes what was never said", total(nats * (is_given & ~is_heard))
        for name, words in _UNKNOWN_PEOPLE.items():
            yield name, total(self._keys_of(corpus.phrases.among(words)).take(keys) & ~is_heard)

    def _words(self, answers: Answers) -> tuple[Array, Array, Array]:
        """Return each answer's place with each distinct key of `Echoes` that it has, and whether
        the source has that just before."""
        corpus, (turns, cuts) = self._corpus, answers
        starts = corpus.turns.starts[cuts, turns]
        stops = np.minimum(corpus.turns.stops[cuts, turns], starts + _MOST_SYMBOLS)
        earlier = corpus.turns.starts[WHOLE, turns - 1].clip(starts - _MOST_SYMBOLS, starts)

        def pairs(starts: Array, stops: Array) -> Array:
            symbols = corpus.phrases.stream.take(ranges(starts, stops - starts))
            rows = np.repeat(np.arange(len(starts)), stops - starts)
            return distinct(packed((rows, corpus.echoes.keys.take(symbols)), (32, 32)))

        own = pairs(starts, stops)
        return own >> 32, own.astype(np.int32), are_in(own, pairs(earlier, starts))

    def _keys_of(self, symbols: Array) -> Array:
        """Mark the keys of some marked symbols."""
        marks = np.zeros(len(self._corpus.echoes.nats), bool)
        marks[self._corpus.echoes.keys[symbols]] = True
        return marks
