"""Admits requests for slow work: a cooldown for each user, and a bounded queue."""

import asyncio
import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from discord.ext import commands

from mummery_bot.base import Interaction
from mummery_bot.errors import RefusalError
from mummery_bot.replies import acknowledge
from mummery_engine.plurals import counted
from mummery_engine.settings import BotSettings

_DESKS = 2  # more threads would write no faster, and would starve the event loop
_PATIENCE = 10 * 60  # seconds; after 15 minutes Discord takes no reply
_CLOSING_TIME = 15  # seconds


class Usher:
    """Every request is either refused at once, or acknowledged and then served in order."""

    def __init__(self, settings: BotSettings) -> None:
        self._cooldowns = commands.CooldownMapping[tuple[int, str]].from_cooldown(
            1, settings.cooldown_seconds, lambda user_and_activity: user_and_activity
        )
        self._places = settings.queue_size
        self._desks = asyncio.Semaphore(_DESKS)
        self._unfinished: set[asyncio.Task[Any]] = set()
        self._closing = False

    @asynccontextmanager
    async def turn(
        self, interaction: Interaction, activity: str, *, private: bool = False
    ) -> AsyncIterator[None]:
        """Acknowledge an interaction, and wait for a desk. Each activity cools down apart."""
        self._admit(interaction, activity)
        self._places -= 1
        try:
            await acknowledge(interaction, private=private)
            async with self.desk():
                yield
        finally:
            self._places += 1

    @asynccontextmanager
    async def desk(self) -> AsyncIterator[None]:
        """Hold one of the places where slow work is done."""
        self._see_out()
        try:
            async with asyncio.timeout(_PATIENCE), self._desks:
                self._check_open()
                yield
        except TimeoutError:
            raise RefusalError("That took too long. Try again when I am less busy.") from None

    async def close(self) -> None:
        """Turn away those who are waiting, and give the rest time to be answered."""
        self._closing = True
        if self._unfinished:
            await asyncio.wait(self._unfinished, timeout=_CLOSING_TIME)

    def _admit(self, interaction: Interaction, activity: str) -> None:
        self._see_out()
        self._check_open()
        if not self._places:
            raise RefusalError("I have too many requests waiting. Try again in a minute.")
        asked = interaction.created_at.timestamp()
        if wait := self._cooldowns.update_rate_limit((interaction.user.id, activity), asked):
            raise RefusalError(f"One at a time! Try again in {counted(math.ceil(wait), 'second')}.")

    def _check_open(self) -> None:
        if self._closing:
            raise RefusalError("I am shutting down. Try again when I am back.")

    def _see_out(self) -> None:
        """Have `close` wait for the current task, which goes on to post its result."""
        if (task := asyncio.current_task()) and task not in self._unfinished:
            self._unfinished.add(task)
            task.add_done_callback(self._unfinished.discard)
