"""Reads plain text, and the text inside documents, by its layout."""

import re

from mummery_engine.reading.gutenberg import find_book
from mummery_engine.reading.indented import read_indented
from mummery_engine.reading.messages import read_messages
from mummery_engine.reading.passages import Reading, Unwrapped
from mummery_engine.reading.transcripts import read_transcript

_LONGEST_USUAL_ROW = 1000  # characters, on average
_NAME = r"[A-ZÀ-ÞА-Я][\w'’\-]{0,30}+"
_RUN_ON_CUE = re.compile(
    rf" (?<=[.?!…\])\"”] )(?<!\b[MD][rRsS]\. )(?<!\bM[rR][sS]\. )"
    rf"(?=(?:(?:M[rR][sS]?|D[rR])\. )?{_NAME}(?: {_NAME}){{0,2}}(?: \([^()]{{0,80}}+\))?: )"
)


def read_plain(unwrapped: Unwrapped) -> Reading:
    """Return the works in a chat, an indented screenplay, a transcript or a printed play."""
    book = find_book(unwrapped.text)
    body = _unrolled(Unwrapped(book.text, unwrapped.numbers[book.first_line - 1 :]))
    reading = read_messages(body.text) or read_indented(body.text) or read_transcript(body.text)
    reading.numbers = body.numbers
    reading.left_out["licence"] += book.licence_lines
    if len(reading.manuscripts) == 1:
        work = reading.manuscripts[0]
        work.title = book.title or work.title or unwrapped.title
    return reading


def _unrolled(unwrapped: Unwrapped) -> Unwrapped:
    """Give each speech a row, in a transcript whose line breaks were lost."""
    text = unwrapped.text
    breaks = text.count("\n")
    if breaks > 2 and len(text) < breaks * _LONGEST_USUAL_ROW:
        return unwrapped
    rows = [_RUN_ON_CUE.split(row) for row in text.split("\n")]
    if sum(map(len, rows)) < len(rows) * 2 + 1:
        return unwrapped
    numbers = [
        number for number, parts in zip(unwrapped.numbers, rows, strict=False) for _ in parts
    ]
    return Unwrapped("\n".join(part for parts in rows for part in parts), numbers)
