"""Reads a corpus, file by file, into one script."""

from collections import Counter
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

_MOST_LISTED = 8


def read_script(origin: Origin, progress: Progress = unreported) -> Script:
    """Return the works in a corpus. A file that can't be read is skipped, with a note.

    Raises CorpusError if no file can be read.
    """
    readings, notes = _read_files(origin, progress)
    manuscripts = [work for reading in readings.values() for work in reading.manuscripts]
    casts, merged = name_speakers(manuscripts, origin.aliases)
    speakers = iter(casts)
    works: list[Work] = []
    left_out = Counter[str]()
    for label, reading in readings.items():
        for manuscript in reading.manuscripts:
            lines = Stage(reading, label, next(speakers)).lines(manuscript.passages)
            title = manuscript.title or PurePosixPath(label).stem
            works.append(Work(title, label, reading.format, lines))
        left_out += reading.left_out
        notes += [f"{label}: {note}" for note in reading.notes]
    if not any(isinstance(line, Speech) for work in works for line in work.lines):
        raise CorpusError(
            f"Nobody says anything in {origin.name}. Put each speech after its speaker's name."
        )
    pairs = _listed([f"{other} as {name}" for other, name in merged.items()], ", ")
    merges = (f"Read {pairs}. Set an alias to correct this.",) if merged else ()
    return Script(tuple(works), dict(left_out), tuple(notes), merges)


def _read_files(origin: Origin, progress: Progress) -> tuple[dict[str, Reading], list[str]]:
    readings: dict[str, Reading] = {}
    failures: dict[str, str] = {}
    for done, (label, path) in enumerate(origin.files.items()):
        progress("Reading", done, len(origin.files))
        try:
            readings[clean(label)] = _read_speeches(path, origin.encoding)
        except CorpusError as error:
            failures[clean(label)] = clean(str(error))
    progress("Reading", len(origin.files), len(origin.files))
    if not readings:
        reasons = _listed(list(failures.values()), "\n")
        heading = f"No file in {origin.name} could be read as a script.\n"
        raise CorpusError(reasons if len(failures) == 1 else heading + reasons)
    return readings, [f"Skipped {label}: {reason}" for label, reason in failures.items()]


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
