"""What the stage and the history both do with a piece: rate, export or copy it."""

from typing import ClassVar

from textual import work
from textual.binding import BindingType
from textual.screen import Screen

from mummery_engine.pieces import Piece
from mummery_tui.app import keys
from mummery_tui.app.access import app_of


class PieceScreen(Screen[None]):
    """A screen that shows one piece at a time. It defines `piece` and `action_rate`."""

    BINDINGS: ClassVar[list[BindingType]] = [*keys.RATING, *keys.SHARING]

    @property
    def piece(self) -> Piece | None:
        """The piece that is showing, once it is whole."""
        raise NotImplementedError

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.piece is not None or action not in ("rate", "export", "copy")

    def action_export(self) -> None:
        from mummery_tui.app.dialogs.export import Export

        if self.piece:
            self.app.push_screen(Export(self.piece))

    @work
    async def action_copy(self) -> None:
        if self.piece:
            text = await app_of(self).engine.export([self.piece], "text")
            self.app.copy_to_clipboard(text.decode())
            self.notify("Copied to the clipboard.", timeout=2)
