"""Keeps compiled corpora on disk, named by their content, so that each is compiled once."""

import logging
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import xxhash

from mummery_engine.background import Progress
from mummery_engine.corpus.compiled import Corpus
from mummery_engine.corpus.packing import Packer, unpack
from mummery_engine.reading.files import fingerprint
from mummery_engine.script import Origin

_ENGINE = Path(__file__).parents[1]

log = logging.getLogger(__name__)


def open_corpus(origins: Sequence[Origin], folder: Path, progress: Progress) -> Corpus:
    """Return a corpus or blend from the cache, compiling it if no sound, current copy is there."""
    path = folder / "corpora" / f"{_place_key(origins)}-{_content_key(origins)}.corpus"
    return unpack(path) or _compile_once(origins, path, progress)


def forget(origin: Origin, folder: Path) -> None:
    """Delete what was compiled from a corpus, alone or in a blend."""
    _delete((folder / "corpora").glob(f"*{_place_key([origin])}*.corpus"))


def _delete(paths: Iterable[Path]) -> None:
    for path in paths:
        with suppress(OSError):  # Windows keeps a file that is still mapped
            path.unlink()


def _compile_once(origins: Sequence[Origin], path: Path, progress: Progress) -> Corpus:
    """Take turns with other processes. A cache that can't be written only costs time."""
    from filelock import FileLock

    from mummery_engine.corpus.compiling import compile_origins
    from mummery_engine.corpus.heap import trim_heap

    def keep_waiting() -> bool:
        progress("Waiting for another compile", 0, 1)  # raises if the caller has given up
        return False

    place = path.name.partition("-")[0]
    lock = FileLock(path.with_name(f"{place}.lock"))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with lock.acquire(cancel_check=keep_waiting):
            if corpus := unpack(path):
                return corpus
            _delete(path.parent.glob(f"{place}-*"))
            with _replacing(path) as file:
                packer = Packer(file)
                packer.finish(compile_origins(origins, progress, packer.stow))
            trim_heap()
    except OSError as error:
        log.warning("Can't keep the compiled corpus in %s: %s.", path.parent, error.strerror)
    return unpack(path) or compile_origins(origins, progress)


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    """Give a file its name only when it is whole."""
    unfinished = path.with_suffix(".part")
    try:
        with unfinished.open("wb") as file:
            yield file
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def _place_key(origins: Sequence[Origin]) -> str:
    """Name where a corpus lives, so that a new version of it replaces the old."""
    places = [os.path.commonpath([p.absolute() for p in o.files.values()]) for o in origins]
    return "+".join(xxhash.xxh3_64_hexdigest(os.fsencode(place)) for place in places)


def _content_key(origins: Sequence[Origin]) -> str:
    """Cover the texts, how they are to be read, and the code that reads and compiles them."""
    digest = xxhash.xxh3_128()
    code = sorted(
        [
            *_ENGINE.glob("reading/**/*.py"),
            *_ENGINE.glob("corpus/*.py"),
            *_ENGINE.glob("corpus/*.txt"),
            *_ENGINE.glob("corpus/*.json"),
        ]
    )
    for path in [_ENGINE / "decency.py", *code]:
        digest.update(path.read_bytes())
    for origin in origins:
        digest.update(fingerprint(origin))
    return digest.hexdigest()
