"""/privacy and /forget, and erasing a server that removes the bot."""

import discord
from discord import app_commands

from mummery_bot.base import Cog, Interaction
from mummery_bot.cards import Card, titled
from mummery_bot.replies import acknowledge, say, show
from mummery_engine.plurals import counted

_STATEMENT = (
    "**The experiment.** Your reactions 1 to 5 on my pieces are votes. They measure which way of "
    "writing makes the most sense. Totals pool the votes of every server, and name nobody.",
    "**What I keep.** Each vote, under a keyed hash of your user ID. Each piece, with the options "
    "that were typed for it and the IDs of its server, channel and message, but not who asked. "
    "Each server's settings.",
    "**What I don't.** I don't read, store or learn from your messages, and keep no names.",
    "**Changing and erasing.** Remove a reaction to withdraw a vote. `/forget` erases all your "
    "votes, everywhere. Removing me from a server while I am online erases its pieces, votes and "
    "settings.",
)


class Privacy(Cog):
    """Neither command has a cooldown or waits in the queue."""

    @app_commands.command()
    async def privacy(self, interaction: Interaction) -> None:
        """See what this bot keeps, and why"""
        await acknowledge(interaction, private=True)
        paragraphs = [*_STATEMENT]
        if policy := self.bot.application and self.bot.application.privacy_policy_url:
            paragraphs.append(f"**The full policy, and whom to contact:** {policy}")
        await show(interaction, Card(titled("Privacy", "\n\n".join(paragraphs))))

    @app_commands.command()
    async def forget(self, interaction: Interaction) -> None:
        """Erase all your votes, in every server"""
        await acknowledge(interaction, private=True)
        erased = await self.bot.store.forget(interaction.user.id)
        await say(
            interaction,
            f"I erased {counted(erased, 'vote')}. Reactions that you have left showing "
            "won't be counted again, but new ones will.",
        )

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.bot.store.servers.erase(guild.id)
