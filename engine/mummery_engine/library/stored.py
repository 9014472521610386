"""The layout of a stored corpus: a manifest, and the folder of texts and counts that it names.

    corpora/NAME/corpus.json
    corpora/NAME/copy-3f9a1c07/texts/…
    corpora/NAME/copy-3f9a1c07/counts      for tales

Only the manifest is ever rewritten, in one step, so a corpus is always whole.
"""

import os
import re
import unicodedata
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from mummery_engine.errors import CorpusError
from mummery_engine.folders import Folders
from mummery_engine.script import Origin

CorpusKind = Literal["script", "tales"]

MANIFEST = "corpus.json"
TEXTS = "texts"
COUNTS = "counts"
COPY_PREFIX = "copy-"
VERSION = 1

# Windows keeps device names for itself in every folder.
_NAME = re.compile(r"(?!(?:con|prn|aux|nul|com\d|lpt\d)$)\w[\w-]{0,59}")


class Manifest(Struct, frozen=True):
    """What a stored corpus holds, and how to read it."""

    kind: CorpusKind
    copy: Annotated[str, Meta(pattern=rf"^{COPY_PREFIX}\w+$")]
    files: tuple[str, ...]  # under `TEXTS`, in reading order
    about: str = ""
    encoding: str | None = None
    aliases: dict[str, str] = {}
    version: int = VERSION


class _Versioned(Struct):
    version: int


class Stored(Struct, frozen=True):
    """A corpus in the data folder."""

    folder: Path
    manifest: Manifest

    @property
    def counts(self) -> Path:
        return self.folder / self.manifest.copy / COUNTS

    @property
    def origin(self) -> Origin:
        files = _paths(self.folder / self.manifest.copy / TEXTS, self.manifest.files).copy()
        return Origin(_name_of(self.folder), files, self.manifest.encoding, self.manifest.aliases)


@lru_cache(maxsize=32)
def _paths(texts: Path, labels: tuple[str, ...]) -> dict[str, Path]:
    """Every request asks for these, and making a path costs more than checking its file."""
    return {label: under(texts, label) for label in labels}


def under(folder: Path, name: str) -> Path:
    """Return a path whose bytes are UTF-8 in every locale, so that all of them can find it."""
    return folder / os.fsdecode(name.encode())


def folded(name: str) -> str:
    """Spell a name one way, since some file systems ignore case or decompose accents."""
    return unicodedata.normalize("NFC", name.strip().lower())


def root(folders: Folders) -> Path:
    """Return the folder that holds every stored corpus."""
    return folders.data / "corpora"


def folder_for(name: str, folders: Folders) -> Path:
    """Return where a corpus of this name belongs, which is always directly under the root."""
    if not _NAME.fullmatch(folded(name)):
        raise CorpusError(
            f"{name!r} can't be a corpus's name. Use up to 60 letters, digits, hyphens and "
            "underscores, such as my-show."
        )
    return under(root(folders), folded(name))


def is_stored(name: str, folders: Folders) -> bool:
    """Say whether `add` or `fetch` stored a corpus under this name, sound or not."""
    return bool(_NAME.fullmatch(folded(name))) and (folder_for(name, folders) / MANIFEST).is_file()


def stored_names(folders: Folders) -> list[str]:
    """Return the names of the stored corpora, in alphabetical order."""
    names = (_name_of(manifest.parent) for manifest in root(folders).glob(f"*/{MANIFEST}"))
    return sorted(name for name in names if is_stored(name, folders))


def find_stored(name: str, folders: Folders) -> Stored | None:
    """Return the stored corpus of this name, if there is one."""
    if not is_stored(name, folders):
        return None
    folder = folder_for(name, folders)
    try:
        content = (folder / MANIFEST).read_bytes()
        if msgspec.json.decode(content, type=_Versioned).version > VERSION:
            raise CorpusError(f"A later Mummery stored {name}. Upgrade Mummery to use it.")
        return Stored(folder, msgspec.json.decode(content, type=Manifest))
    except (OSError, ValueError, msgspec.DecodeError) as error:
        raise CorpusError(
            f"The record of {name} is damaged. Restore it from its copy of the texts with "
            f"'mummery corpus add {name} {next(folder.glob(f'*/{TEXTS}'), 'PATH')} --replace'."
        ) from error


def _name_of(folder: Path) -> str:
    return os.fsencode(folder.name).decode(errors="replace")
