"""Runs slow, synchronous work off the event loop, with progress and cancellation."""

import asyncio
import threading
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

Progress = Callable[[str, int, int], None]
"""Called with what is being done, the steps finished and the steps in all."""


class _Abandoned(BaseException):
    """Unwinds a worker whose caller was cancelled, past any `except Exception`."""


def unreported(_task: str, _done: int, _total: int) -> None:
    """Take progress that nobody watches."""


def check_in(report: Progress) -> None:
    """Give work that has nothing to show the chance to stop, if it has been cancelled."""
    report("", 0, 0)


async def run(work: Callable[[Progress], T], progress: Progress = unreported) -> T:
    """Run `work` in a thread. Its reports reach `progress` on the event loop.

    A thread can't be interrupted, so cancelled work stops at its next report or `check_in`.
    """
    loop = asyncio.get_running_loop()
    abandoned = threading.Event()

    def report(task: str, done: int, total: int) -> None:
        if abandoned.is_set():
            raise _Abandoned
        if task:
            loop.call_soon_threadsafe(progress, task, done, total)

    try:
        return await asyncio.to_thread(work, report)
    finally:
        abandoned.set()
