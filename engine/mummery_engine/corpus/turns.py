"""The speeches in order, with what decides whether a scene can enter or leave the corpus there."""

from collections.abc import Iterable

import numpy as np
from msgspec import Struct

from mummery_engine.corpus import english
from mummery_engine.corpus.arrays import Array, changes, offsets, owners, ranges, totals
from mummery_engine.corpus.phrases import Phrases
from mummery_engine.corpus.text import SPEECH, Text
from mummery_engine.corpus.words import DASHES
from mummery_engine.decency import SLURS

WHOLE, TAIL, HEAD = range(3)
"""The cuts of a speech: all of it, the end that best stands alone, and the start that best does."""

EASY_WORDS = 20
"""A speech longer than this is harder to reword, and to say in one breath."""

_SLUR = 100_000  # flaws: more than anything else that a passage can cost
_WITHIN_A_SPEECH = 0.15  # a sentence may need the rest of its own speech, with no sign of it
_QUOTES = frozenset("\"“”«»()[]'‘’")
_BREAKS = DASHES | {",", ":", ";", "...", "…"}
_ELLIPTICAL_ENDS = english.AUXILIARIES | {"to", "so", "not", "too", "either"}
_PROMPTS = frozenset(
    ("tell", "listen", "look", "say", "explain", "read", "guess", "wait", "what", "answer", "on")
)
_NEW_MATTER = frozenset(("now", "tell", "listen", "look", "there's", "have", "do", "did", "i've"))


class Turns(Struct, frozen=True):
    """Arrays by turn, then by cut and turn. In `leans` and `hangs`, 1 is near certainty."""

    lines: Array
    scenes: Array
    works: Array
    opens_scene: Array
    closes_scene: Array
    after_move: Array  # someone has just come or gone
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

    def at(self, positions: Array) -> Array:
        """Return the last turn that starts at or before each position of the stream, or -1."""
        turns: Array = self.starts[WHOLE].searchsorted(positions, "right") - 1
        return turns


def index_turns(text: Text, phrases: Phrases) -> Turns:
    """Measure every sentence of dialogue, and from those every cut of every speech."""
    lines = np.flatnonzero(text.kinds == SPEECH).astype(np.int32)
    scenes = text.scenes[lines]
    opens = changes(scenes)
    closes = np.roll(opens, -1)
    spoken = _Sentences(text, phrases, lines)
    first, last = spoken.bounds[:-1], spoken.bounds[1:] - 1
    asks = spoken.count({"?"}) > 0
    leans, hangs = _leaning(spoken), _hanging(spoken, asks)
    leans[first] = np.where(opens, 0, leans[first] + 0.3 * np.roll(asks[last], 1))
    hangs[last] = np.where(closes, 0, hangs[last] + 0.2 * np.roll(leans[first], -1).clip(0, 1))
    leans[~spoken.is_first] += _WITHIN_A_SPEECH
    hangs[~np.roll(spoken.is_first, -1)] += _WITHIN_A_SPEECH
    tail, head = _best_cuts(spoken, leans, hangs)
    begin, end = np.stack((first, tail, first)), np.stack((last, last, head))
    starts, stops = spoken.starts[begin], spoken.stops[end]
    named = spoken.next_of(_third_persons(phrases), starts)
    pronouns = spoken.marked(english.MALE_PRONOUNS | english.FEMALE_PRONOUNS)
    return Turns(
        lines=lines,
        scenes=scenes,
        works=text.works[lines],
        opens_scene=opens,
        closes_scene=closes,
        after_move=_after_moves(phrases, lines),
        greets=_holding(phrases, english.GREETINGS)[lines],
        bids_farewell=_holding(phrases, english.FAREWELLS)[lines],
        acts=spoken.symbol(spoken.starts[last] + 1) * asks[last],
        starts=starts,
        stops=stops,
        words=_sums(spoken.words, begin, end),
        leans=leans[begin].clip(0, 1.5).astype(np.float32),
        hangs=hangs[end].clip(0, 1).astype(np.float32),
        strangers=spoken.next_of(pronouns, starts) < np.minimum(stops, named),
        introduces=named < stops,
        flaws=(_sums(_flaws(spoken), begin, end) / 4).astype(np.float32),
    )


