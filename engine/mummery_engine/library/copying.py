"""Copies a user's files into a new corpus."""

from collections.abc import Iterator, Sequence
from itertools import chain, count
from pathlib import Path, PurePosixPath

from mummery_engine.background import Progress
from mummery_engine.errors import CorpusError
from mummery_engine.library.locating import existing
from mummery_engine.library.stored import folded, under
from mummery_engine.reading.decoding import clean
from mummery_engine.reading.files import missing, origin_of, read_bytes


def copy_texts(
    paths: Sequence[Path], texts: Path, progress: Progress
) -> tuple[list[str], list[str]]:
    """Copy files and folders under `texts`. Return their labels, and notes on any skipped."""
    files = _labelled(paths)
    failures: dict[str, CorpusError] = {}
    for done, (label, path) in enumerate(files.items()):
        progress("Copying", done, len(files))
        try:
            content = read_bytes(path)
        except CorpusError as error:
            failures[label] = error
        else:
            under(texts, label).parent.mkdir(parents=True, exist_ok=True)
            under(texts, label).write_bytes(content)
    if len(failures) == len(files):
        raise next(iter(failures.values()), CorpusError("Name at least one file or folder."))
    notes = [f"Skipped {label}: {clean(str(error))}" for label, error in failures.items()]
    return [label for label in files if label not in failures], notes


def _labelled(paths: Sequence[Path]) -> dict[str, Path]:
    """Give each file one label, which differs from the others even where case is ignored."""
    files: dict[str, Path] = {}
    taken: set[str] = set()
    seen: set[Path] = set()
    for path in map(_found, paths):
        origin = origin_of(path)
        parent = origin.name if len(paths) > 1 and path.is_dir() else ""
        for label, file in origin.files.items():
            if file.resolve() not in seen:
                wanted = PurePosixPath(clean(parent), *map(_harmless, label.split("/")))
                free = next(each for each in _variants(wanted) if folded(each) not in taken)
                files[free] = file
                taken.add(folded(free))
                seen.add(file.resolve())
    return files


def _found(typed: Path) -> Path:
    if path := existing(str(typed)):
        return path
    raise missing(typed)


def _harmless(part: str) -> str:
    return clean(part).lstrip(".") or "text"


def _variants(label: PurePosixPath) -> Iterator[str]:
    numbered = (label.with_stem(f"{label.stem}-{number}") for number in count(2))
    return map(str, chain([label], numbered))
