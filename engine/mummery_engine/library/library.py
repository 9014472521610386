"""The async face of the library, reached as `Engine.library`."""

import asyncio
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec import structs

from mummery_engine import background
from mummery_engine.background import Progress, unreported
from mummery_engine.errors import CorpusError
from mummery_engine.folders import Folders
from mummery_engine.library import storing
from mummery_engine.library.aliases import corrected
from mummery_engine.library.catalogue import collection_for
from mummery_engine.library.contents import (
    Summary,
    TalesSummary,
    as_pieces,
    read_contents,
    summarise,
)
from mummery_engine.library.copying import copy_texts
from mummery_engine.library.listing import Entry, entries
from mummery_engine.library.locating import (
    BUNDLED,
    FAIRY_BOOKS,
    advice,
    kind_of,
    locate_texts,
)
from mummery_engine.library.stored import (
    COUNTS,
    TEXTS,
    CorpusKind,
    Manifest,
    Stored,
    find_stored,
    folded,
    is_stored,
)
from mummery_engine.pieces import Piece
from mummery_engine.reading.decoding import clean
from mummery_engine.reading.files import fingerprint
from mummery_engine.script import Origin, Script
from mummery_engine.settings import Settings

_MOST_NAMED = 3  # paths, in a corpus's description


class _Study(NamedTuple):
    summary: Summary
    understood: tuple[str, ...]  # the files worth reading again


