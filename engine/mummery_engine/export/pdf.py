"""PDF: scripts in standard screenplay layout, and tales as the pages of a book."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from io import BytesIO

from reportlab import rl_config
from reportlab.pdfgen.canvas import Canvas

from mummery_engine.export.fonts import COURIER, COURIER_BOLD, TIMES, Typeface
from mummery_engine.export.screenplay import one_line
from mummery_engine.export.typesetting import (
    CONTINUED,
    DEPTH,
    MARGIN,
    MORE,
    PAGE,
    STYLES,
    Compositor,
    Row,
    paragraphs_of,
)
from mummery_engine.pieces import Piece

# Points below the top margin.
_TITLE_DEPTH = 120
_FOLIO_DEPTH = DEPTH + 32
_NUMBER_DEPTH = -24

_FURNITURE = f"0123456789.{MORE}{CONTINUED}"

# ReportLab keeps one copy of each font for the whole process, and reads it by seeking.
_PRESS = threading.Lock()


def as_pdf(pieces: Sequence[Piece], font: str) -> bytes:
    """Return a document in which each piece starts a page. `font` is a TrueType file, or empty."""
    file = BytesIO()
    with _PRESS:
        rl_config.useA85 = False  # wrapping pages in ASCII is slow, and makes them larger
        canvas = Canvas(file, PAGE, invariant=True)
        canvas.setTitle(one_line(pieces[0].title) if pieces else "")
        canvas.setAuthor("")
        canvas.setSubject("")
        canvas.setCreator("Mummery")
        faces = _typefaces(pieces, font)
        for page in _pages(pieces, faces):
            _draw(canvas, page, faces)
        canvas.save()
    return file.getvalue()


def _typefaces(pieces: Sequence[Piece], font: str) -> dict[str, Typeface]:
    characters = set(_FURNITURE)
    for piece in pieces:
        for paragraphs in paragraphs_of(piece):
            characters.update(" ".join([text for _, text in paragraphs]))
    characters = {each for each in characters if not each.isspace()}
    kinds = {piece.kind for piece in pieces}
    standards = [TIMES] if "story" in kinds else []
    if kinds != {"story"}:
        standards += [COURIER, COURIER_BOLD]
    return {standard: Typeface(standard, characters, font) for standard in standards}


def _pages(pieces: Sequence[Piece], faces: Mapping[str, Typeface]) -> Iterator[list[Row]]:
    number = 0
    for piece in pieces:
        front, rest = paragraphs_of(piece)
        if front:
            yield from Compositor(faces, _TITLE_DEPTH).set(front)
        compositor = Compositor(faces)
        for page in compositor.set(rest):
            number += 1
            if piece.kind == "story":
                page.append(compositor.row("folio", str(number), _FOLIO_DEPTH))
            elif number > 1:
                page.insert(0, compositor.row("number", f"{number}.", _NUMBER_DEPTH))
            yield page


def _draw(canvas: Canvas, page: list[Row], faces: Mapping[str, Typeface]) -> None:
    pen = canvas.beginText()
    current = None
    for row in page:
        style = STYLES[row.part]
        pen.setTextOrigin(row.left, PAGE[1] - MARGIN - row.depth)
        for font, run in faces[style.font].runs(row.text):
            if current != (font, style.size):
                current = (font, style.size)
                pen.setFont(font, style.size)
            pen.textOut(run)
    canvas.drawText(pen)
    canvas.showPage()
