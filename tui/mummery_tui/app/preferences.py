"""What the app remembers between runs. Losing it costs nothing, so failures are quiet."""

from contextlib import suppress
from pathlib import Path

import msgspec

from mummery_tui.app.themes import DARK

_FILE = "app.json"


class Preferences(msgspec.Struct, frozen=True):
    """Choices made inside the app, as opposed to in `config.toml`."""

    theme: str = DARK.name


def recall(folder: Path) -> Preferences:
    """Return the saved preferences, or the defaults."""
    try:
        return msgspec.json.decode((folder / _FILE).read_bytes(), type=Preferences)
    except (OSError, ValueError):
        return Preferences()


def remember(folder: Path, preferences: Preferences) -> None:
    """Save the preferences for the next run."""
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        (folder / _FILE).write_bytes(msgspec.json.encode(preferences))
