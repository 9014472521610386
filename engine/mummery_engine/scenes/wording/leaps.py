"""Plain Markov jumps, which may change the sense. They serve any language, and any size of text."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from mummery_engine.corpus.arrays import Array
from mummery_engine.scenes.wording.extracts import Edit, Extract

_TRIED = 200
_SPAN_COST = 28.0
_ENDING_COST = 32.0
_LONGEST_ENDING = 6


def leaps(extract: Extract, rng: Generator) -> Iterator[Edit]:
    """Yield jumps to places that share the symbols before a word: for that word, or to a stop."""
    stream, ids = extract.phrases.stream, extract.ids
    for start, stop in extract.sentences:
        for at in range(start + 2, stop):
            if not extract.is_word[at]:
                continue
            for order in (2, 1):
                places = extract.phrases.find(ids[at - order : at])
                if len(places) > _TRIED:
                    places = places[rng.integers(len(places), size=_TRIED)]
                ahead = stream.take(places[:, None] + order + np.arange(8), mode="wrap")
                phrases = extract.phrases
                usable = (ahead[:, 0] != ids[at]) & phrases.is_word[ahead[:, 0]]
                usable &= places + order + _LONGEST_ENDING < len(stream)
                usable &= ~phrases.is_name[ahead[:, 0]]
                doubt = 1.5 * (2 - order)
                places, ahead = places[usable] + order, ahead[usable]
                yield from _other_word(extract, at, places, ahead, doubt)
                yield from _other_ending(extract, at, stop, places, ahead, doubt)


def _other_word(
    extract: Extract, at: int, places: Array, ahead: Array, doubt: float
) -> Iterator[Edit]:
    after = extract.ids[at + 1 : at + 3]
    agreement = (ahead[:, 1] == after[0]) * (1 + (ahead[:, 2] == after[-1]))
    if agreement.any():
        best = int(agreement.argmax())
        cost = _SPAN_COST + doubt + 1.5 * (2 - int(agreement[best]))
        yield Edit(at, at + 1, (int(places[best]),), cost)


def _other_ending(
    extract: Extract, at: int, stop: int, places: Array, ahead: Array, doubt: float
) -> Iterator[Edit]:
    lengths = (ahead == 0).argmax(axis=1)
    marks = ahead[np.arange(len(ahead)), lengths - 1]
    ends_alike = (marks == extract.ids[stop - 1]) | extract.is_word[stop - 1]
    for best in np.flatnonzero((lengths > 0) & ends_alike)[:2].tolist():
        first = int(places[best])
        cost = _ENDING_COST + doubt + 0.1 * extract.words(at, stop)
        yield Edit(at, stop, range(first, first + int(lengths[best])), cost)
