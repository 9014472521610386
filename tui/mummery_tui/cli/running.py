"""Runs a command's work on an engine, and speaks to the user."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

import click

from mummery_engine.engine import Engine
from mummery_engine.settings import Settings

T = TypeVar("T")


def run(settings: Settings, work: Callable[[Engine], Awaitable[T]]) -> T:
    """Open an engine, and return what `work` makes with it."""

    async def session() -> T:
        async with Engine(settings) as engine:
            return await work(engine)

    return asyncio.run(session())


def tell(*messages: str) -> None:
    """Print messages on standard error, apart from the results."""
    for message in messages:
        click.secho(message, err=True, dim=True)
