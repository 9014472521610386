"""The box in which the user plays a part, with that character's likely next words."""

from collections.abc import Sequence
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.events import Click
from textual.message import Message
from textual.style import Style
from textual.widgets import Input, Static

from mummery_engine.lines import Speech
from mummery_tui.app.access import app_of
from mummery_tui.app.stage.desk import Desk
from mummery_tui.app.typed import typed_text
from mummery_tui.app.widgets.typesetting import speaker_name


class Improv(Vertical):
    """Adds the user's speeches to the desk's manuscript, each followed by an answer."""

    DEFAULT_CSS = """
    Improv {
        height: 4;
        padding: 0 1;
        & > Input:focus { background-tint: transparent; }
        & > #suggestions { height: 1; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "say", "Say it", priority=True),
        Binding("tab", "accept", "Take the word"),
        Binding("down", "turn(1)", "Other words", key_display="↑↓"),
        Binding("up", "turn(-1)", show=False),
        Binding("escape", "leave", "Stop improvising"),
    ]

    class Left(Message):
        """The user has stopped playing."""

    def __init__(self, desk: Desk, corpora: Sequence[str], speaker: str) -> None:
        super().__init__(classes="pane")
        self._desk, self._corpora, self._speaker = desk, corpora, speaker
        self._box = Input(
            placeholder="Type your line, or press Enter to let the others talk",
            compact=True,
            select_on_focus=False,
        )
        self._row = Static(id="suggestions")
        self._row.auto_links = False
        self.suggestions: list[str] = []
        self._chosen = 0
        self._suggested_for = ""
        name = speaker_name(speaker, desk.page.script.palette)
        self.border_title = Content.assemble("You are ", name)

    def compose(self) -> ComposeResult:
        yield self._box
        yield self._row

    def on_mount(self) -> None:
        self._box.focus()
        self._suggest()

    def on_input_changed(self) -> None:
        self._suggest()

    def action_say(self) -> None:
        if text := typed_text(self._box.value):
            self._desk.extend(Speech(self._speaker, text))
        self._box.clear()
        self._desk.answer(self._speaker)

    def action_accept(self, place: int | None = None) -> None:
        # Words that were meant for an earlier text would replace the letters typed since.
        if self.suggestions and self._suggested_for == self._box.value:
            word = self.suggestions[self._chosen if place is None else place]
            self._box.value = continued(self._box.value, word)
            self._box.action_end()
            self._show([])
        self._box.focus()

    def action_turn(self, by: int) -> None:
        self._show(self.suggestions, (self._chosen + by) % (len(self.suggestions) or 1))

    def action_leave(self) -> None:
        self.post_message(self.Left())

    def on_click(self, event: Click) -> None:
        if (place := event.style.meta.get("word")) is not None:
            self.action_accept(place)

    @work(exclusive=True)
    async def _suggest(self) -> None:
        typed = self._box.value
        words = await app_of(self).engine.next_words(self._corpora, self._speaker, typed)
        self._suggested_for = typed
        self._show(words)

    def _show(self, suggestions: list[str], chosen: int = 0) -> None:
        self.suggestions, self._chosen = suggestions, chosen
        words = (
            Content.styled(
                f" {word} ", "bold reverse $primary" if place == chosen else "$foreground-muted"
            ).stylize(Style.from_meta({"word": place}))
            for place, word in enumerate(suggestions)
        )
        self._row.update(Content(" ").join(words))


def continued(typed: str, word: str) -> str:
    """Add a suggestion, in place of the last word if that is unfinished."""
    if typed[-1:].isalnum() or typed.endswith(("'", "’")):
        typed = typed.rpartition(" ")[0]
    return f"{typed.rstrip()} {word} ".lstrip()
