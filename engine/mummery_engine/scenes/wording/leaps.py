"""Plain Markov jumps, which may change the sense. They serve any language, and any size of text."""

from collections.abc import Iterator
from itertools import product

import numpy as np
from numpy.random import Generator

from mummery_engine.corpus.arrays import Array
from mummery_engine.scenes.wording.extracts import Edit, Extract

_TRIED = 200
_SPAN_COST = 150.0  # so dear that a scene goes far out of its way to do without
_ENDING_COST = 155.0
_EACH_DOUBT = 1.5  # a word of context that doesn't agree
_EACH_LOST_WORD = 0.1
_LONGEST_ENDING = 6
_AHEAD = np.arange(_LONGEST_ENDING + 2)


def leaps(extract: Extract, rng: Generator) -> Iterator[Edit]:
    """Yield jumps to places that share the symbols before a word: for that word, or to a stop."""
    for start, stop in extract.sentences:
        for at, order in product(range(start + 2, stop), (2, 1)):
            if extract.is_word[at]:
                places, ahead = _landings(extract, at, order, rng)
                doubt = _EACH_DOUBT * (2 - order)
                yield from _other_word(extract, at, places, ahead, doubt)
                yield from _other_ending(extract, at, stop, places, ahead, doubt)


def _landings(extract: Extract, at: int, order: int, rng: Generator) -> tuple[Array, Array]:
    """Return where another word follows the same `order` symbols, and the symbols from there."""
    phrases = extract.phrases
    places = phrases.find(extract.ids[at - order : at]) + order
    if len(places) > _TRIED:
        places = places[rng.integers(len(places), size=_TRIED)]
    ahead = phrases.stream.take(places[:, None] + _AHEAD, mode="wrap")
    words = ahead[:, 0]
    usable = (words != extract.ids[at]) & phrases.is_word[words] & ~phrases.is_name[words]
    usable &= places + _LONGEST_ENDING < len(phrases.stream)
    return places[usable], ahead[usable]


def _other_word(
    extract: Extract, at: int, places: Array, ahead: Array, doubt: float
) -> Iterator[Edit]:
    after = extract.ids[at + 1 : at + 3]
    agreement = (ahead[:, 1] == after[0]) * (1 + (ahead[:, 2] == after[-1]))
    if agreement.any():
        best = int(agreement.argmax())
        cost = _SPAN_COST + doubt + _EACH_DOUBT * (2 - int(agreement[best]))
        yield Edit(at, at + 1, (int(places[best]),), cost)


def _other_ending(
    extract: Extract, at: int, stop: int, places: Array, ahead: Array, doubt: float
) -> Iterator[Edit]:
    lengths = (ahead == 0).argmax(axis=1)
    marks = ahead[np.arange(len(ahead)), lengths - 1]
    ends_alike = (marks == extract.ids[stop - 1]) | extract.is_word[stop - 1]
    for best in np.flatnonzero((lengths > 0) & ends_alike)[:2].tolist():
        first = int(places[best])
        cost = _ENDING_COST + doubt + _EACH_LOST_WORD * extract.words(at, stop)
        yield Edit(at, stop, range(first, first + int(lengths[best])), cost)
