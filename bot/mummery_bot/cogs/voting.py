"""Counts reactions as they happen. Raw events come for every message, however old."""

import logging
from collections.abc import Awaitable

import discord

from mummery_bot.base import Cog
from mummery_bot.keycaps import score_of
from mummery_engine.errors import StoreError
from mummery_engine.ratings.records import Reaction

_log = logging.getLogger(__name__)


class Voting(Cog):
    """Each listener reaches the store before it first waits, which keeps the events in order."""

    @Cog.listener()
    async def on_raw_reaction_add(self, event: discord.RawReactionActionEvent) -> None:
        if reaction := self._vote(event):
            await self._record(self.bot.store.ballots.add(event.message_id, reaction))

    @Cog.listener()
    async def on_raw_reaction_remove(self, event: discord.RawReactionActionEvent) -> None:
        if reaction := self._vote(event):
            await self._record(self.bot.store.ballots.remove(event.message_id, reaction))

    @Cog.listener()
    async def on_raw_reaction_clear(self, event: discord.RawReactionClearEvent) -> None:
        await self._record(self.bot.store.ballots.clear(event.message_id))

    @Cog.listener()
    async def on_raw_reaction_clear_emoji(self, event: discord.RawReactionClearEmojiEvent) -> None:
        if score := score_of(event.emoji):
            await self._record(self.bot.store.ballots.clear(event.message_id, score))

    @Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._record(self.bot.store.ballots.close(event.message_id))

    @Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self._record(self.bot.store.ballots.close(*event.message_ids))

    def _vote(self, event: discord.RawReactionActionEvent) -> Reaction | None:
        # A removal doesn't say whether it is a bot's, but then there is nothing to remove.
        ours = self.bot.user and self.bot.user.id == event.user_id
        if ours or (event.member and event.member.bot) or not (score := score_of(event.emoji)):
            return None
        return Reaction(event.user_id, score, event.burst)

    async def _record(self, change: Awaitable[object]) -> None:
        try:
            await change
        except StoreError as error:
            _log.error("%s Recent pieces will be recounted when it is back.", error)
            self.bot.dispatch("missed_vote")
