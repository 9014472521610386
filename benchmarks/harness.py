"""What the benchmarks share: timing, reporting, and texts of a given size."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

GUTENBERG = Path(__file__).parents[2] / "shared" / "data" / "gutenberg"


def best_of(runs: int, work: Callable[[], object]) -> float:
    """Return the shortest wall time of `runs` calls, in seconds."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def python(*arguments: str | Path) -> None:
    """Run a new interpreter to its end."""
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)


def compare(label: str, ours: float, theirs: float, wanted: float) -> None:
    """Print two times, how many times faster ours is, and whether that is enough."""
    ratio = theirs / ours
    verdict = "ok" if ratio >= wanted else "MISSED"
    print(
        f"{label:<44} {ours * 1e3:>10.1f} ms  peer {theirs * 1e3:>10.1f} ms"
        f"  {ratio:>6.2f}x  (wanted {wanted:.3g}x) {verdict}",
        flush=True,
    )


def report(label: str, value: float, unit: str) -> None:
    """Print a figure that has no peer."""
    print(f"{label:<44} {value:>10,.1f} {unit}", flush=True)


@contextmanager
def scratch_home() -> Iterator[Path]:
    """Point Mummery, in this process and its children, at an empty user folder."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ["MUMMERY_HOME"] = folder
        yield Path(folder)


def gutenberg_files(*groups: str) -> list[Path]:
    """Return the sample books of some groups, such as "shaw" or "lang"."""
    table = (GUTENBERG.parent / "SOURCES.tsv").read_text("utf-8").splitlines()
    rows = [row.split("\t") for row in table]
    return [GUTENBERG.parent / row[0] for row in rows if row[3] in groups]
