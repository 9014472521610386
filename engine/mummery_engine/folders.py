"""Where Mummery keeps things."""

import os
from pathlib import Path

import platformdirs
from msgspec import Struct


class Folders(Struct, frozen=True):
    """Folders for what must last, what can be rebuilt, and `config.toml`. They may not exist."""

    data: Path
    cache: Path
    config: Path


def user_folders() -> Folders:
    """Return the folders under `MUMMERY_HOME` if it is set, or else the platform's usual ones."""
    if home := os.environ.get("MUMMERY_HOME"):
        # Path.expanduser would raise at an unknown ~user, which a shell takes as written.
        root = Path(os.path.expanduser(home)).absolute()  # noqa: PTH111
        return Folders(data=root, cache=root / "cache", config=root)
    usual = platformdirs.PlatformDirs("mummery", appauthor=False)
    return Folders(usual.user_data_path, usual.user_cache_path, usual.user_config_path)
