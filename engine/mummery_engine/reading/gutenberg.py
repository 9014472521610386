"""Finds a book between Project Gutenberg's licence header and footer."""

import re

from msgspec import Struct

_HEADER_REACH = 40_000
_START = re.compile(
    r"\n ?(?:\*{3} ?START OF TH(?:E|IS) PROJECT GUTENBERG[^*]{0,300}\*{3}"
    r"|\*END\*? ?THE SMALL PRINT).*"
)
_END = re.compile(
    r"\n ?(?:\*{3} ?END OF TH(?:E|IS) PROJECT GUTENBERG"
    r"|E(?i:nd of (?:the |this )?Project Gutenberg))"
)
_CREDITS = re.compile(
    r"(?:\s*(?:(?:This )?e-?(?:text|book) (?:was )?)?"
    r"(?:produced|prepared|transcribed|scanned) (?:by|from) .*(?:\n.+)*)+",
    re.IGNORECASE,
)
_TITLE = re.compile(r"\nTitle: +(.+)")
_OLD_TITLE = re.compile(r"Project Gutenberg(?:'s)? E-?(?:text|book),? (?:of )?(.+?),? by ", re.I)


class Book(Struct, frozen=True):
    """A text without its licence. `text` starts on line `first_line` of the file."""

    text: str
    first_line: int
    title: str  # empty unless a header gives it
    licence_lines: int


def find_book(text: str) -> Book:
    """Cut off the header, the producers' credits and the footer. Other texts come back whole."""
    start, title = 0, ""
    if header := _START.search("\n" + text[:_HEADER_REACH]):
        start = header.end() - 1
        if named := _TITLE.search(text, 0, start) or _OLD_TITLE.search(text, 0, start):
            title = named[1].strip()
        if credit := _CREDITS.match(text, start):
            start = credit.end()
    end = footer.start() if (footer := _END.search(text, start)) else len(text)
    before = text.count("\n", 0, start)
    return Book(text[start:end], before + 1, title, before + text.count("\n", end))
