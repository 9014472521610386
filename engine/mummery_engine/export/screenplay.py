"""A piece as the paragraphs that every paged format is made of."""

import re
from collections.abc import Iterable
from html import escape
from operator import itemgetter
from typing import Literal

from mummery_engine.export.text import paragraphs
from mummery_engine.lines import Heading, Line, Speech
from mummery_engine.pieces import Piece

Element = Literal["heading", "action", "character", "parenthetical", "dialogue", "prose"]
Paragraph = tuple[Element, str]

# XML can't hold these, and a line break would start another element.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]+")


def body(piece: Piece, as_markup: bool = False) -> list[Paragraph]:
    """Return what follows a piece's title as lines of printable text, escaped if for markup."""
    found = _prose(piece.lines) if piece.kind == "story" else _script(piece.lines)
    # Few pieces need either change, and one look at the whole is quicker than one at each line.
    whole = "".join(map(itemgetter(1), found))
    if not whole.isprintable():
        found = [(element, one_line(text)) for element, text in found]
    if as_markup and any(mark in whole for mark in "&<>"):
        found = [(element, marked_up(text)) for element, text in found]
    return found


def roles(piece: Piece) -> list[str]:
    """Return a play's cast list."""
    return [one_line(f"{role.name}, {role.description}".rstrip(", ")) for role in piece.cast]


def one_line(text: str) -> str:
    """Put a space for each stretch of control characters."""
    return text if text.isprintable() else _UNPRINTABLE.sub(" ", text).strip()


def marked_up(text: str) -> str:
    """Return a text as one line of HTML or XML content."""
    return escape(one_line(text), quote=False)


def _prose(lines: Iterable[Line]) -> list[Paragraph]:
    return [("prose", text) for text in paragraphs(lines)]


def _script(lines: Iterable[Line]) -> list[Paragraph]:
    found: list[Paragraph] = []
    for line in lines:
        if isinstance(line, Speech):
            found.append(("character", line.speaker))
            if line.parenthetical:
                found.append(("parenthetical", f"({line.parenthetical})"))
            found.append(("dialogue", line.text))
        else:
            found.append(("heading" if isinstance(line, Heading) else "action", line.text))
    return found
