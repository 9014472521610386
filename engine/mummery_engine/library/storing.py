"""Changes the data folder. A corpus appears, changes or goes in one step, or not at all."""

import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from filelock import FileLock
from msgspec.structs import replace

from mummery_engine.errors import CorpusError
from mummery_engine.export.saving import replacing, save
from mummery_engine.folders import Folders
from mummery_engine.library.stored import (
    COPY_PREFIX,
    MANIFEST,
    Manifest,
    Stored,
    find_stored,
    folder_for,
    is_stored,
    root,
)

_ABANDONED_AFTER = 24 * 3600  # seconds


@contextmanager
def new_copy(folders: Folders) -> Iterator[Path]:
    """Give an empty folder to fill and `install`. It goes if it has not been installed."""
    with _writing(folders):
        workshop = root(folders) / ".unfinished"
        copy = workshop / f"{COPY_PREFIX}{secrets.token_hex(4)}"
        copy.mkdir(parents=True)
        try:
            _clear_abandoned(workshop)
            yield copy
        finally:
            shutil.rmtree(copy, ignore_errors=True)


def check_free(name: str, folders: Folders, may_replace: bool) -> None:
    """Refuse a name that can't be stored under, or not without losing another corpus."""
    folder_for(name, folders)
    if is_stored(name, folders) and not may_replace:
        raise CorpusError(
            f"There is already a corpus called {name}. Choose another name, or add --replace."
        )


def install(name: str, copy: Path, manifest: Manifest, folders: Folders, may_replace: bool) -> None:
    """Make a filled copy the corpus of this name."""
    with _turn(folders):
        check_free(name, folders, may_replace)
        folder = folder_for(name, folders)
        folder.mkdir(exist_ok=True)
        _forget_compiled(name, folders)
        with replacing(folder / MANIFEST) as unfinished:
            unfinished.write_bytes(_encoded(manifest))
            copy.rename(folder / manifest.copy)
        _clear_copies(folder, but=manifest.copy)


def set_aliases(stored: Stored, aliases: dict[str, str], folders: Folders) -> None:
    """Change the names that a stored corpus's speakers are read under."""
    with _turn(folders):
        if not (stored.folder / stored.manifest.copy).is_dir():
            raise CorpusError(f"{stored.folder.name} has just been replaced or removed. Try again.")
        save(stored.folder / MANIFEST, _encoded(replace(stored.manifest, aliases=aliases)))


def uninstall(name: str, folders: Folders) -> None:
    """Delete a corpus's manifest and copies. Anything else in its folder stays."""
    with _turn(folders):
        folder = folder_for(name, folders)
        _forget_compiled(name, folders)
        (folder / MANIFEST).unlink(missing_ok=True)
        _clear_copies(folder)
        with suppress(OSError):
            folder.rmdir()


def _forget_compiled(name: str, folders: Folders) -> None:
    """The cache holds a corpus's whole text, so it goes when the corpus does."""
    from mummery_engine.corpus.cache import forget

    with suppress(CorpusError):  # a damaged record no longer says where the texts were
        if stored := find_stored(name, folders):
            forget(stored.origin, folders.cache)


@contextmanager
def _writing(folders: Folders) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CorpusError(
            f"Can't write in {root(folders)}: {error.strerror}. "
            "Make room there, or set MUMMERY_HOME to a folder you can write in."
        ) from error


@contextmanager
def _turn(folders: Folders) -> Iterator[None]:
    with _writing(folders), FileLock(root(folders) / ".lock"):
        yield


def _encoded(manifest: Manifest) -> bytes:
    return msgspec.json.format(msgspec.json.encode(manifest))


def _clear_copies(folder: Path, but: str = "") -> None:
    for copy in folder.glob(COPY_PREFIX + "[0-9a-f]" * 8):
        if copy.name != but:
            shutil.rmtree(copy, ignore_errors=True)


def _clear_abandoned(workshop: Path) -> None:
    """Delete what a process that was killed left behind."""
    for copy in workshop.iterdir():
        with suppress(OSError):  # its owner has just finished with it
            if time.time() - copy.stat().st_mtime > _ABANDONED_AFTER:
                shutil.rmtree(copy)
