"""Breaks paragraphs into rows and rows into pages. Lengths are in points, on US Letter."""

import re
from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from mummery_engine.export.fonts import COURIER, COURIER_BOLD, TIMES, Typeface, visible
from mummery_engine.export.screenplay import Element, body, one_line, roles
from mummery_engine.pieces import Piece

PAGE = (612, 792)
MARGIN = 72
DEPTH = PAGE[1] - 2 * MARGIN

MORE, CONTINUED = "(MORE)", " (CONT'D)"

_LOOKAHEAD = 5  # paragraphs that may have to stay together
_KEPT_ROWS = 3  # of each of them
_MOST_CUE_ROWS = 4  # when a speaker is cued again

# Chinese and Japanese have no spaces, and may break anywhere but before a closing mark.
_UNIT = re.compile(".[、。，！？：；」』）]?")

Part = Element | Literal["title", "play title", "tale title", "centred", "role", "number", "folio"]


class Style(NamedTuple):
    left: float
    width: float
    before: float = 0
    font: str = COURIER
    size: float = 12
    leading: float = 12
    align: float = 0  # the share of spare width that goes on the left
    indent: float = 0  # of the first row


STYLES: dict[Part, Style] = {
    "heading": Style(108, 432, before=24, font=COURIER_BOLD),
    "action": Style(108, 432, before=12),
    "character": Style(266.4, 273.6, before=12),
    "parenthetical": Style(223.2, 180),
    "dialogue": Style(180, 252),
    "title": Style(108, 432, font=COURIER_BOLD, align=0.5),
    "play title": Style(90, 432, font=COURIER_BOLD, size=18, leading=24, align=0.5),
    "centred": Style(126, 360, before=36, align=0.5),
    "role": Style(126, 360, before=12),
    "number": Style(108, 432, align=1),
    "tale title": Style(108, 396, font=TIMES, size=20, leading=28, align=0.5),
    "prose": Style(108, 396, font=TIMES, size=13, leading=18, indent=20),
    "folio": Style(108, 396, font=TIMES, size=11, align=0.5),
}


class Row(NamedTuple):
    """A line of print, with the depth of its baseline below the top margin."""

    part: Part
    text: str
    left: float
    depth: float


def paragraphs_of(piece: Piece) -> tuple[list[tuple[Part, str]], list[tuple[Part, str]]]:
    """Return the paragraphs of a piece's title page, which only a play has, and of the rest."""
    title = one_line(piece.title)
    front: list[tuple[Part, str]] = []
    rest: list[tuple[Part, str]] = [*body(piece)]
    if piece.kind == "play":
        front = [("play title", title.upper()), ("centred", one_line(piece.logline))]
        front += [("centred", "CHARACTERS" if piece.cast else "")]
        front += [("role", role) for role in roles(piece)]
    else:
        rest.insert(0, ("tale title", title) if piece.kind == "story" else ("title", title.upper()))
    return _printable(front), _printable(rest)


class Compositor:
    """Fills pages. A speech that passes the foot of one is marked, and cued again on the next."""

    def __init__(self, faces: Mapping[str, Typeface], depth: float = 0) -> None:
        self._pages: list[list[Row]] = [[]]
        self._faces = faces
        self._depth = depth
        self._speaker = ""

    def set(self, paragraphs: list[tuple[Part, str]]) -> list[list[Row]]:
        """Return the pages that hold the paragraphs."""
        wrapped = [(part, [*self._wrap(STYLES[part], text)]) for part, text in paragraphs]
        for index, (part, rows) in enumerate(wrapped):
            if part not in ("parenthetical", "dialogue"):
                self._speaker = ""
                self._begin(STYLES[part], _needed(wrapped[index : index + _LOOKAHEAD]))
            self._place(part, rows)
            if part == "character":
                self._speaker = paragraphs[index][1]
        return self._pages

    def row(self, part: Part, text: str, depth: float, indent: float = 0) -> Row:
        """Place one line of print across the page."""
        style = STYLES[part]
        left = style.left + indent
        if style.align:
            left += style.align * (style.width - self._faces[style.font].width(text) * style.size)
        return Row(part, text, left, depth)

    def _begin(self, style: Style, needed: float) -> None:
        if self._depth + needed > DEPTH:
            self._turn()
        elif self._pages[-1]:
            self._depth += style.before

    def _place(self, part: Part, rows: list[str]) -> None:
        style = STYLES[part]
        for index, text in enumerate(rows):
            # The last two rows of a paragraph stay together.
            if self._depth + style.leading * (2 if index == len(rows) - 2 else 1) > DEPTH:
                self._turn()
            self._depth += style.leading
            self._pages[-1].append(self.row(part, text, self._depth, 0 if index else style.indent))
        if part == "tale title":
            self._depth += style.leading

    def _turn(self) -> None:
        speaker, self._speaker = self._speaker, ""
        style = STYLES["character"]
        if speaker:
            self._pages[-1].append(self.row("character", MORE, self._depth + style.leading))
        self._pages.append([])
        self._depth = 0
        if speaker:
            self._place("character", [*self._wrap(style, speaker + CONTINUED)][:_MOST_CUE_ROWS])
        self._speaker = speaker

    def _wrap(self, style: Style, text: str) -> Iterator[str]:
        measure = self._faces[style.font].width
        full = style.width / style.size + 1e-6
        room = first = full - style.indent / style.size
        space = measure(" ")
        row: list[str] = []
        for word in text.split():
            width = measure(word)
            for index, unit in enumerate([word] if width <= first else _UNIT.findall(word)):
                gap = space if row and not index else 0
                needed = gap + (width if unit is word else measure(unit))
                if row and needed > room:
                    yield "".join(row)
                    row, room, needed, gap = [], full, needed - gap, 0
                row.append(f" {unit}" if gap else unit)
                room -= needed
        yield "".join(row)


def _needed(ahead: list[tuple[Part, list[str]]]) -> float:
    """Return the depth that keeps a heading or cue with the first rows of what it introduces."""
    depth = 0.0
    for part, rows in ahead:
        style = STYLES[part]
        depth += style.before + style.leading * min(len(rows), _KEPT_ROWS)
        if part not in ("heading", "character", "parenthetical"):
            break
    return depth


def _printable(paragraphs: list[tuple[Part, str]]) -> list[tuple[Part, str]]:
    return [(part, visible(text)) for part, text in paragraphs if text]
