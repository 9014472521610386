"""Lists the corpora that can be used or fetched."""

from typing import Literal

from msgspec import Struct

from mummery_engine.errors import CorpusError
from mummery_engine.folders import Folders
from mummery_engine.library.catalogue import catalogue
from mummery_engine.library.locating import FAIRY_BOOKS, SERIES
from mummery_engine.library.stored import CorpusKind, find_stored, stored_names

State = Literal["bundled", "installed", "fetchable", "unusable"]


class Entry(Struct, frozen=True):
    """One row of the list. An unusable corpus has no kind, and `about` says what is wrong."""

    name: str
    kind: CorpusKind | None
    state: State
    about: str

    @property
    def ready(self) -> bool:
        """Whether pieces can be written from it now."""
        return self.state in ("bundled", "installed")


_BUNDLED = (
    Entry(SERIES, "script", "bundled", "A model-written science-fiction comedy series"),
    Entry(FAIRY_BOOKS, "tales", "bundled", "Counts from the Fairy Books; fetch it for their text"),
)


def entries(folders: Folders) -> list[Entry]:
    """Return the bundled corpora, then the stored ones, then the rest of the catalogue."""
    found = {entry.name: entry for entry in _BUNDLED}
    for name in stored_names(folders):
        try:
            if stored := find_stored(name, folders):
                found[name] = Entry(name, stored.manifest.kind, "installed", stored.manifest.about)
        except CorpusError as error:
            found[name] = Entry(name, None, "unusable", str(error))
    for name, collection in catalogue().items():
        found.setdefault(name, Entry(name, collection.kind, "fetchable", collection.about))
    return [*found.values()]
