"""Says what the app is, and lists the keys as they are mapped."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from mummery_tui.app import keys
from mummery_tui.app.access import app_of
from mummery_tui.app.dialogs.dialog import Dialog

_WELCOME = (
    "Mummery writes new scenes, tales and plays from the texts you bring. "
    "Read one, rework its lines, then rate it or export it. Every piece is kept in the history."
)


class Help(Dialog[None]):
    """One column of keys in a narrow terminal, and two in a wide one."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,question_mark,f1,q", "cancel", "Close"),
    ]

    def __init__(self) -> None:
        super().__init__("Help")

    def body(self) -> ComposeResult:
        sections = [self._section(title, section) for title, section in keys.SECTIONS.items()]
        with VerticalScroll():
            yield Static(_WELCOME, id="welcome")
            with Container(id="columns"):
                for column in (sections[:2], sections[2:]):
                    yield Static(Content("\n").join(column), classes="keys")

    def _section(self, title: str, bindings: Sequence[Binding]) -> Content:
        rows = (
            Content.assemble(
                (app_of(self).key_for(str(key.id)).rjust(6), "bold $text-primary"),
                f"  {key.description:<14}",
                (f"{key.tooltip}\n", "$foreground-muted"),
            )
            for key in bindings
        )
        return Content.assemble((f"{title}\n", "bold"), *rows)
