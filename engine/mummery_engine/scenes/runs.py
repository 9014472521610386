"""Many runs of consecutive speeches at once, as arrays by step and run."""

from functools import cached_property

import numpy as np

from mummery_engine.corpus.arrays import Array, are_in, changes, distinct, ranges
from mummery_engine.corpus.compiled import Corpus
from mummery_engine.corpus.turns import HEAD, TAIL, WHOLE

LONGEST_PASSAGE = 4
"""Speeches in a row that may follow one stretch of the corpus."""

STEPS = np.arange(LONGEST_PASSAGE)[:, None]

_JUST_BEFORE = np.r_[-4:0]
_MOST_SYMBOLS = 60  # of one speech, which bounds the work


def cuts_of(sizes: Array) -> Array:
    """A run is entered and left where its first and last speeches best stand alone."""
    return np.where(STEPS == 0, TAIL, np.where(sizes - 1 == STEPS, HEAD, WHOLE))


class Runs:
    """A run shorter than the longest is filled out with empty stretches of its last turn."""

    def __init__(self, corpus: Corpus, firsts: Array, sizes: Array) -> None:
        known = corpus.turns
        self.corpus, self.firsts, self.sizes = corpus, firsts, sizes
        self.cuts = cuts_of(sizes)
        self.turns = (firsts + np.minimum(STEPS, sizes - 1)).clip(0, len(known.lines) - 1)
        self.speakers = corpus.cast.of_turn[self.turns]
        self.leans = known.leans[self.cuts, self.turns]
        self.hangs = known.hangs[self.cuts, self.turns]
        self.strangers = known.strangers[self.cuts, self.turns] & (sizes > STEPS)
        self.starts = known.starts[self.cuts, self.turns]
        self.stops = np.where(sizes > STEPS, known.stops[self.cuts, self.turns], self.starts)

    def __len__(self) -> int:
        return len(self.firsts)

    @property
    def lasts(self) -> Array:
        """Each run's last turn."""
        lasts: Array = self.turns[-1]
        return lasts

    @property
    def is_cut(self) -> Array:
        """Whether each speech has lost its start."""
        is_cut: Array = self.starts > self.corpus.turns.starts[WHOLE, self.turns]
        return is_cut

    @cached_property
    def first_speeches(self) -> Array:
        """Whether each speech is its speaker's first in the run."""
        repeats = (self.speakers[:, None] == self.speakers) & (STEPS > STEPS.T)[..., None]
        firsts: Array = ~repeats.any(axis=1)
        return firsts

    def count(self, marks: Array) -> Array:
        """Count in each speech the symbols whose ids are marked."""
        _, symbols, speeches = self._said
        return self.total(speeches, marks.take(symbols))

    def total(self, speeches: Array, values: Array) -> Array:
        """Add up values by speech."""
        return np.bincount(speeches, values, self.turns.size).reshape(self.turns.shape)

    @cached_property
    def uses(self) -> tuple[Array, Array, Array]:
        """Return each use of a term, but for the hearer's name: the term, its flat place among the
        speeches, and whether an earlier speech of the run has it too."""
        corpus = self.corpus
        positions, symbols, speeches = self._said
        kept = corpus.terms.is_telling.take(symbols)
        kept[kept] = ~corpus.cast.is_address(positions[kept])
        return self._each_once(corpus.terms.of_symbol.take(symbols[kept]), speeches[kept])

    @property
    def echoes(self) -> tuple[Array, Array]:
        """Return each key that a speech shares with the one before, and that speech's place."""
        _, symbols, speeches = self._said
        keys, speeches, is_repeat = self._each_once(self.corpus.echoes.keys.take(symbols), speeches)
        is_echo = is_repeat & (speeches - np.roll(speeches, 1) == len(self))
        return keys[is_echo], speeches[is_echo]

    def terms_around(self, steps: Array) -> tuple[Array, Array]:
        """Return each use of a term in the turns so many steps from a run's first, and the run."""
        terms = self.corpus.terms
        lines = self.corpus.turns.lines.take(self.firsts[:, None] + steps, mode="clip")
        uses, owners = terms.of_lines(lines.ravel())
        return terms.uses.take(uses), owners // len(steps)

    @cached_property
    def is_given(self) -> Array:
        """Whether each of the `uses` brings up a term that the source has just before the run."""
        terms, speeches, is_repeat = self.uses
        earlier, runs = self.terms_around(_JUST_BEFORE)
        given = np.sort(earlier.astype(np.int64) * len(self) + runs)
        own = terms * len(self) + speeches % len(self)
        is_given: Array = are_in(own, given) & ~is_repeat
        return is_given

    def _each_once(self, items: Array, speeches: Array) -> tuple[Array, Array, Array]:
        """Return each speech's distinct items, by item and run, and which of them a run repeats."""
        steps, runs = np.divmod(speeches, len(self))
        packed = distinct((items.astype(np.int64) * len(self) + runs) * LONGEST_PASSAGE + steps)
        in_run, steps = np.divmod(packed, LONGEST_PASSAGE)
        items, runs = np.divmod(in_run, len(self))
        return items, steps * len(self) + runs, ~changes(in_run)

    @cached_property
    def _said(self) -> tuple[Array, Array, Array]:
        sizes = (self.stops - self.starts).clip(0, _MOST_SYMBOLS).ravel()
        positions = ranges(self.starts.ravel(), sizes)
        speeches = np.repeat(np.arange(len(sizes)), sizes)
        return positions, self.corpus.phrases.stream.take(positions), speeches
