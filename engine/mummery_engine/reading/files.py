"""Finds the files of a corpus, and holds them to the size limit."""

import os
import re
from pathlib import Path

import xxhash

from mummery_engine.errors import CorpusError
from mummery_engine.script import Origin

SIZE_LIMIT = 250_000_000
"""The most bytes that one file may hold, or expand to."""

_SYSTEM_FILES = re.compile(r"[.~]|__MACOSX$|__pycache__$|Thumbs\.db$|desktop\.ini$")


def origin_of(path: Path) -> Origin:
    """Describe a file, or the visible files under a folder in natural order (ep2 before ep10)."""
    if not path.exists():
        raise missing(path)
    if not path.is_dir():
        return Origin(path.stem, {path.name: path})
    if not os.access(path, os.R_OK):
        raise CorpusError(f"Can't read the folder {path}. Check its permissions.")
    found = {file.relative_to(path).as_posix(): file for file in path.rglob("*") if file.is_file()}
    labels = sorted(filter(_is_visible, found), key=_natural_order)
    if not labels:
        raise CorpusError(f"The folder {path} is empty. Put your texts in it, or name a file.")
    return Origin(path.resolve().name, {label: found[label] for label in labels})


def read_bytes(path: Path) -> bytes:
    """Return a file's content, which is neither empty nor past the size limit."""
    try:
        check_size(path.name, path.stat().st_size)
        with path.open("rb") as file:
            # A pipe or a device has no size until it has been read.
            content = file.read() if path.is_file() else file.read(SIZE_LIMIT + 1)
    except OSError as error:
        raise CorpusError(
            f"Can't read {path}: {error.strerror}. Check the path and its permissions."
        ) from error
    check_size(path.name, len(content))
    if not content:
        raise empty(path.name)
    return content


def fingerprint(origin: Origin) -> bytes:
    """Return a hash of a corpus's texts and how they are to be read, wherever they lie."""
    digest = xxhash.xxh3_128(ascii((list(origin.files), origin.encoding, origin.aliases)).encode())
    for path in origin.files.values():
        try:
            digest.update(xxhash.xxh3_128_digest(read_bytes(path)))
        except CorpusError:  # the reader names a file that it can't use
            digest.update(b"unread")
    return digest.digest()


def check_size(name: str, size: int) -> None:
    """Refuse a file that holds, or expands to, more bytes than the limit."""
    if size > SIZE_LIMIT:
        raise too_large(name)


def too_large(name: str) -> CorpusError:
    """Return the error for a file past the limit."""
    return CorpusError(
        f"{name} holds or expands to more than {SIZE_LIMIT // 1_000_000} MB, the limit for one "
        "file. Split it into smaller files in one folder."
    )


def missing(path: Path) -> CorpusError:
    """Return the error for a path with nothing at it."""
    return CorpusError(f"There is no file or folder at {path}. Check the path.")


def empty(name: str) -> CorpusError:
    """Return the error for a file with nothing in it."""
    return CorpusError(f"{name} is empty. Give a file that has text in it.")


def _is_visible(label: str) -> bool:
    return not any(map(_SYSTEM_FILES.match, label.split("/")))


def _natural_order(label: str) -> tuple[str, str]:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), label.casefold()), label
