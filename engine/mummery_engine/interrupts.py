"""Makes worker processes end with their parent, and not each with a traceback at Ctrl+C."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing import resource_tracker
from multiprocessing.connection import wait

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection as Lifeline
else:
    from multiprocessing.connection import Connection as Lifeline

__all__ = ["Lifeline", "follow", "interrupts_held"]


def follow(lifeline: Lifeline) -> None:
    """In a worker, end silently at Ctrl+C, or when the parent's end of the lifeline closes."""

    def watch() -> None:
        wait([lifeline])
        os._exit(1)

    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def interrupts_held() -> Iterator[None]:
    """Processes started in this block inherit the hold, so Ctrl+C can't catch them starting."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # starting it later would lift the hold
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
