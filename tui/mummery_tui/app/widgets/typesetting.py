"""Screenplay layout, at whatever width there is. Text is never read as markup."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from textual.content import Content
from textual.css.styles import RulesMap
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual

from mummery_engine.lines import Direction, Heading, Line, Narration, Speech
from mummery_engine.pieces import Piece
from mummery_tui.palette import Palette

_MEASURE = 72  # the widest that the text gets
_MARGIN = 2  # room for the lock
_BEAT = 10  # room for the name of a beat
_NAME = 15  # room for a name beside its speech
_ROLE = 24  # the most room for a name in a cast list
_BEAT_COLOURS = {
    "setting": "$foreground-muted",
    "event": "$text-warning",
    "reaction": "$text-secondary",
    "attempt": "$text-primary",
    "ending": "$text-success",
}
_LOCK = "◆"


class Block(NamedTuple):
    """A paragraph, indented by fractions of the measure, with a label that hangs to its left."""

    text: Content
    left: float = 0
    right: float = 0
    label: Content = Content()


class Typeset(Visual):
    """Blocks in a column that is centred in its widget."""

    def __init__(self, blocks: Sequence[Block], locked: bool = False) -> None:
        self._blocks = blocks
        self._locked = locked

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        return Content("\n").join(self._rows(width)).render_strips(width, height, style, options)

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return _MEASURE + 2 * _MARGIN

    def get_height(self, rules: RulesMap, width: int) -> int:
        return len(self._rows(width))

    def _rows(self, width: int) -> list[Content]:
        measure = max(min(width - 2 * _MARGIN, _MEASURE), _BEAT + 2)
        edge = max((width - measure) // 2, _MARGIN)
        rows = [row for block in self._blocks for row in _wrapped(block, measure)]
        mark = Content.styled(_LOCK, "$text-primary") if self._locked else Content(" ")
        first = Content.assemble(" " * (edge - _MARGIN), mark, " ", rows[0])
        return [row.truncate(width) for row in (first, *(row.pad_left(edge) for row in rows[1:]))]


def _wrapped(block: Block, measure: int) -> Iterator[Content]:
    left, hang = round(block.left * measure), block.label.cell_length
    rows = block.text.wrap(max(measure - left - hang - round(block.right * measure), 2))
    yield (block.label + rows[0].rstrip()).pad_left(left)
    yield from (row.rstrip().pad_left(left + hang) for row in rows[1:])


def speaker_name(speaker: str, palette: Palette) -> Content:
    """Return a name in its colour."""
    return Content.styled(speaker, f"bold {palette.colour(speaker)}")


def blocks(line: Line, palette: Palette, previous: Line | None = None) -> list[Block]:
    """Lay a line out. A tale names a beat where it or a paragraph begins."""
    match line:
        case Heading():
            return [Block(Content.styled(line.text, "bold underline"))]
        case Direction():
            return [Block(Content.styled(line.text, "italic $foreground-muted"))]
        case Speech():
            aside = Content.styled(f"({line.parenthetical})", "italic $foreground-muted")
            return [
                Block(speaker_name(line.speaker, palette), left=0.36),
                *([Block(aside, left=0.26, right=0.2)] if line.parenthetical else []),
                Block(Content(line.text), left=0.15, right=0.12),
            ]
        case Narration():
            goes_on = isinstance(previous, Narration) and previous.beat == line.beat
            beat = "" if goes_on and not line.opens_paragraph else line.beat
            label = Content.styled(beat.ljust(_BEAT), f"italic {_BEAT_COLOURS[line.beat]}")
            return [Block(Content(line.text), label=label)]


def run_in(speech: Speech, palette: Palette) -> list[Block]:
    """Lay a speech out beside its speaker's name, where rows are scarce."""
    name = speaker_name(speech.speaker, palette).truncate(_NAME, ellipsis=True, pad=True)
    return [Block(Content(speech.text), label=name + " ")]


def front_matter(piece: Piece, palette: Palette) -> list[Block]:
    """Lay out a play's logline and cast list. Other pieces have none."""
    found = (
        [Block(Content.styled(piece.logline, "italic")), Block(Content())] if piece.logline else []
    )
    widest = max((Content(role.name).cell_length for role in piece.cast), default=0)
    for role in piece.cast:
        name = speaker_name(role.name, palette).truncate(min(widest, _ROLE) + 2, pad=True)
        found.append(Block(Content.styled(role.description, "$foreground-muted"), label=name))
    return found
