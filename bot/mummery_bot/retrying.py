"""Repeats requests that discord.py gives up on at once: a 503, or a broken connection."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

import aiohttp
import discord

T = TypeVar("T")

OUTAGES = (discord.DiscordServerError, aiohttp.ClientError, OSError)
FAILURES = (discord.HTTPException, *OUTAGES)

_PAUSES = (0.5, 2, 5)  # seconds


async def retried(request: Callable[[], Awaitable[T]]) -> T:
    """Make a request that does no harm if Discord receives it twice."""
    for pause in _PAUSES:
        with suppress(*OUTAGES):
            return await request()
        await asyncio.sleep(pause)
    return await request()
