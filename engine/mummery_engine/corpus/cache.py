"""Keeps compiled corpora on disk, named by their content, and maps them back into memory.

A file is a checksum, the length of its description, the description, and the arrays' bytes.
"""

import logging
import mmap
import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import xxhash

from mummery_engine.background import Progress
from mummery_engine.corpus.arrays import Array
from mummery_engine.corpus.compiled import Corpus
from mummery_engine.errors import CorpusError
from mummery_engine.reading.files import read_bytes
from mummery_engine.script import Origin

_ENGINE = Path(__file__).parents[1]
_ALIGNMENT = 64
_HEADER = 16

log = logging.getLogger(__name__)


def open_corpus(origins: Sequence[Origin], folder: Path, progress: Progress) -> Corpus:
    """Return a corpus or blend from the cache, compiling it if no sound, current copy is there."""
    path = folder / "corpora" / f"{_place_key(origins)}-{_content_key(origins)}.corpus"
    if corpus := _load(path):
        return corpus

    from mummery_engine.corpus.compiling import compile_origins

    return _compile_once(path, lambda: compile_origins(origins, progress), progress)


def forget(origin: Origin, folder: Path) -> None:
    """Delete what was compiled from a corpus, alone or in a blend."""
    _delete((folder / "corpora").glob(f"*{_place_key([origin])}*.corpus"))


def _delete(paths: Iterable[Path]) -> None:
    for path in paths:
        with suppress(OSError):  # Windows keeps a file that is still mapped
            path.unlink()


def _compile_once(path: Path, build: Callable[[], Corpus], progress: Progress) -> Corpus:
    """Take turns with other processes. A cache that can't be written only costs time."""
    from filelock import FileLock

    def keep_waiting() -> bool:
        progress("Waiting for another compile", 0, 1)  # raises if the caller has given up
        return False

    place = path.name.partition("-")[0]
    lock = FileLock(path.with_name(f"{place}.lock"))
    corpus = None
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with lock.acquire(cancel_check=keep_waiting):
            if corpus := _load(path):
                return corpus
            corpus = build()
            _delete(path.parent.glob(f"{place}-*"))
            _save(corpus, path)
    except OSError as error:
        log.warning("Can't keep the compiled corpus in %s: %s.", path.parent, error.strerror)
    return _load(path) or corpus or build()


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
        ]
    )
    for path in [_ENGINE / "decency.py", *code]:
        digest.update(path.read_bytes())
    for origin in origins:
        digest.update(ascii((list(origin.files), origin.encoding, origin.aliases)).encode())
        for path in origin.files.values():
            with suppress(CorpusError):  # the reader names a file that it can't use
                digest.update(xxhash.xxh3_128_digest(read_bytes(path)))
    return digest.hexdigest()


def _save(corpus: Corpus, path: Path) -> None:
    chunks: list[Any] = []
    size = 0

    def set_aside(array: Array) -> tuple[str, tuple[int, ...], int]:
        nonlocal size
        place, padding = size, -array.nbytes % _ALIGNMENT
        chunks.extend((array.ravel().view(np.uint8), bytes(padding)))
        size += array.nbytes + padding
        return array.dtype.str, array.shape, place

    description = msgspec.msgpack.encode(corpus, enc_hook=set_aside)
    padding = bytes(-(_HEADER + len(description)) % _ALIGNMENT)
    chunks = [len(description).to_bytes(8), description, padding, *chunks]
    checksum = xxhash.xxh3_64()
    for chunk in chunks:
        checksum.update(chunk)
    unfinished = path.with_suffix(".part")
    try:
        with unfinished.open("wb") as file:
            file.writelines([checksum.digest(), *chunks])
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def _load(path: Path) -> Corpus | None:
    try:
        with path.open("rb") as file:
            data = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    except (OSError, ValueError):  # an empty file can't be mapped
        return None
    if xxhash.xxh3_64_digest(data[8:]) != data[:8]:
        return None
    end = _HEADER + int.from_bytes(data[8:_HEADER])
    base = end + -end % _ALIGNMENT

    def mapped(_type: type, entry: tuple[str, list[int], int]) -> Array:
        dtype, shape, place = entry
        return np.ndarray(shape, dtype, data, base + place)

    return msgspec.msgpack.decode(data[_HEADER:end], type=Corpus, dec_hook=mapped)
