"""Pieces in colour. Only a terminal needs this module, and with it Rich."""

from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

from mummery_engine.export.text import Part, runs
from mummery_engine.pieces import Piece
from mummery_tui.palette import Palette

_WIDEST = 100
_STYLES: dict[Part, str] = {
    "title": "bold underline",
    "heading": "bold",
    "direction": "dim italic",
    "parenthetical": "dim italic",
    "words": "",
}


def print_pieces(pieces: Sequence[Piece]) -> None:
    """Print the text format, wrapped and styled."""
    console = Console()
    for number, piece in enumerate(pieces):
        if number:
            console.line()
        console.print(_styled(piece), width=_WIDEST, end="")


def _styled(piece: Piece) -> Text:
    palette = Palette()
    text = Text(end="")
    for part, run in runs(piece):
        text.append(run, f"bold {palette.colour(run)}" if part == "speaker" else _STYLES[part])
    return text
