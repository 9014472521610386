"""Opens Word documents and Excel workbooks."""

import io
import zipfile
from collections.abc import Iterator
from typing import TYPE_CHECKING

from mummery_engine.reading.columns import Record
from mummery_engine.reading.decoding import clean, clean_line
from mummery_engine.reading.documents import CUE_INDENT, Document, indent_of, prefix_for, table_row
from mummery_engine.reading.files import check_size
from mummery_engine.reading.passages import Unwrapped

if TYPE_CHECKING:
    from docx.text.paragraph import Paragraph
    from docx.text.parfmt import ParagraphFormat

_WIDEST_SHEET = 100


def zipped_files(content: bytes, name: str) -> list[str]:
    """Return the names in a zip archive, refusing one that would expand past the limit."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        check_size(name, sum(member.file_size for member in archive.infolist()))
        return archive.namelist()


def unwrap_word(content: bytes) -> Unwrapped:
    """Return a document's text. Its paragraphs count as its lines."""
    paragraphs = list(_paragraphs(content))
    # Where empty paragraphs part the speeches, the others are lines, as on a typewriter.
    is_typed = sum(not text.strip() for text in paragraphs) * 5 > len(paragraphs)
    document = Document()
    for number, text in enumerate(paragraphs, 1):
        for row in text.split("\n"):
            document.add(row, number)
        if not is_typed:
            document.add_gap()
    return document.unwrapped("")


def sheets(content: bytes) -> list[list[Record]]:
    """Return the records of each sheet in a workbook."""
    import openpyxl

    book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    return [
        [
            (row, ["" if cell is None else clean(str(cell)).replace("\n", " ") for cell in cells])
            for row, cells in enumerate(sheet.iter_rows(max_col=width, values_only=True))
            if any(cells)
        ]
        for sheet in book.worksheets
        if (width := min(sheet.max_column or _WIDEST_SHEET, _WIDEST_SHEET))
    ]


def _paragraphs(content: bytes) -> Iterator[str]:
    import docx
    from docx.table import Table

    prefixes: dict[str | None, str] = {}
    for block in docx.Document(io.BytesIO(content)).iter_inner_content():
        if isinstance(block, Table):
            for row in block.rows:
                cells = [clean_line(cell.text) for cell in row.cells]
                line = table_row(cells)
                yield from cells if line is None else [line]
            continue
        # Looking a style up takes longer than all the rest, so each is looked up once.
        if (style := block._p.style) not in prefixes:
            prefixes[style] = _style_prefix(block)
        prefix = prefixes[style] or _own_indent(block)
        text = clean(block.text)
        yield prefix + text.replace("\n", "\n" + prefix.lstrip("#")) if text.strip() else ""


def _style_prefix(paragraph: "Paragraph") -> str:
    style = paragraph.style
    if style is None:
        return ""
    return prefix_for((style.name or "").replace(" ", "")) or _margin(style.paragraph_format)


def _own_indent(paragraph: "Paragraph") -> str:
    layout = paragraph.paragraph_format
    if layout.alignment is not None and layout.alignment.name == "CENTER":
        return " " * CUE_INDENT
    return _margin(layout)


def _margin(layout: "ParagraphFormat") -> str:
    return indent_of(layout.left_indent.inches if layout.left_indent else 0)
