"""Spreads jobs over processes that end at once when their parent gives up or dies."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, wait
from contextlib import contextmanager
from multiprocessing.connection import Connection
from typing import TypeVar

from mummery_engine.errors import WritingError

T = TypeVar("T")
R = TypeVar("R")

_GLANCE = 0.1  # seconds between reports, which are also the chances to cancel


def in_processes(
    work: Callable[[T], R], jobs: Sequence[T], workers: int | None, done: Callable[[int], None]
) -> list[R]:
    """Return each job's result, in order. `done` hears how many are finished, and may raise."""
    spawn = multiprocessing.get_context("spawn")
    lifeline, our_end = spawn.Pipe(duplex=False)
    try:
        with lifeline, ProcessPoolExecutor(workers, spawn, _begin, (lifeline,)) as pool, our_end:
            with _interrupts_held():
                futures = [pool.submit(work, job) for job in jobs]
            while waiting := wait(futures, _GLANCE).not_done:
                done(len(futures) - len(waiting))
            done(len(futures))
            return [future.result() for future in futures]
    except BrokenExecutor as error:
        raise WritingError(
            "A worker was stopped, perhaps for lack of memory. Run the command again to resume, "
            "with fewer --workers."
        ) from error


def _begin(lifeline: Connection) -> None:
    """Leave Ctrl+C to the parent, and end when its end of the lifeline closes."""

    def watch() -> None:
        multiprocessing.connection.wait([lifeline])
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Workers inherit the hold, so that Ctrl+C can't catch one that is still starting."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
