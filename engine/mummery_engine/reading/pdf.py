"""Takes the text out of a PDF, with its indents and blank lines and without its page numbers."""

import re
import threading
from collections import Counter
from contextlib import closing
from itertools import pairwise

import pypdfium2
from msgspec import Struct

from mummery_engine.errors import CorpusError
from mummery_engine.reading import labels
from mummery_engine.reading.decoding import clean
from mummery_engine.reading.files import check_size
from mummery_engine.reading.passages import Unwrapped

_POINTS_IN_A_COLUMN = 7.2  # 12-point Courier
_DEEPEST_INDENT = 100  # columns
_DIGITS = re.compile(r"\d+")
_LINE = re.compile(r"[^\s][^\r\n]*+")
# PDFium may be used by only one thread at a time.
_PDFIUM = threading.Lock()


class _Line(Struct, gc=False):
    text: str
    left: float
    bottom: float
    height: float


def unwrap_pdf(content: bytes, name: str) -> Unwrapped:
    """Return a PDF's text, whose rows count as its lines."""
    pages = _without_furniture(_pages(content, name))
    if not any(pages):
        raise CorpusError(
            f"{name} has no text, only pictures of pages: it looks like a scan. "
            "Run it through text recognition (OCR) first."
        )
    margin = min(line.left for page in pages for line in page)
    leading = _leading(pages)
    rows: list[str] = []
    for page in pages:
        for above, line in zip([None, *page], page, strict=False):
            if rows and _has_gap(above, line, leading, rows[-1]):
                rows.append("")
            indent = round((line.left - margin) / _POINTS_IN_A_COLUMN)
            rows.append(" " * min(indent, _DEEPEST_INDENT) + line.text)
    return Unwrapped("\n".join(rows))


def _leading(pages: list[list[_Line]]) -> float:
    """Return the points from one line to the next: the least step that is not an odd one out."""
    steps = sorted(a.bottom - b.bottom for page in pages for a, b in pairwise(page))
    return next((step for step in steps[len(steps) // 10 :] if step > 5), 12)


def _has_gap(above: _Line | None, line: _Line, leading: float, last_row: str) -> bool:
    if above is None:
        return labels.ends_sentence(last_row) or line.text.partition("(")[0].isupper()
    return not -1 < above.bottom - line.bottom < min(leading * 1.35, line.height * 1.7)


def _pages(content: bytes, name: str) -> list[list[_Line]]:
    pages, size = [], 0
    with _PDFIUM, closing(_open(content, name)) as document:
        for page in document:
            with closing(page), closing(page.get_textpage()) as text:
                check_size(name, size := size + text.count_chars())
                pages.append(_lines(text))
    return pages


def _open(content: bytes, name: str) -> pypdfium2.PdfDocument:
    try:
        return pypdfium2.PdfDocument(content)
    except pypdfium2.PdfiumError as error:
        if "password" in str(error):
            raise CorpusError(f"{name} needs a password. Save a copy without one.") from error
        raise


def _lines(page: pypdfium2.PdfTextPage) -> list[_Line]:
    lines = []
    # PDFium joins the lines on either side of a hyphen, and puts this mark in its place.
    for found in _LINE.finditer(page.get_text_range().replace("\ufffe", "-")):
        index = pypdfium2.raw.FPDFText_GetCharIndexFromTextIndex(page, found.start())
        if index >= 0 and (text := clean(found[0]).strip()):
            left, bottom, _, top = page.get_charbox(index, loose=True)
            lines.append(_Line(text, left, bottom, max(top - bottom, 10)))
    return lines


def _without_furniture(pages: list[list[_Line]]) -> list[list[_Line]]:
    """Drop page numbers, and the headers and footers that most pages repeat."""
    edges = [_edges(page) for page in pages]
    repeats = Counter(_shape(line) for lines in edges for line in lines)
    furniture = {
        id(line)
        for lines in edges
        for line in lines
        if labels.PAGE_NUMBER.match(line.text) or repeats[_shape(line)] > max(2, len(pages) * 0.7)
    }
    return [[line for line in page if id(line) not in furniture] for page in pages]


def _edges(page: list[_Line]) -> list[_Line]:
    """Return the lines at the very top and foot of a page."""
    ordered = sorted(page, key=lambda line: line.bottom)
    return [line for line in ordered if line.bottom in (ordered[0].bottom, ordered[-1].bottom)]


def _shape(line: _Line) -> tuple[str, int]:
    return _DIGITS.sub("0", line.text), round(line.bottom)
