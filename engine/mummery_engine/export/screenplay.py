"""A piece as the paragraphs that every paged format is made of."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal

from mummery_engine.export.text import paragraphs
from mummery_engine.lines import Heading, Line, Speech
from mummery_engine.pieces import Piece

Element = Literal["heading", "action", "character", "parenthetical", "dialogue", "prose"]
Paragraph = tuple[Element, str]

# XML can't hold these, and a line break would start another element.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]+")


def body(piece: Piece) -> list[Paragraph]:
    """Return what follows a piece's title, each paragraph as one line of printable text."""
    if piece.kind == "story":
        return [("prose", one_line(text)) for text in paragraphs(piece.lines)]
    return [(element, one_line(text)) for element, text in _script(piece.lines)]


def roles(piece: Piece) -> list[str]:
    """Return a play's cast list."""
    return [one_line(f"{role.name}, {role.description}".rstrip(", ")) for role in piece.cast]


def one_line(text: str) -> str:
    """Put a space for each stretch of control characters."""
    return text if text.isprintable() else _UNPRINTABLE.sub(" ", text).strip()


def _script(lines: Iterable[Line]) -> Iterator[Paragraph]:
    for line in lines:
        if isinstance(line, Speech):
            yield "character", line.speaker
            if line.parenthetical:
                yield "parenthetical", f"({line.parenthetical})"
            yield "dialogue", line.text
        else:
            yield "heading" if isinstance(line, Heading) else "action", line.text
