"""Types that know of the bot, for the modules that the bot itself imports."""

from typing import TYPE_CHECKING, TypeAlias

import discord
from discord.ext import commands

if TYPE_CHECKING:
    from mummery_bot.client import Bot

Interaction: TypeAlias = discord.Interaction["Bot"]


class Cog(commands.Cog):
    """Commands and listeners on one subject."""

    def __init__(self, bot: "Bot") -> None:
        self.bot = bot
