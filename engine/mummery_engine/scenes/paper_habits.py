"""What the script paper's parser learns besides words: the order of lines, and the names."""

from collections.abc import Iterator
from weakref import WeakKeyDictionary

import numpy as np
from numpy.random import Generator

from mummery_engine.corpus.arrays import Array
from mummery_engine.corpus.compiled import Corpus
from mummery_engine.corpus.english import FUNCTION_WORDS
from mummery_engine.corpus.text import DIRECTION, HEADING, SPEECH, Text
from mummery_engine.corpus.words import WORD, folded, words_of

_KIND_ORDER = 3
_STATES = 2**_KIND_ORDER  # a line is dialogue (0) or a direction (1), so a state is three bits


class Habits:
    """A third-order chain over the kinds of line, and the list of speakers."""

    def __init__(self, text: Text) -> None:
        parts = text.parts[text.works]
        spoken_or_done = text.kinds != HEADING
        own = (text.kinds[spoken_or_done & (parts == part)] for part in range(parts[-1] + 1))
        self._runs = np.mean([_run_shares(kinds) for kinds in own if len(kinds)], axis=0)
        self._names = {tuple(words_of(name)): name for name in text.names if name}
        self._longest = max(map(len, self._names), default=0)

    def draw_kinds(self, count: int, rng: Generator) -> list[int]:
        """Draw the kind of each line of a scene."""
        shares = self._runs.sum(axis=1)
        state = int(rng.choice(_STATES, p=shares))
        kinds = []
        for chance in rng.random(count).tolist():
            kind = SPEECH if chance * shares[state] < self._runs[state, SPEECH] else DIRECTION
            kinds.append(kind)
            state = (state * 2 + kind) % _STATES
        return kinds

    def names_in(self, line: str) -> Iterator[str]:
        """Yield the speakers that a line mentions with capitals, as in "Mrs. Warren's"."""
        written = WORD.findall(line)
        words = [folded(word).removesuffix("'s") if word[0].isupper() else "" for word in written]
        for start, first in enumerate(words):
            if not first:
                continue
            # "He" and "Will" may be speakers too, but alone they need all their capitals.
            shortest = 2 if first in FUNCTION_WORDS and written[start].istitle() else 1
            for stop in range(start + shortest, min(start + self._longest, len(words)) + 1):
                if name := self._names.get(tuple(words[start:stop])):
                    yield name


_learned = WeakKeyDictionary[Corpus, Habits]()


def habits_of(corpus: Corpus) -> Habits:
    """Return a corpus's habits, which are learned once."""
    if corpus not in _learned:
        _learned[corpus] = Habits(corpus.text)
    return _learned[corpus]


def _run_shares(kinds: Array) -> Array:
    """Return how common each state is with each next kind. The last line leads to the first."""
    runs = sum(np.roll(kinds, back) << back for back in range(_KIND_ORDER + 1))
    return np.bincount(runs, minlength=2 * _STATES).reshape(_STATES, 2) / len(kinds)
