"""A piece that is being reworked: its locked lines, and the steps to undo."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from mummery_engine.lines import Line, Narration
from mummery_engine.pieces import Piece


class _Version(Struct, frozen=True):
    piece: Piece
    locked: frozenset[int] = frozenset()


class Manuscript:
    """Every change makes a new version, so a piece that was stored or rated never alters."""

    def __init__(self, piece: Piece) -> None:
        self._now = _Version(piece)
        self._past: list[_Version] = []
        self._undone: list[_Version] = []

    @property
    def piece(self) -> Piece:
        return self._now.piece

    @property
    def locked(self) -> frozenset[int]:
        return self._now.locked

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def revise(self, lines: Sequence[Line]) -> None:
        """Take new lines. Locks stay at their places."""
        self._step(lines, self.locked)

    def put(self, index: int, line: Line) -> None:
        """Replace one line."""
        self.revise(with_line(self.piece, index, line).lines)

    def delete(self, index: int) -> None:
        """Take a line out. Later locks move with their lines."""
        lines = list(self.piece.lines)
        gone = lines.pop(index)
        opened = isinstance(gone, Narration) and gone.opens_paragraph
        if opened and index < len(lines):
            lines[index] = replace(lines[index], opens_paragraph=True)
        self._step(lines, frozenset(place - (place > index) for place in self.locked - {index}))

    def toggle_lock(self, index: int) -> None:
        """Lock a line, or free it."""
        self._step(self.piece.lines, self.locked ^ {index})

    def undo(self) -> None:
        """Go back one version."""
        self._undone.append(self._now)
        self._now = self._past.pop()

    def redo(self) -> None:
        """Return to the version that was last undone."""
        self._past.append(self._now)
        self._now = self._undone.pop()

    def _step(self, lines: Sequence[Line], locked: frozenset[int]) -> None:
        version = _Version(replace(self.piece, lines=tuple(lines)), locked)
        if version != self._now:
            self._past.append(self._now)
            self._undone.clear()
            self._now = version


def with_line(piece: Piece, index: int, line: Line) -> Piece:
    """Return the piece with one line replaced."""
    return replace(piece, lines=(*piece.lines[:index], line, *piece.lines[index + 1 :]))
