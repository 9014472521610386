"""How fast each format is read, beside markovify splitting the same words, and how that scales.

Times are CPU time, which other work on the machine disturbs less.
"""

import tempfile
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path

import markovify
from msgspec.structs import replace

from benchmarks.harness import PLAYWRIGHTS, best_of, report, sample_origin, verdict, words_in
from mummery_engine.lines import ScriptLine
from mummery_engine.reading.files import origin_of
from mummery_engine.reading.scripts import read_script
from mummery_engine.script import Origin
from tests.reading.writers import BINARY_FORMATS, TEXT_FORMATS

WANTED = 500_000  # words a second, unless markovify splits them slower still
MOST_GROWTH = 12  # for ten times the input
ONE_LINE = {
    "one speech": lambda size: "ORLA: Go.\nBRAM: " + "Row on (slowly), and [aside] on. " * size,
    "one word": lambda size: "ORLA: Go.\nBRAM: W" + "o" * size * 30,
    "all speeches": lambda size: "ORLA: Row on, and on. BRAM: I am rowing. " * size,
}


def main() -> None:
    origin = sample_origin(*PLAYWRIGHTS)
    lines = [line for work in read_script(origin).works for line in work.lines]
    _speed(f"{len(origin.files)} printed plays", origin, lines)
    script = _script(lines, 10_000)
    short = script[:1500]  # for the formats that are slow to write
    with tempfile.TemporaryDirectory() as folder:
        for name, write in TEXT_FORMATS.items():
            _speed(name, _saved(Path(folder, name), write(script)), script)
        for name, write in BINARY_FORMATS.items():
            saved = _saved(Path(folder, name), write(short))
            report(name, words_in(short) / _seconds(partial(read_script, saved)), "words/s")
        for name, write in TEXT_FORMATS.items():
            _growth(name, Path(folder, name), write(script[:1000]), write(script[:1000] * 10))
        for name, text in ONE_LINE.items():
            _growth(f"one line, {name}", Path(folder, "line.txt"), text(5000), text(50_000))


def _script(lines: list[ScriptLine], size: int) -> list[ScriptLine]:
    """Return lines from all the plays, in runs, without sources."""
    runs = (line for start in range(0, len(lines), 4000) for line in lines[start : start + 1000])
    return [replace(line, sources=()) for line in islice(runs, size)]


def _speed(label: str, origin: Origin, lines: list[ScriptLine]) -> None:
    ours = _seconds(partial(read_script, origin))
    text = "\n".join(line.text for line in lines)
    splitter = markovify.Text("Unused.", well_formed=False)
    ratio = _seconds(lambda: list(splitter.generate_corpus(text))) / ours
    speed = words_in(lines) / ours
    met = verdict(speed >= WANTED or ratio > 1)
    report(label, speed, f"words/s, {ratio:.2f}x markovify's split {met}")


def _growth(label: str, path: Path, small: str, large: str) -> None:
    (time_1, memory_1), (time_10, memory_10) = (
        _cost(_saved(path, text)) for text in (small, large)
    )
    growths = time_10 / time_1, memory_10 / memory_1
    met = verdict(max(growths) <= MOST_GROWTH)
    report(f"{label}, ten times over", growths[0], f"x time, {growths[1]:.1f} x memory {met}")


def _cost(origin: Origin) -> tuple[float, int]:
    """Return the time to read, and the most memory that Python's objects take meanwhile."""
    seconds = _seconds(partial(read_script, origin))
    tracemalloc.start()
    read_script(origin)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak


def _seconds(work: Callable[[], object]) -> float:
    return best_of(3, work, time.process_time)


def _saved(path: Path, content: str | bytes) -> Origin:
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return origin_of(path)


if __name__ == "__main__":
    main()
