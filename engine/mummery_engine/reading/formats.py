"""Chooses the reader for a file."""

from pathlib import Path

from mummery_engine.reading.decoding import read_text
from mummery_engine.reading.gutenberg import find_book
from mummery_engine.reading.passages import Reading
from mummery_engine.reading.transcripts import read_transcript


def read_file(path: Path, encoding: str | None) -> Reading:
    """Read one file, in whatever format it is."""
    book = find_book(read_text(path, encoding))
    reading = read_transcript(book.text)
    reading.numbers = reading.numbers[book.first_line - 1 :]
    reading.left_out["licence"] += book.licence_lines
    if book.title and len(reading.manuscripts) == 1:
        reading.manuscripts[0].title = book.title
    return reading
