"""How much memory processes hold. Needs Linux: getrusage's figure starts at the parent's size."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

_GLANCE_SECONDS = 0.05


def megabytes(process: int) -> float:
    """Return what a process and its descendants hold now."""
    with suppress(OSError):  # it has just ended
        lists = Path(f"/proc/{process}/task").glob("*/children")
        children = [int(child) for each in lists for child in each.read_text().split()]
        return _status(process, "VmRSS") + sum(map(megabytes, children))
    return 0


@dataclass
class Peak:
    """The most megabytes held by a process since it began, and by it and its helpers together."""

    alone: float = 0
    with_helpers: float = 0


@contextmanager
def watched() -> Iterator[Peak]:
    """Watch this process. Its own peak is exact, and the one with its helpers is sampled."""
    peak, ended = Peak(), threading.Event()

    def watch() -> None:
        while not ended.wait(_GLANCE_SECONDS):
            peak.with_helpers = max(peak.with_helpers, megabytes(os.getpid()))

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield peak
    finally:
        ended.set()
        watcher.join()
    peak.alone = _status(os.getpid(), "VmHWM")
    peak.with_helpers = max(peak.with_helpers, peak.alone)


def _status(process: int, field: str) -> float:
    _, found, rest = Path(f"/proc/{process}/status").read_text().partition(f"{field}:")
    return int(rest.split()[0]) / 1024 if found else 0
