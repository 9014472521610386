"""Answers an interaction, whether or not it has been acknowledged."""

import logging

import discord

from mummery_bot.base import Interaction
from mummery_bot.cards import Card
from mummery_bot.errors import explain
from mummery_bot.markdown import literal
from mummery_bot.retrying import FAILURES, retried

_log = logging.getLogger(__name__)

_CONTENT = 2000
_ALREADY_ACKNOWLEDGED = 40060


async def acknowledge(interaction: Interaction, *, private: bool) -> None:
    """Show that a reply is coming. This fixes who will see it."""
    try:
        await retried(lambda: interaction.response.defer(thinking=True, ephemeral=private))
    except discord.HTTPException as error:
        if error.code != _ALREADY_ACKNOWLEDGED:  # an attempt that seemed to fail had arrived
            raise


async def show(interaction: Interaction, card: Card) -> None:
    """Complete a deferred reply with a card."""
    await retried(
        lambda: interaction.edit_original_response(embed=card.embed, attachments=card.files())
    )


async def whisper(interaction: Interaction, text: str) -> None:
    """Follow a reply with plain text that only its user sees."""
    await interaction.followup.send(_content(interaction, text), ephemeral=True)


async def apologise(interaction: Interaction, error: Exception) -> None:
    """Tell the user privately why a command or a button failed."""
    reason = explain(error)
    try:
        if not interaction.response.is_done():
            await interaction.response.send_message(_content(interaction, reason), ephemeral=True)
        elif (await interaction.original_response()).flags.ephemeral:
            await interaction.edit_original_response(content=_content(interaction, reason))
        else:
            await _withdraw(interaction, reason)
    except FAILURES as failure:
        _log.warning("Couldn't tell a user of an error: %s", failure)


async def _withdraw(interaction: Interaction, reason: str) -> None:
    """Replace a public reply. Until it is completed, a follow-up would take its public place."""
    await interaction.edit_original_response(content="…", embeds=[], attachments=[], view=None)
    await whisper(interaction, reason)
    await interaction.delete_original_response()


def _content(interaction: Interaction, text: str) -> str:
    return literal(interaction.client.screen.text(text), _CONTENT)
