"""Posts a stored piece as one message, and opens the voting on it."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TYPE_CHECKING

import discord

from mummery_bot import keycaps
from mummery_bot.base import Interaction
from mummery_bot.cards import Card
from mummery_bot.layout import piece_card
from mummery_bot.permissions import TO_REACT, lacking
from mummery_bot.retrying import FAILURES, retried
from mummery_engine.ratings.records import Ballot, Kept

if TYPE_CHECKING:
    from mummery_bot.client import Bot

Send = Callable[[str | None, Card, discord.ui.View], Awaitable[discord.Message]]
"""Sends a notice, a card and its buttons."""


def audience_of(interaction: Interaction) -> int:
    """Return whose pieces an interaction may see: its server's, or its direct messages'."""
    return interaction.guild_id or interaction.channel_id or interaction.user.id


async def post_reply(interaction: Interaction, kept: Kept) -> None:
    """Complete a deferred reply with a piece."""

    def send(notice: str | None, card: Card, view: discord.ui.View) -> Awaitable[discord.Message]:
        return interaction.edit_original_response(
            content=notice, embed=card.embed, attachments=card.files(), view=view
        )

    # Direct messages have no permissions, and allow reactions.
    granted = interaction.app_permissions if interaction.guild_id else TO_REACT
    await post(interaction.client, kept, audience_of(interaction), send, granted)


async def post(
    bot: "Bot", kept: Kept, audience: int, send: Send, granted: discord.Permissions
) -> None:
    """Send a piece, record its ballot, and only then invite votes."""
    missing = lacking(TO_REACT, granted)
    card = piece_card(bot.screen.piece(kept.piece))
    try:
        message = await retried(lambda: send(_notice(missing), card, bot.buttons(kept)))
    except FAILURES:
        await bot.store.discard(kept.id, audience)
        raise
    guild = message.guild.id if message.guild else 0
    await bot.store.ballots.open(Ballot(message.id, message.channel.id, guild, kept.id))
    if not missing and not await keycaps.offer(message):
        with suppress(*FAILURES):  # the piece stands without it
            await message.edit(content=_notice("Add Reactions"))


def _notice(missing: str) -> str | None:
    if not missing:
        return None
    return (
        f"I can't add the voting reactions, because I lack a permission here: **{missing}**. "
        "A server manager can grant it."
    )
