"""Spreads jobs over processes that end with their parent, and quietly at Ctrl+C."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, wait
from typing import TypeVar

from mummery_engine.errors import WritingError

T = TypeVar("T")
R = TypeVar("R")

_GLANCE = 0.1  # seconds between reports, which are also the chances to cancel


def in_processes(
    work: Callable[[T], R], jobs: Sequence[T], workers: int | None, done: Callable[[int], None]
) -> list[R]:
    """Return each job's result, in order. `done` hears how many are finished, and may raise."""
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _begin)
    try:
        _hold_interrupts(True)  # workers inherit this, and so can't be caught half started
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
    finally:
        _hold_interrupts(False)
        pool.shutdown(cancel_futures=True)


def _begin() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    _hold_interrupts(False)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)


def _hold_interrupts(held: bool) -> None:
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK if held else signal.SIG_UNBLOCK, {signal.SIGINT})
