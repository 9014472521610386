"""Answers an interaction, acknowledged or not, and tries again if the connection breaks."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial
from io import BytesIO

import discord

from mummery_bot.base import Interaction
from mummery_bot.cards import Card
from mummery_bot.errors import explain
from mummery_bot.markdown import literal
from mummery_bot.retrying import FAILURES, retried

_log = logging.getLogger(__name__)

_LONGEST_MESSAGE = 2000
_ALREADY_ACKNOWLEDGED = 40060


async def acknowledge(interaction: Interaction, *, private: bool) -> None:
    """Show that a reply is coming. This fixes who will see it."""
    await _respond(partial(interaction.response.defer, thinking=True, ephemeral=private))


async def say(interaction: Interaction, markdown: str) -> None:
    """Complete a deferred reply with a message."""
    await retried(partial(interaction.edit_original_response, content=markdown))


async def show(interaction: Interaction, card: Card) -> None:
    """Complete a deferred reply with a card."""
    await retried(
        lambda: interaction.edit_original_response(embed=card.embed, attachments=card.files())
    )


async def hand_over(interaction: Interaction, filename: str, contents: bytes) -> None:
    """Complete a deferred reply with a file."""
    edit = interaction.edit_original_response
    await retried(lambda: edit(attachments=[discord.File(BytesIO(contents), filename)]))


async def whisper(interaction: Interaction, text: str) -> None:
    """Follow a reply with plain text that only its user sees."""
    await retried(lambda: interaction.followup.send(_content(interaction, text), ephemeral=True))


async def apologise(interaction: Interaction, error: Exception) -> None:
    """Tell the user privately why a command or a button failed."""
    try:
        await _tell_privately(interaction, explain(error))
    except FAILURES as failure:
        _log.warning("Couldn't tell a user of an error: %s", failure)


async def _tell_privately(interaction: Interaction, reason: str) -> None:
    content = _content(interaction, reason)
    refuse = partial(interaction.response.send_message, content, ephemeral=True)
    if not interaction.response.is_done() and await _respond(refuse):
        return
    if (await retried(interaction.original_response)).flags.ephemeral:
        await say(interaction, content)
    else:
        await _withdraw(interaction, reason)


async def _respond(response: Callable[[], Awaitable[object]]) -> bool:
    """Send a first response. Return False if an attempt that seemed to fail had arrived."""
    try:
        await retried(response)
    except discord.HTTPException as error:
        if error.code != _ALREADY_ACKNOWLEDGED:
            raise
        return False
    return True


async def _withdraw(interaction: Interaction, reason: str) -> None:
    """Replace a public reply. Until it is completed, a follow-up would take its public place."""
    edit = interaction.edit_original_response
    await retried(partial(edit, content="…", embeds=[], attachments=[], view=None))
    await whisper(interaction, reason)
    await retried(interaction.delete_original_response)


def _content(interaction: Interaction, text: str) -> str:
    return literal(interaction.client.screen.text(text), _LONGEST_MESSAGE)
