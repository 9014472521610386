"""A dialog of fields, which stays open and says why when they are wrong."""

from typing import ClassVar, TypeVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Button, Static

from mummery_engine.errors import MummeryError
from mummery_tui.app.dialogs.dialog import Dialog
from mummery_tui.app.failures import worded

T = TypeVar("T")


class Form(Dialog[T]):
    """Enter submits from any field."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit", "Done", priority=True),
        Binding("down", "app.focus_next", "Field", key_display="↑↓"),
        Binding("up", "app.focus_previous", show=False),
    ]

    def __init__(self, title: str, verb: str) -> None:
        super().__init__(title)
        self.button = Button(verb, variant="primary", compact=True)
        self._remark = Static(id="remark")

    def body(self) -> ComposeResult:
        yield from self.fields()
        yield self._remark
        yield self.button

    def fields(self) -> ComposeResult:
        """Yield the fields."""
        raise NotImplementedError

    async def submit(self) -> T | None:
        """Return the result, or None to stay open. A `MummeryError` is shown in the form."""
        raise NotImplementedError

    def remark(self, text: Content) -> None:
        """Say something under the fields."""
        self._remark.update(text)

    @on(Button.Pressed)
    def action_submit(self) -> None:
        if not self.button.disabled:
            self.button.disabled = True
            self._submit()

    @work
    async def _submit(self) -> None:
        try:
            if (result := await self.submit()) is not None:
                self.close(result)
        except MummeryError as error:
            self.remark(worded(error))
        finally:
            self.button.disabled = False
