"""Runs a command's work on an engine, and speaks to the user."""

import asyncio
import signal
from collections.abc import Awaitable, Callable
from types import FrameType
from typing import TypeVar

import click

from mummery_engine.background import Progress
from mummery_engine.engine import Engine
from mummery_engine.settings import Settings
from mummery_tui.cli.progress import progress_bar
from mummery_tui.leaving import INTERRUPTED, leave_soon
from mummery_tui.phrasing import harmless

T = TypeVar("T")


def run(settings: Settings, work: Callable[[Engine], Awaitable[T]]) -> T:
    """Open an engine, and return what `work` makes with it. Ctrl+C cancels it, and tidies up."""

    async def session() -> T:
        _limit_stopping_time()
        async with Engine(settings) as engine:
            return await work(engine)

    usual = signal.getsignal(signal.SIGINT)
    try:
        return asyncio.run(session())
    finally:
        signal.signal(signal.SIGINT, usual)


def run_with_bar(settings: Settings, work: Callable[[Engine, Progress], Awaitable[T]]) -> T:
    """Do as `run` does, with a progress bar."""

    async def watched(engine: Engine) -> T:
        # Inside the task, so that Ctrl+C gives the cursor back even if a thread is left behind.
        with progress_bar() as progress:
            return await work(engine, progress)

    return run(settings, watched)


def _limit_stopping_time() -> None:
    cancel = signal.getsignal(signal.SIGINT)  # asyncio's, unless the signal is being ignored
    if not callable(cancel):
        return

    def interrupt(number: int, frame: FrameType | None) -> None:
        leave_soon(INTERRUPTED)
        cancel(number, frame)

    signal.signal(signal.SIGINT, interrupt)


def tell(*messages: str) -> None:
    """Print messages on standard error, apart from the results."""
    for message in messages:
        click.secho(harmless(message), err=True, dim=True)
