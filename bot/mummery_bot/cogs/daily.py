"""Posts each server's daily scene."""

import asyncio
import logging
from collections.abc import Awaitable
from datetime import datetime

import discord
from discord.ext import tasks
from msgspec.structs import replace

from mummery_bot.base import Cog
from mummery_bot.cards import Card
from mummery_bot.permissions import TO_POST
from mummery_bot.posting import post
from mummery_bot.retrying import FAILURES
from mummery_engine import MummeryError, Piece
from mummery_engine.errors import StoreError
from mummery_engine.ratings.records import Kept, Server

_log = logging.getLogger(__name__)


class Daily(Cog):
    """The day is claimed in the database before posting, so no two processes both post."""

    @Cog.listener()
    async def on_ready(self) -> None:
        if not self._post_those_due.is_running():
            self._post_those_due.start()

    async def cog_unload(self) -> None:
        self._post_those_due.cancel()

    @tasks.loop(minutes=1)
    async def _post_those_due(self) -> None:
        now = discord.utils.utcnow()
        try:
            due = await self.bot.store.servers.due(now)
        except StoreError as error:
            _log.error("%s", error)
        else:
            await asyncio.gather(*(self._serve(server, now) for server in due))

    async def _serve(self, server: Server, now: datetime) -> None:
        channel = self.bot.get_channel(server.daily_channel or 0)
        if not isinstance(channel, discord.TextChannel):
            return  # it was deleted, or is on another process's shard
        try:
            if channel.permissions_for(channel.guild.me) >= TO_POST:
                piece = await self._write(server.guild)
                if kept := await self._claim(piece, server.guild, now):
                    await self._post(kept, channel, now)
        except (MummeryError, *FAILURES) as error:
            _log.warning("No daily scene for server %d: %s", server.guild, error)
        except Exception:  # one server's failure mustn't end the loop
            _log.exception("No daily scene for server %d.", server.guild)

    async def _write(self, guild: int) -> Piece:
        usual = self.bot.settings.scene
        async with self.bot.usher.desk():
            corpus = await self.bot.repertoire.choose(None, guild, usual.corpus)
            return await self.bot.engine.write(replace(usual, corpus=corpus, cast=(), seed=None))

    async def _claim(self, piece: Piece, guild: int, now: datetime) -> Kept | None:
        store = self.bot.store
        if not await store.servers.claim_daily(guild, now):
            return None
        try:
            return await store.keep(piece, "discord", guild)
        except StoreError:
            await store.servers.release_daily(guild, now)
            raise

    async def _post(self, kept: Kept, channel: discord.TextChannel, now: datetime) -> None:
        def send(
            notice: str | None, card: Card, view: discord.ui.View
        ) -> Awaitable[discord.Message]:
            card.embed.set_author(name="Today's scene")
            # Discord drops a message whose nonce it has just seen, so a retry posts nothing new.
            nonce = f"{now:%j}{channel.id}"
            return channel.send(
                notice, embed=card.embed, files=card.files(), view=view, nonce=nonce
            )

        granted = channel.permissions_for(channel.guild.me)
        await post(self.bot, kept, channel.guild.id, send, granted)
