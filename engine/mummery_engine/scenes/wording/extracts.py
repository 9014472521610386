"""A stretch of the corpus, and the edits that could be made to it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from mummery_engine.corpus import english
from mummery_engine.corpus.compiled import Corpus
from mummery_engine.corpus.words import OPENING, PAUSES

_SHORTEST_CLAUSE = 3  # symbols


class Edit(NamedTuple):
    """A jump: leave the extract at `start`, say some positions of the corpus, rejoin at `stop`."""

    start: int
    stop: int
    positions: Sequence[int]
    cost: float


Swap = tuple[tuple[int, ...], tuple[int, ...]]
"""The ids of the symbols that an edit takes out, and of those that it puts in."""


class Wording(NamedTuple):
    """A speech that copies nothing, as positions in the corpus."""

    cost: float
    positions: list[int]
    words: tuple[str, ...]
    added: list[str]  # what was put in that a listener would tire of
    swaps: set[Swap]


class Extract:
    """Whole sentences of one line. Its lists end with one more opening, as a right neighbour."""

    def __init__(self, corpus: Corpus, start: int, stop: int) -> None:
        phrases = corpus.phrases
        stream = phrases.stream[start:stop]
        self.phrases = phrases
        self.start = start
        self.size = stop - start
        self.ids: list[int] = [*stream.tolist(), 0]
        self.symbols = [*phrases.symbols(start, stop), OPENING]
        self.is_word: list[bool] = [*phrases.is_word[stream].tolist(), False]
        self.is_name: list[bool] = [*phrases.is_name[stream].tolist(), False]
        is_common = corpus.terms.is_telling[stream] & ~phrases.is_name[stream]
        self.is_common: list[bool] = [*is_common.tolist(), False]  # telling, and no name
        self.sentences = list(pairwise(at for at, symbol in enumerate(self.ids) if not symbol))

    def words(self, start: int, stop: int) -> int:
        """Count the words in a stretch."""
        return sum(self.is_word[start:stop])

    def sentence_at(self, index: int) -> tuple[int, int]:
        """Return the bounds of the sentence that holds a symbol."""
        return next(bounds for bounds in self.sentences if index < bounds[1])

    def rests(self, start: int, stop: int) -> Iterator[tuple[int, int]]:
        """Yield each clause of a sentence that another follows: its first word, and its mark."""
        first = start + 1
        for at in range(first, stop - _SHORTEST_CLAUSE):
            mark = self.symbols[at]
            if mark in PAUSES or mark == ":":
                is_joint = mark in (";", ":") or self.symbols[at + 1] in english.AFTER_A_REST
                if is_joint and at - first >= _SHORTEST_CLAUSE and self.is_word[at - 1]:
                    yield first, at
                first = at + 1

    def swap(self, edit: Edit) -> Swap:
        """Return what an edit exchanges, wherever in the corpus it finds its words."""
        said = map(self.phrases.stream.item, edit.positions)
        return tuple(self.ids[edit.start : edit.stop]), tuple(said)

    def edited(self, edits: Sequence[Edit]) -> Iterator[int]:
        """Yield the corpus positions that are said once some edits, in order, are made."""
        here = 0
        for edit in edits:
            yield from range(self.start + here, self.start + edit.start)
            yield from edit.positions
            here = edit.stop
        yield from range(self.start + here, self.start + self.size)