class _Sentences:
    """Counts symbols in every spoken sentence at once."""

    def __init__(self, text: Text, phrases: Phrases, lines: Array) -> None:
        self.phrases = phrases
        openings = phrases.sentence_starts
        firsts = openings.searchsorted(phrases.line_starts)
        sizes = firsts[lines + 1] - firsts[lines]
        self._own, self._openings = ranges(firsts[lines], sizes), openings[:-1]
        self.bounds = offsets(sizes)
        self.is_first = changes(owners(self.bounds))
        self.starts = openings[self._own]
        self.stops = openings[self._own + 1]
        self.words = self._total(phrases.along(phrases.is_word))
        lower = np.array([token[0].islower() or token[0] in "-—" for token in text.vocabulary])
        self.resumes = lower[text.tokens[text.opens_sentence]][self._own]

    def symbol(self, positions: Array) -> Array:
        return self.phrases.stream.take(positions, mode="clip")

    def at(self, symbols: Iterable[str], positions: Array) -> Array:
        marks: Array = self.phrases.among(symbols)[self.symbol(positions)]
        return marks

    def early(self, symbols: Iterable[str]) -> Array:
        places = np.minimum(self.starts + np.array([[1], [2], [3]]), self.stops - 1)
        return np.asarray(self.at(symbols, places).any(axis=0))

    def marked(self, symbols: Iterable[str]) -> Array:
        return self.phrases.along(self.phrases.among(symbols))

    def count(self, symbols: Iterable[str]) -> Array:
        return self._total(self.marked(symbols))

    @staticmethod
    def next_of(marks: Array, positions: Array) -> Array:
        found = np.hstack((np.flatnonzero(marks), len(marks)))
        following: Array = found[found.searchsorted(positions)]
        return following

    def _total(self, marks: Array) -> Array:
        sums: Array = np.add.reduceat(marks, self._openings, dtype=np.int32)[self._own]
        return sums


def _sums(values: Array, first: Array, last: Array) -> Array:
    """Add up each run from `first` to `last`, inclusive."""
    return totals(values, first, last + 1)


def _leaning(spoken: _Sentences) -> Array:
    """Add up the signs that a sentence answers or continues another."""
    starts, stops = spoken.starts, spoken.stops
    telling = spoken.words - spoken.count(english.FUNCTION_WORDS)
    signs: Array = (
        0.15
        + 0.25 * (2 - telling).clip(0)
        + spoken.resumes
        + 0.6 * spoken.at(english.REACTIONS, starts + 1)
        + 0.25 * spoken.at(english.LINKS, starts + 1)
        - 0.15 * spoken.at(_NEW_MATTER, starts + 1)
        - 0.1 * spoken.at({"?"}, stops - 1)
        + 0.25 * spoken.count(english.POINTERS).clip(0, 2)
        + 0.15 * spoken.early(english.POINTERS)
        + 0.5 * spoken.at(_ELLIPTICAL_ENDS, stops - 2)
        + 0.12 * (6 - spoken.words).clip(0, 4)
        + 0.4 * (spoken.count(english.AUXILIARIES | english.SUBJECTS) == 0)
    )
    return signs


def _hanging(spoken: _Sentences, asks: Array) -> Array:
    """Add up the signs that a sentence waits for an answer."""
    signs: Array = asks + 0.4 * spoken.early(_PROMPTS) + spoken.at(_BREAKS, spoken.stops - 1)
    return signs


def _flaws(spoken: _Sentences) -> Array:
    digits = [symbol for symbol in spoken.phrases.vocabulary if symbol[0].isdigit()]
    odd = spoken.count([*_QUOTES, *DASHES, *digits])
    broken = spoken.at(_BREAKS, spoken.stops - 1) | spoken.resumes
    quarters: Array = 2 * odd + 3 * broken + _SLUR * spoken.count(SLURS)
    return quarters


def _best_cuts(spoken: _Sentences, leans: Array, hangs: Array) -> tuple[Array, Array]:
    """Return each speech's best sentence to start from, and its best to stop after."""
    turn, own = owners(spoken.bounds), np.arange(len(leans))
    first, last = spoken.bounds[turn], spoken.bounds[turn + 1] - 1

    def least(costs: Array, words: Array) -> Array:
        costs = costs + 0.04 * (words - EASY_WORDS).clip(0) + 0.1 * (6 - words).clip(0)
        packed = (costs * 100).astype(np.int64) << 32 | own
        best: Array = np.minimum.reduceat(packed, spoken.bounds[:-1]).astype(np.int32)
        return best

    return (
        least(leans, _sums(spoken.words, own, last)),
        least(hangs, _sums(spoken.words, first, own)),
    )


def _third_persons(phrases: Phrases) -> Array:
    """Mark names and titles before a word. Before a comma or a stop they are often the hearer's."""
    people = phrases.is_name | phrases.among(english.ADDRESSES)
    people &= ~phrases.among(english.HONORIFICS)
    marks: Array = phrases.along(people) & np.roll(phrases.along(phrases.is_word), -1)
    return marks


def _after_moves(phrases: Phrases, lines: Array) -> Array:
    """Mark the turns that follow a direction with an entrance or an exit."""
    moves = phrases.along(phrases.among(english.ENTRANCES | english.EXITS | english.TRAVELS))
    after_last_turn = phrases.line_starts[np.append(0, lines[:-1] + 1)]
    return totals(moves, after_last_turn, phrases.line_starts[lines]) > 0


def _holding(phrases: Phrases, wanted: Iterable[str]) -> Array:
    """Mark the lines that hold any of some phrases."""
    marks = np.zeros(len(phrases.line_starts), bool)
    for phrase in wanted:
        found = phrases.find(phrases.encode(phrase.split()))
        marks[phrases.line_starts.searchsorted(found, "right") - 1] = True
    return marks
