"""Runs a command's work on an engine, and speaks to the user."""

import asyncio
import os
import signal
import threading
from collections.abc import Awaitable, Callable
from types import FrameType
from typing import TypeVar

import click

from mummery_engine.engine import Engine
from mummery_engine.settings import Settings

T = TypeVar("T")

INTERRUPTED = 130  # the exit status that shells give for Ctrl+C
_GRACE = 1.0  # seconds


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


def _limit_stopping_time() -> None:
    """A thread in one long step can't be cancelled, so after Ctrl+C leave without it."""
    cancel = signal.getsignal(signal.SIGINT)  # asyncio's, unless the signal is being ignored
    if not callable(cancel):
        return

    def interrupt(number: int, frame: FrameType | None) -> None:
        deadline = threading.Timer(_GRACE, os._exit, [INTERRUPTED])
        deadline.daemon = True
        deadline.start()
        cancel(number, frame)

    signal.signal(signal.SIGINT, interrupt)


def tell(*messages: str) -> None:
    """Print messages on standard error, apart from the results."""
    for message in messages:
        click.secho(message, err=True, dim=True)
