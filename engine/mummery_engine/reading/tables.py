"""Reads a table that has a column of speakers and a column of lines."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import groupby, islice

from mummery_engine.errors import CorpusError
from mummery_engine.reading import labels
from mummery_engine.reading.columns import HEADER_REACH, Columns, Record, find_columns
from mummery_engine.reading.files import SIZE_LIMIT
from mummery_engine.reading.markdown import without_inline_marks
from mummery_engine.reading.names import join_runs
from mummery_engine.reading.passages import Manuscript, Passage, Reading, aside

_TOP = 20_000  # characters in which the separator shows itself
_NO_SPEAKER = re.compile(
    r"[\[(].*|(?:stage |scene )?(?:directions?|actions?|descriptions?)|n/?a|null|none|-*+"
    r"|(?-i:nan|NaN)",  # an empty cell to pandas, whereas Nan is somebody
    re.IGNORECASE,
)
_HEADING = re.compile(r"\W*(?:scene(?:.heading)?|heading|slug(?:line)?)\W*", re.IGNORECASE)


def separator_of(text: str) -> str | None:
    """Return the separator under which a text has a header for speakers and lines, if any."""
    marks = (mark for mark in ",;\t|" if mark in text[:_TOP])
    return next((mark for mark in marks if find_columns(_top(text, mark))), None)


def read_separated(text: str, name: str) -> Reading:
    """Return the works in CSV or TSV."""
    csv.field_size_limit(SIZE_LIMIT)
    if " \n" in text:
        text = "\n".join([line.rstrip(" ") for line in text.split("\n")])
    separator = separator_of(text) or max(",;\t", key=lambda mark: _pairs(_top(text, mark)))
    try:
        records = list(_records(text, separator, strict=True))
    except csv.Error:
        # Quotes that don't pair up were never meant to hold a cell together.
        records = [_loosely(row, line, separator) for row, line in enumerate(text.split("\n"))]
    return read_records(records, name, "TSV" if separator == "\t" else "CSV", separator)


def read_records(records: list[Record], name: str, format: str, separator: str = " ") -> Reading:
    """Return the works in a table: one for each play or episode, if a column names them."""
    records = [record for record in records if any(record[1])]
    columns = find_columns(records) or _headless(records[:HEADER_REACH], name)
    reading = Reading(format, [])
    reading.left_out["front matter"] = max(0, columns.start - 1)
    header = records[columns.start - 1][1] if columns.start else None
    rows = [
        (row, columns.fitted(cells, separator))
        for row, cells in records[columns.start :]
        if cells != header
    ]
    for title, group in groupby(rows, key=lambda record: columns.title(record[1])):
        passages = list(_passages(group, columns))
        join_runs(passages)
        reading.manuscripts.append(Manuscript(title, passages))
    return reading


def _records(text: str, separator: str, *, strict: bool) -> Iterator[Record]:
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, strict=strict, skipinitialspace=True
    )
    row = 0
    for cells in reader:
        yield row, cells
        row = reader.line_num


def _top(text: str, separator: str) -> list[Record]:
    filled = (record for record in _records(text[:_TOP], separator, strict=False) if any(record[1]))
    return list(islice(filled, HEADER_REACH))


def _loosely(row: int, line: str, separator: str) -> Record:
    try:
        return row, next(_records(line, separator, strict=True), (row, []))[1]
    except csv.Error:
        return row, line.split(separator)


def _pairs(records: list[Record]) -> int:
    """Count the records that could be a name and its line."""
    return sum(len(cells) > 1 and len(cells[0]) < 30 for _, cells in records)


def _headless(records: list[Record], name: str) -> Columns:
    """Take a table without a header for speakers and their lines, if it can be nothing else."""
    speakers = [cells[0] for _, cells in records if len(cells) == 2 and not cells[0].isdigit()]
    words = sum(" " in cells[-1] for _, cells in records)
    if min(len(speakers), words * 2) > len(records) * 0.8 and len(set(speakers)) < len(speakers):
        return Columns(start=0, width=2, speaker=0, line=1)
    first_row = records[0][1] if records else []
    found = ", ".join(" ".join(cell.split())[:30] for cell in first_row[:8] if cell)
    raise CorpusError(
        f"{name} has no columns for the speaker and the line: its first row has '{found}'. "
        "Head two columns 'speaker' and 'line'."
    )


def _passages(records: Iterator[Record], columns: Columns) -> Iterator[Passage]:
    place = ""
    for row, cells in records:
        text, speaker = cells[columns.line], cells[columns.speaker].strip()
        if not text:
            continue
        if "</" in text or "**" in text or "&" in text or "<br" in text:
            text = without_inline_marks(text)
        if columns.scene and (here := columns.place(cells)) and here != place:
            place = here
            yield Passage("heading", row, place)
        kind = "" if columns.kind is None else cells[columns.kind].strip()
        if "\n" in "".join(cells[: columns.line]):
            row += sum(cell.count("\n") for cell in cells[: columns.line])
        if speaker and not _NO_SPEAKER.fullmatch(speaker) and not _HEADING.fullmatch(speaker):
            yield _speech(row, speaker, text, cells, columns)
        elif any(map(_HEADING.fullmatch, (kind, speaker))) or labels.HEADING.match(text):
            yield Passage("heading", row, text)
        else:
            yield Passage("direction", row, text)


def _speech(row: int, speaker: str, text: str, cells: list[str], columns: Columns) -> Passage:
    manner = (
        "" if columns.manner is None else " ".join(cells[columns.manner].strip("[]() ").split())
    )
    if manner and not _NO_SPEAKER.fullmatch(manner):
        text = aside(manner) + text
    name, bracket, extension = speaker.partition("(")
    if bracket:
        text = f"({' '.join(extension.split()).rstrip(')')}) {text}"
    return Passage("speech", row, text, name.strip())
