"""Turns what a user typed into a corpus. A name wins over a path; `./name` is always a path."""

import os
from pathlib import Path

from msgspec.structs import replace

from mummery_corpora import FOLDER
from mummery_engine.background import Progress
from mummery_engine.errors import CorpusError
from mummery_engine.folders import Folders
from mummery_engine.library.stored import CorpusKind, find_stored, folded, stored_names
from mummery_engine.reading.files import origin_of
from mummery_engine.script import Origin
from mummery_engine.settings import Settings

SERIES = "marigold"
FAIRY_BOOKS = "lang"
BUNDLED: dict[str, CorpusKind] = {SERIES: "script", FAIRY_BOOKS: "tales"}


def kind_of(name: str, folders: Folders) -> CorpusKind | None:
    """Return what a bundled or stored corpus holds, or None for any other name."""
    if bundled := BUNDLED.get(folded(name)):
        return bundled
    stored = find_stored(name, folders)
    return stored.manifest.kind if stored else None


def locate_script(name_or_path: str, folders: Folders, encoding: str = "") -> Origin:
    """Return the files of a script corpus."""
    if kind_of(name_or_path, folders) == "tales":
        raise CorpusError(
            f"{name_or_path} holds tales, not scripts. Use it for a story, or choose a script "
            f"corpus such as {SERIES}."
        )
    return locate_texts(name_or_path, folders, encoding)


def locate_lore(
    name_or_path: str, settings: Settings, folders: Folders, progress: Progress
) -> Path:
    """Return the counts for a corpus of tales, learning them first if need be."""
    if kind_of(name_or_path, folders) == "script":
        raise CorpusError(
            f"{name_or_path} holds scripts, not tales. Use it for a scene, or choose a corpus of "
            f"tales such as {FAIRY_BOOKS}."
        )
    if folded(name_or_path) == FAIRY_BOOKS:
        return FOLDER / "lang.counts"
    if (stored := find_stored(name_or_path, folders)) and stored.counts.is_file():
        return stored.counts

    from mummery_engine.library.learned import learned

    origin = locate_texts(name_or_path, folders, settings.corpora.encoding)
    return learned(origin, folders.cache, settings.corpora.spacy_model, progress)


def locate_texts(name_or_path: str, folders: Folders, encoding: str = "") -> Origin:
    """Return the files of a corpus of either kind. A named one knows its own encoding."""
    name = folded(name_or_path)
    if name == SERIES:
        return origin_of(FOLDER / SERIES)
    if stored := find_stored(name, folders):
        return stored.origin
    if name == FAIRY_BOOKS:
        raise CorpusError(
            "Mummery comes with counts from the Fairy Books, but not their text. "
            f"Get it with 'mummery corpus fetch {FAIRY_BOOKS}'."
        )
    path = existing(name_or_path)
    if path is None:
        raise CorpusError(
            f"There is no corpus, file or folder called {name_or_path!r}. {advice(name, folders)}"
        )
    if not path.is_file() and not path.is_dir():
        raise CorpusError(
            f"{path} is a pipe or a device, which can't be read twice. "
            f"Store its text first with 'mummery corpus add NAME {path}'."
        )
    return replace(origin_of(path), encoding=encoding or None)


def existing(typed: str) -> Path | None:
    """Return the path that a user typed, if there is anything there."""
    # Unlike Path's methods, these take an unknown ~user or an overlong name calmly.
    path = os.path.expanduser(typed)  # noqa: PTH111
    return Path(path) if os.path.exists(path) else None  # noqa: PTH110


def advice(name: str, folders: Folders) -> str:
    """Say what to do about a name that is not installed."""
    from difflib import get_close_matches

    from mummery_engine.library.catalogue import catalogue

    installed = [*BUNDLED, *stored_names(folders)]
    match get_close_matches(folded(name), [*installed, *catalogue()], n=1):
        case [close] if close in installed:
            return f"Did you mean {close}?"
        case [close]:
            return f"Get {close} with 'mummery corpus fetch {close}'."
        case _:
            return "Check the path, or see the names with 'mummery corpus list'."
