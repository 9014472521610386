"""Checks the user's own keys, so that none is silently dead."""

import re
from collections.abc import Mapping

from textual.binding import Binding
from textual.keys import Keys, key_to_character

from mummery_engine.errors import SettingsError
from mummery_tui.app import keys

# The keys that work together on each screen, beside those that work everywhere.
_TOGETHER = (
    [*keys.WRITING, *keys.PLAYING, *keys.SELECTED, *keys.REVISING, *keys.SHARING, *keys.RATING],
    [*keys.HISTORY, *keys.SHARING, *keys.RATING],
    [*keys.BLIND, *keys.RATING],
    keys.CORPORA,
)
_MODIFIERS = re.compile(r"^(?:(?:alt|ctrl|hyper|meta|shift|super)\+)*")


def checked_keymap(table: Mapping[str, str]) -> dict[str, str]:
    """Return the `[tui.keys]` table, or name its first fault."""
    keymap = {
        name: ",".join(_key_named(key, name) for key in given.split(","))
        for name, given in table.items()
    }
    if unknown := [name for name in keymap if name not in keys.NAMED]:
        raise SettingsError(
            f"[tui.keys] has no command called {unknown[0]!r}. "
            f"Choose from: {', '.join(keys.NAMED)}."
        )
    for screen in _TOGETHER:
        owners: dict[str, str] = {}
        for name in (str(binding.id) for binding in (*screen, *keys.ROOMS, *keys.GENERAL)):
            for key in keymap.get(name, keys.NAMED[name].key).split(","):
                if owners.setdefault(key, name) != name:
                    raise SettingsError(
                        f"[tui.keys] leaves {key} to both {owners[key]} and {name}. "
                        "Give one of them another key."
                    )
    return keymap


def _key_named(key: str, command: str) -> str:
    """Return Textual's name for a key, such as question_mark for "?"."""
    key = key.strip()
    bare = _MODIFIERS.sub("", key)
    if len(bare) != 1 and bare not in {each.value for each in Keys} and not key_to_character(bare):
        raise SettingsError(
            f"[tui.keys] gives {command} the unknown key {key!r}. "
            'Write one like "z", "f9" or "ctrl+r".'
        )
    return next(iter(Binding.make_bindings([Binding(key, "")]))).key
