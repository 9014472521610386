"""The speeches in order, with what decides whether a scene can enter or leave the corpus there."""

from collections.abc import Iterable

import numpy as np
from msgspec import Struct

from mummery_engine.corpus import english
from mummery_engine.corpus.arrays import Array, totals
from mummery_engine.corpus.needing import Needs, Setting
from mummery_engine.corpus.phrases import Phrases
from mummery_engine.corpus.sentences import Sentences
from mummery_engine.corpus.signs import scale
from mummery_engine.corpus.standing import end_signs, slots, start_signs
from mummery_engine.corpus.terms import Terms
from mummery_engine.corpus.text import Text
from mummery_engine.corpus.words import DASHES
from mummery_engine.decency import SLURS

WHOLE, TAIL, HEAD = range(3)
"""The cuts of a speech: all of it, the end that best stands alone, and the start that best does."""

EASY_WORDS = 20
"""A speech longer than this is harder to reword, and to say in one breath."""

_SLUR = 100_000  # flaws: more than anything else that a passage can cost
_QUOTES = frozenset("\"“”«»()[]'‘’")
_BREAKS = DASHES | {",", ":", ";", "...", "…"}
_FRESH_START = 3.2  # the mark of a speech that leans on nothing
_FINISHED = 3.0  # the mark of one that leaves nothing hanging
_EACH_HARD_WORD = 0.04


class Turns(Struct, frozen=True):
    """Arrays by turn, by cut and turn, and by sentence. In `leans` and `hangs`, 1 is certainty."""

    lines: Array
    scenes: Array
    works: Array
    opens_scene: Array
    closes_scene: Array
    after_move: Array  # someone has just come or gone
    silences: Array  # turns since its speaker was last heard
    greets: Array
    bids_farewell: Array
    acts: Array  # the first symbol of a final question, or 0

    starts: Array  # positions in the stream of phrases
    stops: Array
    words: Array
    leans: Array  # how much it needs the turn before
    hangs: Array  # how much it needs the turn after
    strangers: Array  # has "he" or "she" with no name before it
    introduces: Array  # names a third person
    flaws: Array  # quotations, breaks and figures, which reword badly, and slurs

    sentences: Array  # where each starts
    needs: Array  # by cut too: how much it would be missed, from 0 to 3

    def at(self, positions: Array) -> Array:
        """Return the last turn that starts at or before each position of the stream, or -1."""
        turns: Array = self.starts[WHOLE].searchsorted(positions.astype(np.int32), "right") - 1
        return turns


def index_turns(text: Text, phrases: Phrases, terms: Terms) -> Turns:
    """Measure every sentence of dialogue, and from those every cut of every speech."""
    spoken = Sentences(text, phrases)
    first, last = spoken.bounds[:-1], spoken.bounds[1:] - 1
    leans, hangs = dependence(spoken, terms)
    tail = _least(spoken, leans, spoken.onwards(spoken.words))
    head = _least(spoken, hangs, spoken.so_far(spoken.words))
    begin, end = np.stack((first, tail, first)), np.stack((last, last, head))
    starts, stops = spoken.starts[begin], spoken.stops[end]
    named = _next_of(_third_persons(phrases), starts)
    pronouns = _next_of(phrases.along(phrases.among(english.THIRD_PERSONS)), starts)
    return Turns(
        lines=spoken.lines,
        scenes=text.scenes[spoken.lines],
        works=text.works[spoken.lines],
        opens_scene=spoken.opens_scene,
        closes_scene=np.roll(spoken.opens_scene, -1),
        after_move=spoken.after_move,
        silences=spoken.silences,
        greets=_holding(phrases, english.GREETINGS)[spoken.lines],
        bids_farewell=_holding(phrases, english.FAREWELLS)[spoken.lines],
        acts=spoken.symbol(spoken.starts[last] + 1) * spoken.asks[last],
        starts=starts,
        stops=stops,
        words=totals(spoken.words, begin, end + 1),
        leans=leans[begin],
        hangs=hangs[end],
        strangers=pronouns < np.minimum(stops, named),
        introduces=named < stops,
        flaws=(totals(_flaws(spoken), begin, end + 1) / 4).astype(np.float32),
        sentences=spoken.starts,
        needs=_needs(spoken, Needs(spoken, terms, leans, hangs), begin, end),
    )


def dependence(spoken: Sentences, terms: Terms) -> tuple[Array, Array]:
    """Return how much each sentence leans on what was said before it, and hangs on what follows."""
    known = spoken.phrases, terms
    starts = scale("start").mark(start_signs(spoken, terms), slots(spoken), *known)
    ends = scale("end").mark(end_signs(spoken, starts), slots(spoken), *known)
    leans, hangs = (_FRESH_START - starts) / 2, (_FINISHED - ends) / 2.5
    return leans.clip(-0.2, 1.5).astype(np.float32), hangs.clip(0, 1).astype(np.float32)


def _needs(spoken: Sentences, needs: Needs, begin: Array, end: Array) -> Array:
    """Return the mark of each sentence by cut. A tail answers nothing, and a head prompts none."""
    every, need = np.arange(len(spoken.turns), dtype=np.int32), scale("need")
    settings = (
        Setting(every, begin[cut, spoken.turns], end[cut, spoken.turns], cut != TAIL, cut != HEAD)
        for cut in (WHOLE, TAIL, HEAD)
    )
    return np.stack(
        [need.usual + need.weigh(needs.signs(own)) for own in settings], dtype=np.float32
    )


def _least(spoken: Sentences, costs: Array, words: Array) -> Array:
    """Return each speech's cheapest sentence to cut at, given the `words` that this leaves."""
    costs = costs + _EACH_HARD_WORD * (words - EASY_WORDS).clip(0)
    packed = (costs * 100).astype(np.int64) << 32 | np.arange(len(costs))
    best: Array = np.minimum.reduceat(packed, spoken.bounds[:-1]).astype(np.int32)
    return best


def _next_of(marks: Array, positions: Array) -> Array:
    found = np.hstack((np.flatnonzero(marks), len(marks)))
    following: Array = found[found.searchsorted(positions)]
    return following


def _flaws(spoken: Sentences) -> Array:
    digits = [symbol for symbol in spoken.phrases.vocabulary if symbol[0].isdigit()]
    odd = spoken.count([*_QUOTES, *DASHES, *digits])
    broken = spoken.phrases.among(_BREAKS)[spoken.symbol(spoken.stops - 1)] | spoken.resumes
    quarters: Array = 2 * odd + 3 * broken + _SLUR * spoken.count(SLURS)
    return quarters


def _third_persons(phrases: Phrases) -> Array:
    """Mark names and titles before a word. Before a comma or a stop they are often the hearer's."""
    people = phrases.is_name | phrases.among(english.ADDRESSES)
    people &= ~phrases.among(english.HONORIFICS)
    marks: Array = phrases.along(people) & np.roll(phrases.along(phrases.is_word), -1)
    return marks


def _holding(phrases: Phrases, wanted: Iterable[str]) -> Array:
    """Mark the lines that hold any of some phrases."""
    marks = np.zeros(len(phrases.line_starts), bool)
    for phrase in wanted:
        found = phrases.find(phrases.encode(phrase.split()))
        marks[phrases.line_starts.searchsorted(found, "right") - 1] = True
    return marks
