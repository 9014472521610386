"""Fountain (fountain.io/syntax). An element is forced only where its text would mislead."""

import re
from collections.abc import Iterator, Sequence

from mummery_engine.export.screenplay import Element, body, one_line, roles
from mummery_engine.pieces import Piece

_SLUG = re.compile(r"(?:INT|EXT|EST|INT\.?/EXT|I/E)[. ]", re.IGNORECASE)
_PLAIN_CUE = re.compile(r"[A-Z][A-Z0-9 .'-]*")
_MARKUP = re.compile(r"[\\*_]|(?<=\[)\[|(?<=\])\]")


def as_fountain(pieces: Sequence[Piece]) -> str:
    """Return one screenplay. After the first, each piece is a section on a new page."""
    parts: list[str] = []
    for piece in pieces:
        parts += _section(piece) if parts else _title_page(piece)
        parts += [_written(element, _escaped(text)) for element, text in body(piece)]
    return "\n".join(parts) + "\n"


def _title_page(piece: Piece) -> Iterator[str]:
    yield f"Title: {_escaped(one_line(piece.title)) or 'Untitled'}"
    if about := _about(piece):
        yield "Notes:"
        yield from (f"    {line}" for line in about)


def _section(piece: Piece) -> Iterator[str]:
    yield f"\n===\n\n# {_escaped(one_line(piece.title)) or 'Untitled'}"
    yield from (f"= {line}" for line in _about(piece))


def _about(piece: Piece) -> list[str]:
    return [_escaped(line) for line in (one_line(piece.logline), *roles(piece)) if line]


def _written(element: Element, text: str) -> str:
    match element:
        case "heading":
            return f"\n{text}" if _SLUG.match(text) else f"\n.{text}"
        case "character":
            is_plain = _PLAIN_CUE.fullmatch(text) and not _SLUG.match(text)
            return f"\n{text}" if is_plain else f"\n@{text}"
        case "action" | "prose":
            is_plain = text[:1].isalnum() and not text.isupper() and not _SLUG.match(text)
            return f"\n{text}" if is_plain else f"\n!{text}"
        case "parenthetical" | "dialogue":
            return f"~{text}" if text.startswith("~") else text  # the first marks a lyric


def _escaped(text: str) -> str:
    is_plain = not ("*" in text or "_" in text or "\\" in text or "[" in text or "]" in text)
    return text if is_plain else _MARKUP.sub(r"\\\g<0>", text)
