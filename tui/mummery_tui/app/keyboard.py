"""How the app takes keys: as the user has mapped them, and in the order they were typed."""

from collections.abc import Mapping

from textual import on
from textual.app import App
from textual.events import Event, Key
from textual.message import Message
from textual.widgets import Input, TextArea

from mummery_tui.app import keys
from mummery_tui.app.keymap import checked_keymap


class _CaughtUp(Message):
    """Has come up from the focused widget, behind every key that was typed before `key`."""

    def __init__(self, key: Key) -> None:
        super().__init__()
        self.key = key


class KeyboardApp(App[None]):
    """The part of the app that deals with keys before any screen does."""

    def __init__(self, remapped: Mapping[str, str]) -> None:
        super().__init__()
        self._remapped = checked_keymap(remapped)

    def key_for(self, name: str) -> str:
        """Return how to write the first key of a command, as it is mapped."""
        return self.get_key_display(keys.NAMED[name].with_key(self._keys_for(name)[0]))

    def on_mount(self) -> None:
        self.set_keymap(self._remapped)

    async def on_event(self, event: Event) -> None:
        if isinstance(event, Key) and not event.is_forwarded:
            # Enter has priority bindings, which would act before a box had the letters that
            # arrived with it, as they do over a slow connection.
            if (
                event.key == "enter"
                and self.focused
                and self.focused.post_message(_CaughtUp(event))
            ):
                return
            # Dialogs and the palette would keep Ctrl+C from the app.
            if (
                event.key == "ctrl+c"
                and event.key in self._keys_for("quit")
                and not self._selected()
            ):
                self.exit()
                return
        await super().on_event(event)

    @on(_CaughtUp)
    async def _go_on(self, message: _CaughtUp) -> None:
        await super().on_event(message.key)

    def _keys_for(self, name: str) -> list[str]:
        return self._remapped.get(name, keys.NAMED[name].key).split(",")

    def _selected(self) -> bool:
        """Say whether the user has marked text to copy. A box marks all of its own on entry."""
        match self.focused:
            case Input(selected_text=marked, value=whole) if marked not in ("", whole):
                return True
            case TextArea(selected_text=marked) if marked:
                return True
        return bool(self.screen.get_selected_text())
