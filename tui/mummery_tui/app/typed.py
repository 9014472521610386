"""Makes sense of what was typed, pasted or dropped into a box."""

import os
import shlex
from contextlib import suppress
from pathlib import Path

from mummery_engine.library.locating import existing
from mummery_engine.reading.decoding import clean


def typed_text(text: str) -> str:
    """Return the text as one line, without control characters."""
    return " ".join(clean(text).split())


def typed_path(text: str) -> str:
    """Return a path without the quoting that a dropped file comes with."""
    text = text.strip()
    unquoted = text[1:-1] if text[:1] in ("'", '"') and text.endswith(text[0]) else text
    spellings = [text, unquoted]
    with suppress(ValueError):  # not one word, to a shell
        (unescaped,) = shlex.split(text)
        spellings.append(unescaped)
    return next(filter(existing, spellings), unquoted)


def located(path: str) -> Path:
    """Return a path in full. An unknown ~user is taken as it is written."""
    return Path(os.path.expanduser(path)).absolute()  # noqa: PTH111


def typed_list(text: str) -> list[str]:
    """Split a list at its commas, unless it is one path, which may have commas in it."""
    if existing(path := typed_path(text)):
        return [path]
    return [item.strip() for item in text.split(",") if item.strip()]
