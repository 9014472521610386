"""Keeps recently used corpora open, and notices when their files change."""

import threading
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from mummery_engine.background import Progress
from mummery_engine.folders import Folders
from mummery_engine.library.locating import locate_lore, locate_script
from mummery_engine.settings import Settings

if TYPE_CHECKING:
    from mummery_engine.corpus.compiled import Corpus
    from mummery_engine.scenes.critic import Critic
    from mummery_engine.stories.lore import Lore

T = TypeVar("T")

_KEPT = 16
_PATIENCE = 0.1  # seconds


class Shelf:
    """Opens each thing once, however many threads ask for it."""

    def __init__(self, settings: Settings, folders: Folders) -> None:
        self._settings = settings
        self._folders = folders
        self._open: dict[Hashable, tuple[object, Any]] = {}
        self._turns: dict[Hashable, threading.Lock] = {}
        self._lock = threading.Lock()

    def corpus(self, names: Sequence[str], progress: Progress) -> "Corpus":
        """Return a script corpus, or a blend of several."""
        from mummery_engine.corpus.cache import open_corpus

        encoding = self._settings.corpora.encoding
        origins = [locate_script(name, self._folders, encoding) for name in dict.fromkeys(names)]
        version = [(origin, [*origin.files], _stamps(origin.files.values())) for origin in origins]
        cache = self._folders.cache
        return self._get(
            tuple(names), version, lambda: open_corpus(origins, cache, progress), progress
        )

    def lore(self, name: str, progress: Progress) -> "Lore":
        """Return what was learned from a corpus of tales."""
        from mummery_engine.stories.lore import load_lore

        path = locate_lore(name, self._settings, self._folders, progress)
        return self._get(path, _stamps([path]), lambda: load_lore(path), progress)

    def critic(self, progress: Progress) -> "Critic":
        """Return the language model that chooses among candidates."""
        from mummery_engine.scenes.critic import load_critic

        model = self._settings.critic.model
        return self._get(model, None, lambda: load_critic(model, progress), progress)

    def _get(self, key: Hashable, version: object, load: Callable[[], T], progress: Progress) -> T:
        with self._turn(key, progress):
            entry = self._open.get(key)
            if entry is None or entry[0] != version:
                entry = (version, load())
            with self._lock:
                self._open.pop(key, None)
                self._open[key] = entry
                if len(self._open) > _KEPT:
                    del self._open[next(iter(self._open))]
            thing: T = entry[1]
            return thing

    @contextmanager
    def _turn(self, key: Hashable, progress: Progress) -> Iterator[None]:
        turn = self._turns.setdefault(key, threading.Lock())
        while not turn.acquire(timeout=_PATIENCE):
            progress("", 0, 0)  # raises if the caller has given up
        try:
            yield
        finally:
            turn.release()


def _stamps(paths: Iterable[Path]) -> list[tuple[int, int, int] | None]:
    return [*map(_stamp, paths)]


def _stamp(path: Path) -> tuple[int, int, int] | None:
    try:
        state = path.stat()
    except OSError:  # the reader names a file that it can't use
        return None
    return state.st_size, state.st_mtime_ns, state.st_ctime_ns
