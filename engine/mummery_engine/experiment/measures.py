"""The paper's two measures of a cell's scripts: length, and similarity to the corpus."""

from collections.abc import Sequence
from statistics import fmean

from msgspec import Struct

from mummery_engine.corpus.originality import Originality
from mummery_engine.corpus.words import words_of
from mummery_engine.experiment.grid import Cell
from mummery_engine.lines import Heading, Line
from mummery_engine.pieces import Piece
from mummery_engine.scenes.paper import END_SCENE

WINDOW = 8  # words


class Result(Struct, frozen=True):
    """What was measured in one cell."""

    cell: Cell
    lengths: tuple[int, ...]  # of each script, in lines
    windows: int
    copied: int  # windows that stand word for word in the corpus

    @property
    def length(self) -> float | None:
        """The mean length, unless the method could write nothing from this corpus."""
        return fmean(self.lengths) if self.lengths else None

    @property
    def similarity(self) -> float | None:
        """The share of windows that were copied, unless no line was long enough to have one."""
        return self.copied / self.windows if self.windows else None


def measure(cell: Cell, scripts: Sequence[Piece], originality: Originality) -> Result:
    """Measure a cell's scripts against their corpus."""
    bodies = [[line for line in script.lines if line != END_SCENE] for script in scripts]
    windows = [window for body in bodies for line in body for window in _windows(line)]
    copied = sum(originality.copies(window, max_copy=WINDOW - 1) for window in windows)
    return Result(cell, tuple(map(len, bodies)), len(windows), copied)


def _windows(line: Line) -> list[str]:
    words = [] if isinstance(line, Heading) else words_of(line.text)
    return [" ".join(words[start : start + WINDOW]) for start in range(len(words) - WINDOW + 1)]
