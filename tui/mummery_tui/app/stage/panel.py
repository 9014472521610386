"""The side panel, which says what to write next."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.events import DescendantFocus
from textual.message import Message
from textual.widgets import Button, Static

from mummery_engine.errors import MummeryError
from mummery_engine.requests import Request
from mummery_tui.app.access import app_of
from mummery_tui.app.stage.options import OPTIONS, Option, request_of, texts_of
from mummery_tui.app.typed import typed_list
from mummery_tui.app.widgets.completion import complete_last, complete_name, complete_path
from mummery_tui.app.widgets.fields import Choice, Entry, Field

_NAMES_SHOWN = 12


class Panel(VerticalScroll, can_focus=False, inherit_bindings=False):
    """Shows only the fields that matter for the chosen kind and method."""

    SCOPED_CSS = False
    DEFAULT_CSS = """
    Panel {
        padding: 0 1;
        & > #write { width: 100%; margin: 1 0; }
        & > #hint { color: $foreground-muted; visibility: hidden; }
        &:focus-within > #hint { visibility: visible; }
    }
    .tall Panel > Field { margin-top: 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "write", "Write", priority=True),
        Binding("down", "move(1)", "Field", key_display="↑↓"),
        Binding("up", "move(-1)", show=False),
        Binding("escape", "leave", "Back"),
    ]

    class Submitted(Message):
        """The user wants what the fields ask for."""

        def __init__(self, request: Request) -> None:
            super().__init__()
            self.request = request

    class Left(Message):
        """The user wants the page back."""

    def __init__(self) -> None:
        super().__init__()
        self._controls = {option.id: self._control(option) for option in OPTIONS}
        self._fields = {
            option: Field(option.label, self._controls[option.id]) for option in OPTIONS
        }
        self._hint = Static(id="hint")
        self._names: dict[str, list[str]] = {}
        self._untouched: dict[str, str] = {}
        self._fill_defaults()

    def compose(self) -> ComposeResult:
        yield from self._fields.values()
        yield Button("Write", variant="primary", compact=True, id="write", action="write")
        yield self._hint

    def enter(self) -> None:
        """Put the cursor in the first field."""
        self._controls["kind"].focus()

    def request(self) -> Request:
        """Return what the fields ask for."""
        return request_of(self.texts, self._defaults)

    def fill(self, **texts: str) -> None:
        """Set some fields, by id."""
        for id, text in texts.items():
            self._controls[id].value = text

    def use(self, corpus: str, tales: bool, blend: bool) -> None:
        """Choose a corpus, and a kind that suits it."""
        if tales:
            self.fill(kind="story")
        elif self.texts["kind"] == "story":
            self.fill(kind="scene")
        self._fill_defaults()
        if tales:
            self.fill(**{"story-corpus": corpus})
        elif blend:
            self.fill(corpus=", ".join(dict.fromkeys([*typed_list(self.texts["corpus"]), corpus])))
        else:
            self.fill(corpus=corpus, cast="", about="")

    @property
    def corpora(self) -> Sequence[str]:
        """The script corpora that are chosen."""
        return typed_list(self.texts["corpus"]) or app_of(self).engine.settings.scene.corpus

    @property
    def texts(self) -> dict[str, str]:
        """What each field holds, by id."""
        return {id: control.value for id, control in self._controls.items()}

    def action_write(self) -> None:
        self.post_message(self.Submitted(self.request()))

    def action_leave(self) -> None:
        self.post_message(self.Left())

    def action_move(self, by: int) -> None:
        (self.screen.focus_next if by > 0 else self.screen.focus_previous)("Panel *")

    def on_choice_changed(self) -> None:
        self._fill_defaults()

    def on_descendant_focus(self, event: DescendantFocus) -> None:
        self._explain(next((option for option in OPTIONS if option.id == event.widget.id), None))

    @property
    def _defaults(self) -> Request:
        defaults: Request = getattr(app_of(self).engine.settings, self._controls["kind"].value)
        return defaults

    def _fill_defaults(self) -> None:
        """Give the kind's settings to the fields that the user has not changed."""
        for id, text in texts_of(self._defaults).items():
            now = self._controls[id].value
            if id != "kind" and self._untouched.get(id, now) == now:
                self._controls[id].value = self._untouched[id] = text
        for option, field in self._fields.items():
            field.display = option.applies(self.texts)

    def _control(self, option: Option) -> Choice | Entry:
        if option.choices:
            return Choice(option.choices, option.id)
        complete = partial(complete_last, complete=partial(self._complete, option))
        return Entry(option.id, placeholder=option.placeholder, complete=complete)

    def _complete(self, option: Option, typed: str) -> str | None:
        name = complete_name(typed, self._names.get(option.id, ()))
        return name or (complete_path(typed) if option.field == "corpus" else None)

    @work(exclusive=True)
    async def _explain(self, option: Option | None) -> None:
        self._hint.update(Content(option.help if option else ""))
        if option and option.field in ("corpus", "cast"):
            with suppress(MummeryError):  # writing will report a wrong corpus
                names = self._names[option.id] = await self._names_for(option)
                offer = ", ".join(names[:_NAMES_SHOWN]) + "…" * (len(names) > _NAMES_SHOWN)
                self._hint.update(
                    Content.assemble(f"{option.help} Tab completes.\n\n", (offer, "$foreground"))
                )

    async def _names_for(self, option: Option) -> list[str]:
        engine = app_of(self).engine
        if option.id == "cast":
            return list(await engine.cast(self.corpora))
        kind = "script" if option.id == "corpus" else "tales"
        return [
            entry.name
            for entry in await engine.library.list()
            if entry.ready and entry.kind == kind
        ]
