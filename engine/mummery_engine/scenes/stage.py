"""What a scene has shown so far: who is there, what was said, and which passages are spent."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.random import Generator

from mummery_engine.corpus.arrays import Array
from mummery_engine.corpus.compiled import Corpus
from mummery_engine.corpus.turns import WHOLE
from mummery_engine.corpus.words import symbols_of, words_of
from mummery_engine.errors import WritingError
from mummery_engine.lines import Line, Speech

_USUAL_GAP, _LEAST_GAP = 16, 2
_GAPS_IN_A_TEXT = 20  # in one too short for the usual gap
_FADING = 0.93  # how much of a term's weight outlasts one speech


@dataclass
class Stage:
    """The state that every choice in a scene is made against."""

    corpus: Corpus
    cast: list[int]  # places among the corpus's characters
    near: int  # the turn at which the scene last left the corpus, or should first enter it
    max_copy: int
    rng: Generator
    seats: int = 0  # for characters who may yet join the cast
    lead: int | None = None  # the one character who was asked for
    leeway: int = 14  # how many turns from `near` the scene may open
    flow: float = 1  # how much it counts that speeches are full, plain and echo each other
    has_entrances: bool = False  # whether a direction brings on each late speaker
    mentions: Array = field(default_factory=lambda: np.zeros(0, np.int32))  # of the subject
    owes_subject: bool = False
    owes_speech: set[int] = field(default_factory=set)  # characters who were asked for
    shown: list[Line] = field(default_factory=list)
    last: Speech | None = None
    said: set[tuple[str, ...]] = field(default_factory=set)
    habits: Counter[str] = field(default_factory=Counter)  # words put in
    recent_acts: deque[str] = field(default_factory=lambda: deque(maxlen=6))  # verbs
    spent: list[tuple[int, int]] = field(default_factory=list)  # first and last turns

    def __post_init__(self) -> None:
        self.memory = np.zeros(len(self.corpus.terms.rarity), np.float32)
        self.gap = max(min(_USUAL_GAP, len(self.corpus.turns.lines) // _GAPS_IN_A_TEXT), _LEAST_GAP)
        """Speeches that must lie between two passages for them to count as two."""
        self.distaste = defaultdict[str, float](self.rng.random)
        """How little this scene cares for each verb, so that the commonest are not in every one."""
        self.names = {word for who in self.cast for word in self.corpus.cast.characters[who].called}

    def admit(self, speakers: Iterable[int]) -> None:
        """Give a seat to each speaker who is not yet in the cast."""
        for who in speakers:
            if who not in self.cast:
                self.cast.append(who)
                self.names.update(self.corpus.cast.characters[who].called)
                self.seats -= 1

    @property
    def heard(self) -> list[int]:
        """The characters who have spoken."""
        names = {line.speaker for line in self.shown if isinstance(line, Speech)}
        return [who for who in self.cast if self.name(who) in names]

    @property
    def just_played(self) -> range:
        """The turns of the passage that the scene is to go on from, if there is one."""
        first, last = self.spent[-1] if self.spent else (0, -1)
        return range(first, last + 1) if last == self.near else range(0)

    def name(self, who: int) -> str:
        """Return a character's name."""
        return self.corpus.cast.characters[who].name

    @property
    def last_speaker(self) -> int:
        """The character who spoke last, or -1."""
        return next((w for w in self.cast if self.last and self.name(w) == self.last.speaker), -1)

    def show(self, line: Line) -> Line:
        """Take note of a line, and return it."""
        self.shown.append(line)
        self.said.add(tuple(words_of(line.text)))
        if isinstance(line, Speech):
            self.last = line
            self.memory *= _FADING
            self.owes_speech.discard(self.last_speaker)
        self.remember(self.corpus.terms.lookup(symbols_of(line.text)))
        return line

    def remember(self, terms: Sequence[int] | Array) -> None:
        """Make some terms part of what the scene is about."""
        self.memory[terms] = 1

    def spend(self, first: int, last: int) -> None:
        """Close a passage to the rest of the scene."""
        self.spent.append((first, last))
        self.near = last

    def is_free(self, turns: Array) -> Array:
        """Return whether each turn lies clear of every spent passage."""
        if not self.spent:
            return np.ones(turns.shape, bool)
        firsts, lasts = np.sort(np.array(self.spent), axis=0).T
        opened = (firsts - self.gap).searchsorted(turns, "right")
        free: Array = opened == (lasts + self.gap).searchsorted(turns, "left")
        return free

    def mentions_at(self, positions: Sequence[int] | Array) -> Array:
        """Return whether the subject is mentioned at each position of the stream."""
        return self.mentions_between(np.asarray(positions), np.add(positions, 1)) > 0

    def mentions_between(self, starts: Array, stops: Array) -> Array:
        """Count the subject's mentions in some stretches of the stream."""
        counts: Array = self.mentions.searchsorted(stops) - self.mentions.searchsorted(starts)
        return counts


def exhausted(stage: Stage) -> WritingError:
    """Explain that the corpus has no more to give."""
    words = int(stage.corpus.turns.words[WHOLE].sum())
    return WritingError(
        f"This text has {words:,} spoken words: too few for that many new lines that copy at most "
        f"{stage.max_copy} words in a row. Add more text (5,000 words suit a 16-line scene), ask "
        "for fewer lines, raise --max-copy, or use --method plain, which may copy."
    )
