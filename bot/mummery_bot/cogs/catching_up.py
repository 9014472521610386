"""Reconciles recent ballots with what happened while the bot or its database was away."""

import asyncio
import logging
import time
from functools import partial
from typing import TYPE_CHECKING

import discord
from discord.ext import tasks

from mummery_bot import keycaps
from mummery_bot.base import Cog
from mummery_bot.permissions import TO_REACT, TO_READ
from mummery_bot.recounting import reactions_on, unoffered
from mummery_bot.retrying import FAILURES, retried
from mummery_engine.errors import StoreError
from mummery_engine.ratings.records import Ballot, Reaction

if TYPE_CHECKING:
    from mummery_bot.client import Bot

_log = logging.getLogger(__name__)


class CatchingUp(Cog):
    """Discord replays events only to a resumed connection, so each new one starts behind."""

    def __init__(self, bot: "Bot") -> None:
        super().__init__(bot)
        self._connected: dict[int, float] = {}  # by shard: since when it has missed nothing
        self._behind: set[int] = set()
        self._one_at_a_time = asyncio.Lock()

    async def cog_load(self) -> None:
        self._try_again.start()

    async def cog_unload(self) -> None:
        self._try_again.cancel()

    @Cog.listener()
    async def on_shard_connect(self, shard: int) -> None:
        self._connected[shard] = time.time()

    @Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        await self._catch_up(shard)

    @Cog.listener()
    async def on_missed_vote(self) -> None:
        self._connected = dict.fromkeys(self._connected, time.time())
        self._behind.update(self._connected)

    @tasks.loop(minutes=2)
    async def _try_again(self) -> None:
        for shard in sorted(self._behind):
            await self._catch_up(shard)

    async def _catch_up(self, shard: int) -> None:
        async with self._one_at_a_time:
            self._behind.discard(shard)
            try:
                recent = await self.bot.store.ballots.recent(self.bot.settings.bot.reconcile_days)
                ballots = [ballot for ballot in recent if self._shard_of(ballot) == shard]
                done = [await self._reconcile(ballot, shard) for ballot in ballots]
            except StoreError as error:
                _log.error("%s", error)
                self._behind.add(shard)
                return
            if not all(done):
                self._behind.add(shard)
            _log.info("Shard %d has caught up on %d of %d ballots.", shard, sum(done), len(done))

    async def _reconcile(self, ballot: Ballot, shard: int) -> bool:
        """Return False if it should be tried again."""
        ballots = self.bot.store.ballots
        try:
            if self._may(TO_READ, ballot):
                fetch = partial(self._recount, ballot)
                await ballots.reconcile(ballot.message, fetch, self._connected[shard])
        except discord.NotFound:
            await ballots.close(ballot.message)
        except discord.Forbidden:
            pass  # the votes that were counted stand
        except FAILURES as error:
            _log.warning("Couldn't recount a ballot: %s", error)
            return False
        return True

    async def _recount(self, ballot: Ballot) -> list[Reaction]:
        channel = self.bot.get_partial_messageable(ballot.channel)
        message = await retried(partial(channel.fetch_message, ballot.message))
        if self._may(TO_REACT, ballot):
            await keycaps.offer(message, unoffered(message))
        return await reactions_on(message, self.bot.http)

    def _shard_of(self, ballot: Ballot) -> int:
        """Follow Discord's rule, by which direct messages go to shard 0."""
        return (ballot.guild >> 22) % (self.bot.shard_count or 1)

    def _may(self, needed: discord.Permissions, ballot: Ballot) -> bool:
        """Rule out the requests that are sure to be refused: many refusals get a bot blocked."""
        if not (guild := self.bot.get_guild(ballot.guild)):
            return not ballot.guild
        channel = guild.get_channel_or_thread(ballot.channel)
        # What isn't known is an archived thread, which can only be read, or has been deleted.
        return needed <= (channel.permissions_for(guild.me) if channel else TO_READ)
