"""Reads a corpus, file by file, into one script."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from mummery_engine.background import Progress, unreported
from mummery_engine.errors import CorpusError
from mummery_engine.lines import Speech
from mummery_engine.reading.decoding import clean
from mummery_engine.reading.formats import read_file
from mummery_engine.reading.names import name_speakers
from mummery_engine.reading.passages import Reading
from mummery_engine.reading.staging import Stage
from mummery_engine.script import Origin, Script, Work

_Readings = list[tuple[str, Reading]]  # by label, which two files may share once it is cleaned

_MOST_LISTED = 8


def read_script(origin: Origin, progress: Progress = unreported) -> Script:
    """Return the works in a corpus. A file that can't be read is skipped, with a note.

    Raises CorpusError if no file can be read.
    """
    readings, skipped = _read_files(origin, progress)
    manuscripts = [work for _, reading in readings for work in reading.manuscripts]
    casts, merged = name_speakers(manuscripts, origin.aliases)
    works = tuple(_staged(readings, iter(casts)))
    if not any(isinstance(line, Speech) for work in works for line in work.lines):
        raise CorpusError(
            f"Nobody says anything in {origin.name}. Put each speech after its speaker's name."
        )
    left_out = sum((reading.left_out for _, reading in readings), Counter[str]())
    notes = [f"{label}: {note}" for label, reading in readings for note in reading.notes]
    pairs = _listed([f"{other} as {name}" for other, name in merged.items()], ", ")
    merges = (f"Read {pairs}. Set an alias to correct this.",) if merged else ()
    return Script(works, dict(left_out), (*skipped, *notes), merges)


def _read_files(origin: Origin, progress: Progress) -> tuple[_Readings, list[str]]:
    """Return the files that could be read, and a note on each of the others."""
    readings: _Readings = []
    failures: list[tuple[str, str]] = []
    for done, (label, path) in enumerate(origin.files.items()):
        progress("Reading", done, len(origin.files))
        try:
            readings.append((clean(label), _read_speeches(path, origin.encoding)))
        except CorpusError as error:
            failures.append((clean(label), clean(str(error))))
    progress("Reading", len(origin.files), len(origin.files))
    if not readings:
        reasons = _listed([reason for _, reason in failures], "\n")
        heading = f"No file in {origin.name} could be read as a script.\n"
        raise CorpusError(reasons if len(failures) == 1 else heading + reasons)
    return readings, [f"Skipped {label}: {reason}" for label, reason in failures]


def _staged(readings: _Readings, casts: Iterator[dict[str, str]]) -> Iterator[Work]:
    for label, reading in readings:
        for manuscript in reading.manuscripts:
            lines = Stage(reading, label, next(casts)).lines(manuscript.passages)
            yield Work(manuscript.title or PurePosixPath(label).stem, label, reading.format, lines)


def _read_speeches(path: Path, encoding: str | None) -> Reading:
    reading = read_file(path, encoding)
    if reading.has_speeches:
        reading.manuscripts = [work for work in reading.manuscripts if work.passages]
        return reading
    if not reading.format.startswith(("transcript", "play")):
        raise CorpusError(
            f"No speakers in {path.name}: it reads as {reading.format}, but has no dialogue. "
            "Give a script in which someone speaks."
        )
    raise CorpusError(
        f"No speakers in {path.name}: it reads as prose, not as a script. Start each speech "
        "with 'NAME:', or if these are tales, give them to 'mummery story'."
    )


def _listed(items: list[str], separator: str) -> str:
    more = len(items) - _MOST_LISTED
    return separator.join(items[:_MOST_LISTED] + [f"and {more} more"] * (more > 0))
