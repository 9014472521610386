"""Spreads jobs over processes that end at once when their parent gives up or dies."""

import multiprocessing
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, wait
from typing import TypeVar

from mummery_engine.errors import WritingError
from mummery_engine.interrupts import follow, interrupts_held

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
        # Our end closes first, which stops the workers, so the pool never waits for their jobs.
        with lifeline, ProcessPoolExecutor(workers, spawn, follow, (lifeline,)) as pool, our_end:
            with interrupts_held():
                futures = [pool.submit(work, job) for job in jobs]
            return _results(futures, done)
    except BrokenExecutor as error:
        raise WritingError(
            "A worker was stopped, perhaps for lack of memory. Run the command again to resume, "
            "with fewer --workers."
        ) from error


def _results(futures: list[Future[R]], done: Callable[[int], None]) -> list[R]:
    """Wait for every result, but raise a job's failure as soon as it comes."""
    while True:
        finished, waiting = wait(futures, _GLANCE)
        for future in finished:
            future.result()
        done(len(finished))
        if not waiting:
            return [future.result() for future in futures]
