"""One-row form fields: a label beside a box that completes, or beside a few choices."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive
from textual.widget import Widget
from textual.widgets import Input, Label

from mummery_tui.app.widgets.completion import Completer


class Choice(Widget, can_focus=True):
    """One of a few words. Arrows or a click move to the next."""

    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,space", "turn(1)", "Change", key_display="← →"),
        Binding("left", "turn(-1)", show=False),
    ]

    value = reactive("", init=False)

    class Changed(Message):
        """Another word was chosen."""

        def __init__(self, choice: "Choice") -> None:
            super().__init__()
            self.choice = choice

        @property
        def control(self) -> "Choice":
            return self.choice

    def __init__(self, words: Sequence[str], id: str) -> None:
        super().__init__(id=id)
        self.words = words
        self.set_reactive(Choice.value, words[0])

    def render(self) -> Content:
        return Content.assemble(
            ("‹ ", "$foreground-muted"), self.value, (" ›", "$foreground-muted")
        )

    def watch_value(self) -> None:
        self.post_message(self.Changed(self))

    def action_turn(self, by: int) -> None:
        self.value = self.words[(self.words.index(self.value) + by) % len(self.words)]

    def on_click(self) -> None:
        self.action_turn(1)


class Entry(Input):
    """A box whose suggestion Tab accepts. With nothing to accept, Tab moves on as usual."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("tab", "complete", show=False)]

    def __init__(
        self,
        id: str,
        value: str = "",
        placeholder: str = "",
        complete: Callable[[str], str | None] | None = None,
    ) -> None:
        suggester = Completer(complete) if complete else None
        super().__init__(value, placeholder, id=id, suggester=suggester, compact=True)
        self._complete = complete

    def action_complete(self) -> None:
        whole = self._complete(self.value) if self._complete and self.value else None
        if whole and whole != self.value:
            self.value = whole
            self.action_end()
        else:
            self.screen.focus_next()


class Field(Horizontal):
    """A labelled row."""

    DEFAULT_CSS = """
    Field {
        height: auto;
        & > Label { width: 10; color: $foreground-muted; }
        &:focus-within > Label { color: $text-primary; text-style: bold; }
        & > .control { width: 1fr; height: 1; background: $panel 55%; }
        & > .control:focus { background: $primary 20%; background-tint: transparent; }
    }
    """

    def __init__(self, label: str, control: Widget) -> None:
        super().__init__(Label(label, markup=False), control.add_class("control"))
