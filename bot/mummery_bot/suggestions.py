"""Autocomplete for corpora and characters."""

import asyncio
from collections.abc import Iterable

from discord.app_commands import Choice

from mummery_bot.base import Interaction
from mummery_bot.markdown import length
from mummery_engine import MummeryError

_MOST = 25
_LONGEST = 100
_PATIENCE = 2  # seconds, of the three that Discord allows


async def scripts(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """Offer the script corpora."""
    return _choices(interaction, await interaction.client.repertoire.names("script"), typed)


async def tales(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """Offer the corpora of tales."""
    return _choices(interaction, await interaction.client.repertoire.names("tales"), typed)


async def characters(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """Finish the last name of a list, from the chosen corpus's largest parts."""
    *chosen, last = (name.strip() for name in typed.split(","))
    taken = {name.casefold() for name in chosen}
    names = [name for name in await _cast(interaction) if name.casefold() not in taken]
    return _choices(interaction, names, last, "".join(f"{name}, " for name in chosen))


async def _cast(interaction: Interaction) -> Iterable[str]:
    bot = interaction.client
    in_play = interaction.command and interaction.command.name == "play"
    default = (bot.settings.play if in_play else bot.settings.scene).corpus
    try:
        async with asyncio.timeout(_PATIENCE):
            typed = interaction.namespace.corpus
            return await bot.engine.cast(
                await bot.repertoire.choose(typed, interaction.guild_id, default)
            )
    except (MummeryError, TimeoutError):  # the command itself will say what is wrong
        return []


def _choices(
    interaction: Interaction, names: Iterable[str], typed: str, before: str = ""
) -> list[Choice[str]]:
    wanted = typed.strip().casefold()
    matches = [name for name in names if wanted in name.casefold()]
    matches.sort(key=lambda name: not name.casefold().startswith(wanted))
    values = [before + name for name in matches if length(before + name) <= _LONGEST]
    screened = interaction.client.screen.text
    return [Choice(name=screened(value), value=value) for value in values[:_MOST]]
