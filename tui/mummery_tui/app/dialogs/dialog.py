"""What every dialog has: a titled box in the middle, a footer, and Escape to cancel."""

from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.events import Click
from textual.screen import ModalScreen

from mummery_tui.app.widgets.bars import KeyBar

T = TypeVar("T")


class Dialog(ModalScreen[T | None]):
    """Gives None when it is cancelled."""

    CSS_PATH = "dialogs.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "cancel", "Cancel")]

    def __init__(self, title: str) -> None:
        super().__init__()
        self._title = title

    def compose(self) -> ComposeResult:
        with Vertical(id="box") as box:
            box.border_title = Content(self._title)
            yield from self.body()
        yield KeyBar()

    def body(self) -> ComposeResult:
        """Yield what goes in the box."""
        raise NotImplementedError

    def close(self, result: T | None) -> None:
        """Give the result. A second key or click that was already on its way does nothing."""
        if self.is_active:
            self.dismiss(result)

    def action_cancel(self) -> None:
        self.close(None)

    def on_click(self, event: Click) -> None:
        if event.widget is self:
            self.close(None)
