"""Writes a compiled corpus to a file part by part, and maps it back into memory.

A file is a checksum of the rest, the arrays' bytes, a description, and where that starts.
"""

import hashlib
import mmap
from pathlib import Path
from typing import BinaryIO

import msgspec
import numpy as np
import xxhash

from mummery_engine.corpus.arrays import Array
from mummery_engine.corpus.compiled import Corpus

_ALIGNMENT = 64
_NUMBER = 8  # bytes in the checksum, and in the description's place

_Entry = tuple[str, tuple[int, ...], int]  # an array's type, shape and place in the file


class Packer:
    """Writes one corpus. Only one thread may use it at a time."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._checksum = xxhash.xxh3_64()
        file.write(bytes(_NUMBER))

    def stow(self, part: object) -> msgspec.Raw:
        """Write a part's arrays now, so that they can be dropped. Return what stands for it."""
        return msgspec.Raw(msgspec.msgpack.encode(part, enc_hook=self._write_array))

    def finish(self, corpus: Corpus) -> None:
        """Write whatever has not been stowed."""
        description = memoryview(self.stow(corpus))
        place = self._file.tell()
        self._write(description)
        self._write(place.to_bytes(_NUMBER))
        self._file.seek(0)
        self._file.write(self._checksum.digest())

    def _write_array(self, array: Array) -> _Entry:
        self._write(bytes(-self._file.tell() % _ALIGNMENT))
        place = self._file.tell()
        self._write(array.ravel().view(np.uint8).data)
        return array.dtype.str, array.shape, place

    def _write(self, data: bytes | memoryview) -> None:
        self._checksum.update(data)
        self._file.write(data)


def unpack(path: Path) -> Corpus | None:
    """Return the corpus in a file, unless the file is missing or damaged."""
    try:
        with path.open("rb") as file:
            # Checking the map would bring every page of it into the process's memory.
            if file.read(_NUMBER) != hashlib.file_digest(file, xxhash.xxh3_64).digest():
                return None
            data = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    except OSError:
        return None

    def mapped(_type: type, entry: _Entry) -> Array:
        dtype, shape, place = entry
        return np.ndarray(shape, dtype, data, place)

    description = data[int.from_bytes(data[-_NUMBER:]) : -_NUMBER]
    return msgspec.msgpack.decode(description, type=Corpus, dec_hook=mapped)
