"""The formats that pieces can be written in."""

import json
from collections.abc import Sequence
from pathlib import PurePath
from typing import Literal

import msgspec

from mummery_engine.export.fdx import as_fdx
from mummery_engine.export.fountain import as_fountain
from mummery_engine.export.text import as_text
from mummery_engine.export.webpage import as_html
from mummery_engine.pieces import Piece
from mummery_engine.settings import ExportSettings

Format = Literal["text", "json", "fountain", "fdx", "html", "pdf"]

SUFFIXES: dict[Format, str] = {
    "text": ".txt",
    "json": ".json",
    "fountain": ".fountain",
    "fdx": ".fdx",
    "html": ".html",
    "pdf": ".pdf",
}
_OTHER_SUFFIXES: dict[str, Format] = {"": "text", ".jsonl": "json", ".htm": "html"}


def format_of(path: PurePath) -> Format | None:
    """Return the format that a file's extension stands for, if it stands for one."""
    by_suffix = {suffix: format for format, suffix in SUFFIXES.items()} | _OTHER_SUFFIXES
    return by_suffix.get(path.suffix.lower())


def render(pieces: Sequence[Piece], format: Format, settings: ExportSettings) -> bytes:
    """Return the contents of one file that holds the pieces. All but PDF are UTF-8."""
    match format:
        case "text":
            return "\n".join(map(as_text, pieces)).encode(errors="replace")
        case "json":
            return _as_json(pieces)
        case "fountain":
            return as_fountain(pieces).encode()
        case "fdx":
            return as_fdx(pieces)
        case "html":
            return as_html(pieces).encode()
        case "pdf":
            from mummery_engine.export.pdf import as_pdf

            return as_pdf(pieces, settings.font)


def _as_json(pieces: Sequence[Piece]) -> bytes:
    try:
        return msgspec.json.Encoder().encode_lines(pieces)
    except UnicodeEncodeError:  # a path that is not UTF-8, which JSON can hold only as escapes
        return "".join(f"{json.dumps(msgspec.to_builtins(each))}\n" for each in pieces).encode()
