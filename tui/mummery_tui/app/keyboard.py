"""How the app takes keys: as the user has mapped them, and in the order they were typed."""

from collections.abc import Mapping

from textual import on
from textual.app import App
from textual.events import Event, Key
from textual.message import Message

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
        is_taken = isinstance(event, Key) and not event.is_forwarded and self._take(event)
        if not is_taken:
            await super().on_event(event)

    def _take(self, key: Key) -> bool:
        """Deal with a key that the screens would get wrong, and say whether this was one."""
        if key.key == "enter" and self.focused:
            # Its priority bindings would act before a box had the letters that arrived with it.
            return self.focused.post_message(_CaughtUp(key))
        if key.key == "ctrl+c" and key.key in self._keys_for("quit") and not self._has_marked():
            self.exit()  # dialogs and the palette would keep it from the app's bindings
            return True
        return False

    @on(_CaughtUp)
    async def _go_on(self, message: _CaughtUp) -> None:
        await super().on_event(message.key)

    def _keys_for(self, name: str) -> list[str]:
        return self._remapped.get(name, keys.NAMED[name].key).split(",")

    def _has_marked(self) -> bool:
        """Say whether the user has marked text to copy. A box marks all of its own on entry."""
        # By attribute, since importing the widgets that have one would delay the first line.
        marked = getattr(self.focused, "selected_text", "")
        is_partial = marked not in ("", getattr(self.focused, "value", ""))
        return is_partial or bool(self.screen.get_selected_text())
