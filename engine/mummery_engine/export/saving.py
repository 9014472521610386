"""Writes a file whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mummery_engine.errors import ExportError


def save(path: Path, content: bytes) -> None:
    """Write a file. On failure, whatever was at `path` is still there, unchanged."""
    try:
        if path.exists() and not path.is_file():  # a pipe or a device must not be replaced
            path.write_bytes(content)
            return
        with replacing(Path(os.path.realpath(path))) as unfinished:
            unfinished.write_bytes(content)
    except OSError as error:
        raise ExportError(f"Can't write {path}: {error.strerror}. Choose another place.") from error


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a place to write, which takes the place of `path` if the block ends well."""
    unfinished = path.with_name(f".{secrets.token_hex(8)}.part")
    try:
        if path.exists():
            # Set first, so that a private file stays private and a read-only one refuses.
            unfinished.touch()
            shutil.copymode(path, unfinished)
        yield unfinished
        with unfinished.open("rb+") as file:
            os.fsync(file.fileno())
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
