"""Lays out the paragraphs of a web page or a Word file as plain text."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import dropwhile

from mummery_engine.reading.columns import is_header
from mummery_engine.reading.passages import Unwrapped

CUE_INDENT = 22

_COLUMNS_IN_AN_INCH = 10
_DEEPEST_INDENT = 60
_INDENTS = {
    "character": CUE_INDENT,
    "speaker": CUE_INDENT,
    "parenthetical": 16,
    "dialog": 10,
    "dialogue": 10,
}
_HEADING_STYLE = re.compile(r"(?:scene)?heading\d?|slug(?:line)?|title|h[1-6]")
_NUMBER_OR_TIME = re.compile(r"[\d:.,\[\]()#\- ]*+")
_LONGEST_NAME = 48
_LONGEST_HEADER = 19


class Document:
    """Rows of text, each with the line of the file it came from."""

    def __init__(self) -> None:
        self._rows: list[str] = []
        self._numbers: list[int] = []

    def add(self, row: str, number: int) -> None:
        self._rows.append(row)
        self._numbers.append(number)

    def add_gap(self) -> None:
        """End a paragraph."""
        if self._rows and self._rows[-1]:
            self.add("", self._numbers[-1])

    def unwrapped(self, title: str) -> Unwrapped:
        return Unwrapped("\n".join(self._rows), self._numbers, " ".join(title.split()))


@lru_cache(maxsize=1024)
def prefix_for(styles: str) -> str:
    """Return the indent, or heading mark, that stands for styles or classes such as `Dialogue`."""
    for style in styles.lower().replace("-", "").replace("_", "").split():
        if _HEADING_STYLE.fullmatch(style):
            return "# "
        if style in _INDENTS:
            return " " * _INDENTS[style]
    return ""


def indent_of(inches: float) -> str:
    """Return the spaces that a typewriter would put for a margin."""
    return " " * min(_DEEPEST_INDENT, round(inches * _COLUMNS_IN_AN_INCH))


def table_row(cells: Iterable[str]) -> str | None:
    """Return a table's row as a line of a transcript, or None if the table only lays out a page."""
    texts = [" ".join(cell.split()) for cell in cells]
    if max(map(len, texts), default=0) <= _LONGEST_HEADER and is_header(texts):
        return ""
    if len(texts) < 2:
        return None
    first, *rest = list(dropwhile(_NUMBER_OR_TIME.fullmatch, texts)) or [""]
    rest = [text for text in rest if not _NUMBER_OR_TIME.fullmatch(text)] or rest[:1]
    if not any(rest):
        return f"[{first.strip('[]')}]" if first and not texts[0] else first
    return f"{first.rstrip(':')}: {' '.join(rest)}" if len(first) <= _LONGEST_NAME else None
