"""The speeches in order, with what decides whether a scene can enter or leave the corpus there."""

from collections.abc import Callable, Iterable

import numpy as np
from msgspec import Struct

from mummery_engine.corpus import english
from mummery_engine.corpus.arrays import Array, totals
from mummery_engine.corpus.effort import cutting_cost, estimate_effort
from mummery_engine.corpus.marking import Marks
from mummery_engine.corpus.phrases import Phrases
from mummery_engine.corpus.sentences import Sentences
from mummery_engine.corpus.text import Text
from mummery_engine.corpus.words import DASHES
from mummery_engine.decency import SLURS

WHOLE, TAIL, HEAD = range(3)
"""The cuts of a speech: all of it, the end that best stands alone, and the start that best does."""

FULL_SPEECH = 16
"""Up to so many words, a longer speech is a better one."""

EASY_WORDS = 20
"""A speech longer than this is harder to reword, and to say in one breath."""

_SLUR = 100_000  # flaws: more than anything else that a passage can cost
_QUOTES = frozenset("\"“”«»()[]'‘’")
_BREAKS = DASHES | {",", ":", ";", "...", "…"}

# On the scale of the costs of rewording.
_PER_LEAN, _PER_HANG = 50.0, 14.0
_EACH_WORD = 0.8
_AT_THE_EDGE = 0.5  # the sentence that a cut was chosen for had better not be left out
_HOPELESS = 20.0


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
    asks: Array  # ends with a question

    starts: Array  # positions in the stream of phrases
    stops: Array
    words: Array
    leans: Array  # how much it needs the turn before
    hangs: Array  # how much it needs the turn after
    strangers: Array  # has "he" or "she" with no name before it
    introduces: Array  # names a third person
    flaws: Array  # quotations, breaks and figures, which reword badly, and slurs
    effort: Array  # what rewording it is likely to cost

    sentences: Array  # where each starts
    needs: Array  # by cut too: how much it would be missed, from 0 to 3

    def at(self, positions: Array) -> Array:
        """Return the last turn that starts at or before each position of the stream, or -1."""
        turns: Array = self.starts[WHOLE].searchsorted(positions.astype(np.int32), "right") - 1
        return turns


def index_turns(text: Text, marks: Marks, rewording: Array) -> Turns:
    """Measure every cut of every speech, given what `rewording` each sentence would cost."""
    spoken, phrases = marks.spoken, marks.spoken.phrases
    first, last = spoken.bounds[:-1], spoken.bounds[1:] - 1
    tail = _best_cut(marks, rewording, _PER_LEAN * marks.leans, spoken.onwards)
    head = _best_cut(marks, rewording, _PER_HANG * marks.hangs, spoken.so_far)
    begin, end = np.stack((first, tail, first)), np.stack((last, last, head))
    needs = np.stack(
        (
            marks.needs,
            marks.needs_within(tail, last, answers=False, prompts=True),
            marks.needs_within(first, head, answers=True, prompts=False),
        )
    )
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
        asks=spoken.asks[last],
        starts=starts,
        stops=stops,
        words=totals(spoken.words, begin, end + 1),
        leans=marks.leans[begin],
        hangs=marks.hangs[end],
        strangers=pronouns < np.minimum(stops, named),
        introduces=named < stops,
        flaws=(totals(_flaws(spoken), begin, end + 1) / 4).astype(np.float32),
        effort=estimate_effort(spoken, rewording, needs, begin, end + 1),
        sentences=spoken.starts,
        needs=needs,
    )


def _best_cut(
    marks: Marks, rewording: Array, costs: Array, kept: Callable[[Array], Array]
) -> Array:
    """Return the sentence to cut each speech at: one that `costs` little there, and by which what
    is `kept` is long enough and easy to reword."""
    spoken = marks.spoken
    effort = np.minimum(rewording, cutting_cost(marks.needs))
    words = kept(spoken.words)
    costs = (
        costs
        + kept(np.rint(effort).astype(np.int32))
        + _AT_THE_EDGE * (rewording - effort).clip(0, _HOPELESS)
        + _EACH_WORD * (words - EASY_WORDS).clip(0)
        - _EACH_WORD * words.clip(0, FULL_SPEECH)
    )
    packed = (costs * 10).astype(np.int64) << 32 | np.arange(len(costs))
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
