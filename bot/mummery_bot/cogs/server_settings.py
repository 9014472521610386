"""/settings, for a server's managers."""

import re

import discord
from discord import app_commands
from discord.ext import commands

from mummery_bot import suggestions
from mummery_bot.base import Cog, Interaction
from mummery_bot.errors import RefusalError
from mummery_bot.markdown import LONGEST_NAME, literal
from mummery_bot.permissions import TO_POST, lacking
from mummery_bot.posting import audience_of
from mummery_bot.replies import acknowledge, say
from mummery_bot.screening import public_name

_TIME = re.compile(r"([01]?\d|2[0-3])(?:[:.]([0-5]\d))?")


@app_commands.allowed_contexts(guilds=True, dms=False)
@app_commands.default_permissions(manage_guild=True)
class ServerSettings(Cog, commands.GroupCog, group_name="settings"):
    """Choose this server's corpus and daily scene"""

    async def interaction_check(self, interaction: Interaction, /) -> bool:  # type: ignore[override]
        """Check again what Discord is asked to, and acknowledge for every command."""
        if not interaction.permissions.manage_guild:
            raise app_commands.MissingPermissions(["manage_guild"])
        await acknowledge(interaction, private=True)
        return True

    @app_commands.command()
    async def show(self, interaction: Interaction) -> None:
        """See this server's settings"""
        await self._confirm(interaction)

    @app_commands.command()
    @app_commands.describe(name="Leave it out to go back to the bot's own choice")
    @app_commands.autocomplete(name=suggestions.scripts)
    async def corpus(self, interaction: Interaction, name: str | None = None) -> None:
        """Choose the corpus that is used when none is named"""
        chosen = await self.bot.repertoire.find(name) if name else None
        await self.bot.store.servers.set_corpus(audience_of(interaction), chosen)
        await self._confirm(interaction)

    @app_commands.command()
    @app_commands.describe(channel="Where to post it", time="When, in UTC, such as 18:30")
    async def daily(
        self, interaction: Interaction, channel: discord.TextChannel, time: str = "09:00"
    ) -> None:
        """Post a new scene every day"""
        if missing := lacking(TO_POST, channel.permissions_for(channel.guild.me)):
            raise RefusalError(f"I can't post in that channel. Give me these there: {missing}.")
        await self.bot.store.servers.set_daily(channel.guild.id, channel.id, _minute(time))
        await self._confirm(interaction)

    @app_commands.command(name="daily-off")
    async def daily_off(self, interaction: Interaction) -> None:
        """Stop the daily scene"""
        await self.bot.store.servers.set_daily(audience_of(interaction), None)
        await self._confirm(interaction)

    async def _confirm(self, interaction: Interaction) -> None:
        server = await self.bot.store.servers.get(audience_of(interaction))
        names = await self.bot.repertoire.choose(None, server.guild, self.bot.settings.scene.corpus)
        corpus = literal(public_name(" + ".join(names)), LONGEST_NAME)
        hour, minute = divmod(server.daily_minute, 60)
        daily = f"in <#{server.daily_channel}> at {hour:02}:{minute:02} UTC"
        await say(
            interaction,
            f"**Corpus:** {corpus}\n**Daily scene:** {daily if server.daily_channel else 'off'}",
        )


def _minute(time: str) -> int:
    """Return the minute of the day."""
    if not (match := _TIME.fullmatch(time.strip())):
        raise RefusalError("Give the time in UTC on the 24-hour clock, such as 09:00 or 18:30.")
    return int(match[1]) * 60 + int(match[2] or 0)
