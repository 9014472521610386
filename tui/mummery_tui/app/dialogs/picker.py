"""Asks for one of a few things."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.visual import Visual
from textual.widgets import OptionList

from mummery_tui.app.dialogs.dialog import Dialog


class Picker(Dialog[int]):
    """Gives the index of the choice."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "choose", "Choose", priority=True)]

    def __init__(self, title: str, choices: Sequence[Visual], spaced: bool = False) -> None:
        super().__init__(title)
        rows = [row for choice in choices for row in ((choice, None) if spaced else (choice,))]
        self._list = OptionList(*rows, compact=True)
        self.set_class(spaced, "spaced")

    def body(self) -> ComposeResult:
        yield self._list

    def action_choose(self) -> None:
        self.close(self._list.highlighted)

    def on_option_list_option_selected(self) -> None:
        self.action_choose()