class Library:
    """Lists, inspects, stores and removes corpora. Cancelled work leaves nothing behind."""

    def __init__(self, settings: Settings, folders: Folders) -> None:
        self._settings = settings.corpora
        self._folders = folders
        # By fingerprint and the kind asked for. A script is often shown, added, and shown again.
        self._last_script: dict[tuple[bytes, CorpusKind | None], _Study] = {}

    async def list(self) -> Sequence[Entry]:
        """Return what is installed and what can be fetched."""
        return await asyncio.to_thread(entries, self._folders)

    async def show(
        self, corpus: str, progress: Progress = unreported, *, tales: bool = False
    ) -> Summary:
        """Read a name, file or folder, and say what was understood. `tales` is for a path."""
        return await background.run(
            lambda report: self._study(*self._locate(corpus, tales), report).summary, progress
        )

    async def export(
        self, corpus: str, progress: Progress = unreported, *, tales: bool = False
    ) -> Sequence[Piece]:
        """Return a corpus as it was read: one piece for each scene or tale."""

        def read(report: Progress) -> Sequence[Piece]:
            origin, kind = self._locate(corpus, tales)
            return as_pieces(origin, read_contents(origin, kind, report))

        return await background.run(read, progress)

    async def add(
        self,
        name: str,
        paths: Sequence[Path],
        progress: Progress = unreported,
        *,
        tales: bool = False,
        aliases: Mapping[str, str] | None = None,
        replace: bool = False,
    ) -> Summary:
        """Store a copy of files and folders under a name, if they can be read."""
        self._check_name(name, replace)
        with storing.new_copy(self._folders) as copy:
            labels, notes = await background.run(
                lambda report: copy_texts(paths, copy / TEXTS, report), progress
            )
            manifest = Manifest(
                kind="tales" if tales else "script",
                copy=copy.name,
                files=tuple(labels),
                about=_described(paths),
                encoding=self._settings.encoding or None,
                aliases=corrected({}, aliases or {}),
            )
            summary = await self._install(name, copy, manifest, replace, progress, guess=not tales)
        return structs.replace(summary, notes=(*notes, *summary.notes))

    async def fetch(
        self,
        source: str,
        progress: Progress = unreported,
        *,
        name: str = "",
        tales: bool = False,
        replace: bool = False,
    ) -> Summary:
        """Download and store a collection from the catalogue, or a book by its Gutenberg id."""
        from mummery_engine.library.downloading import download

        usual, collection = collection_for(source, tales)
        name = name or usual
        self._check_name(name, replace, fetched_as=usual)
        with storing.new_copy(self._folders) as copy:
            labels = await download(collection.books, self._settings.mirror, copy / TEXTS, progress)
            manifest = Manifest(collection.kind, copy.name, tuple(labels), collection.about)
            return await self._install(name, copy, manifest, replace, progress)

    async def alias(
        self, name: str, aliases: Mapping[str, str], progress: Progress = unreported
    ) -> Summary:
        """Read each speaker on the left as the one on the right. An empty name undoes that."""

        def change(report: Progress) -> Summary:
            stored = find_stored(name, self._folders)
            if stored is None or stored.manifest.kind != "script":
                raise CorpusError(
                    f"Only stored scripts have aliases, and {name} is not one. "
                    "Store a copy with 'mummery corpus add NAME PATH --alias OTHER=NAME'."
                )
            origin = structs.replace(
                stored.origin, aliases=corrected(stored.manifest.aliases, aliases)
            )
            summary = self._study(origin, "script", report).summary
            storing.set_aliases(stored, origin.aliases, self._folders)
            return summary

        return await background.run(change, progress)

    async def remove(self, name: str) -> None:
        """Delete what `add` or `fetch` stored under a name. The originals are never touched."""
        if is_stored(name, self._folders):
            await asyncio.to_thread(storing.uninstall, name, self._folders)
            self._last_script = {}
        elif folded(name) in BUNDLED:
            raise CorpusError(f"{name} comes with Mummery. Only stored corpora can be removed.")
        else:
            raise CorpusError(f"No corpus is stored as {name!r}. {advice(name, self._folders)}")

    def _locate(self, corpus: str, tales: bool) -> tuple[Origin, CorpusKind | None]:
        origin = locate_texts(corpus, self._folders, self._settings.encoding)
        return origin, kind_of(corpus, self._folders) or ("tales" if tales else None)

    def _check_name(self, name: str, replace: bool, fetched_as: str = "") -> None:
        if folded(name) in BUNDLED and folded(name) != fetched_as:
            raise CorpusError(f"{name} comes with Mummery. Choose another name.")
        storing.check_free(name, self._folders, replace)

    async def _install(
        self,
        name: str,
        copy: Path,
        manifest: Manifest,
        replace: bool,
        progress: Progress,
        *,
        guess: bool = False,
    ) -> Summary:
        """Read a copy and store it. With `guess`, its texts decide what kind it is."""
        origin = structs.replace(Stored(copy.parent, manifest).origin, name=folded(name))
        summary, understood = await background.run(
            lambda report: self._take_in(origin, None if guess else manifest.kind, copy, report),
            progress,
        )
        kind = "tales" if isinstance(summary, TalesSummary) else "script"
        manifest = structs.replace(manifest, kind=kind, files=understood)
        # A few renames, made without a pause so that cancelling can't come between them.
        storing.install(name, copy, manifest, self._folders, replace)
        return summary

    def _take_in(
        self, origin: Origin, kind: CorpusKind | None, copy: Path, progress: Progress
    ) -> _Study:
        """Study a new copy, and count it if it is of tales."""
        study = self._study(origin, kind, progress)
        if isinstance(study.summary, TalesSummary) and origin.name != FAIRY_BOOKS:
            from mummery_engine.stories.learning import learn

            learn(origin, copy / COUNTS, self._settings.spacy_model, progress)
        return study

    def _study(self, origin: Origin, kind: CorpusKind | None, progress: Progress) -> _Study:
        """Read a corpus, unless it has the very texts of the last script that was read."""
        texts = fingerprint(origin)
        if known := self._last_script.get((texts, kind)):
            return _Study(structs.replace(known.summary, name=origin.name), known.understood)
        contents = read_contents(origin, kind, progress)
        if not isinstance(contents, Script):
            return _Study(summarise(origin, contents), tuple(origin.files))
        understood = tuple(dict.fromkeys(work.file for work in contents.works))
        study = _Study(summarise(origin, contents), understood)
        self._last_script = {(texts, kind): study, (texts, "script"): study}
        return study


def _described(paths: Sequence[Path]) -> str:
    named = clean(", ".join(path.absolute().name for path in paths[:_MOST_NAMED]))
    return f"{named} and {len(paths) - _MOST_NAMED} more" if len(paths) > _MOST_NAMED else named
