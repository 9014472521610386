"""The Discord client, and what its cogs share."""

import hashlib
import logging
from typing import Any

import discord
import msgspec
from discord import app_commands
from discord.ext import commands

from mummery_bot.base import Interaction
from mummery_bot.buttons import PieceButton, buttons_for
from mummery_bot.cogs.catching_up import CatchingUp
from mummery_bot.cogs.daily import Daily
from mummery_bot.cogs.privacy import Privacy
from mummery_bot.cogs.ratings import Ratings
from mummery_bot.cogs.server_settings import ServerSettings
from mummery_bot.cogs.voting import Voting
from mummery_bot.cogs.writing import Writing
from mummery_bot.repertoire import Repertoire
from mummery_bot.replies import apologise
from mummery_bot.retrying import retried
from mummery_bot.screening import Screen
from mummery_bot.usher import Usher
from mummery_engine import Engine
from mummery_engine.errors import SettingsError
from mummery_engine.plurals import counted
from mummery_engine.settings import BotSettings

_log = logging.getLogger(__name__)

_COGS = (Writing, Voting, CatchingUp, Ratings, Privacy, ServerSettings, Daily)


class Bot(commands.AutoShardedBot):
    """Runs the shards that the settings name, or else all of them."""

    buttons = staticmethod(buttons_for)  # for `posting`, which the buttons themselves import

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.settings = engine.settings
        self.store = engine.store
        self.repertoire = Repertoire(engine)
        self.screen = Screen(self.settings.bot.filter_slurs)
        self.usher = Usher(self.settings.bot)
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            # Messages are only for hearing of deletions. Their content is never sent to us.
            intents=discord.Intents(guilds=True, reactions=True, messages=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            # Installed for a user alone, the bot would hear no reactions.
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            **_shards(self.settings.bot),
        )

    async def setup_hook(self) -> None:
        self.add_dynamic_items(PieceButton)
        for cog in _COGS:
            await self.add_cog(cog(self))
        await self._sync_if_changed()

    async def on_ready(self) -> None:
        _log.info("Ready in %s.", counted(len(self.guilds), "server"))

    async def on_message(self, _message: discord.Message, /) -> None:
        """Ignore what people write: there are only slash commands."""

    async def _sync_if_changed(self) -> None:
        described = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(msgspec.json.encode(described, order="sorted")).hexdigest()
        name = f"commands of {self.application_id}"
        if await self.store.recall(name) != digest:
            await retried(self.tree.sync)
            await self.store.remember(name, digest)
            _log.info("Sent the commands to Discord.")


class _Tree(app_commands.CommandTree[Bot]):
    async def on_error(self, interaction: Interaction, error: Exception, /) -> None:
        await apologise(interaction, error)


def _shards(settings: BotSettings) -> dict[str, Any]:
    ids = sorted(set(settings.shard_ids))
    if ids and ids[-1] >= settings.shard_count:
        raise SettingsError(
            f"Shard {ids[-1]} needs a shard_count of at least {ids[-1] + 1}. "
            "Set the same shard_count under [bot] for every process."
        )
    return {"shard_count": settings.shard_count or None, "shard_ids": ids or None}
