"""The buttons under a piece. Each carries the piece's id, so they work after a restart."""

import re
from typing import Any, Self

import discord
from msgspec.structs import replace

from mummery_bot.base import Interaction
from mummery_bot.errors import RefusalError
from mummery_bot.layout import filename
from mummery_bot.performing import perform, perform_trial
from mummery_bot.posting import audience_of
from mummery_bot.replies import acknowledge, apologise, hand_over, show
from mummery_bot.sources import sources_card
from mummery_engine import Piece, StoryRequest
from mummery_engine.ratings.records import Kept
from mummery_engine.requests import Request


class PieceButton(
    discord.ui.DynamicItem[discord.ui.Button[discord.ui.View]],
    template=r"mummery:(?P<action>another|trial|sources|pdf):(?P<piece>\d+)",
):
    """Posted messages hold these ids for good, so their form must not change."""

    def __init__(self, action: str, piece: int) -> None:
        label, self._act = _ACTIONS[action]
        self._piece = piece
        super().__init__(discord.ui.Button(label=label, custom_id=f"mummery:{action}:{piece}"))

    @classmethod
    async def from_custom_id(
        cls, _interaction: discord.Interaction[Any], _item: object, match: re.Match[str], /
    ) -> Self:
        return cls(match["action"], int(match["piece"]))

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        try:
            await self._act(interaction, self._piece)
        except Exception as error:  # discord.py has no error handler for dynamic items
            await apologise(interaction, error)


def buttons_for(kept: Kept) -> discord.ui.View:
    """Return a piece's buttons. A trial has no Sources, which would give its method away."""
    view = discord.ui.View(timeout=None)
    for action in ("trial", "pdf") if kept.blind else ("another", "sources", "pdf"):
        view.add_item(PieceButton(action, kept.id))
    return view


async def _another(interaction: Interaction, id: int) -> None:
    async def request() -> Request:
        asked = (await _stored(interaction, id)).request
        assert asked, "only a trial hides its request"
        check = interaction.client.repertoire.check_still_there
        if isinstance(asked, StoryRequest):
            await check([asked.corpus], "tales")
        else:
            await check(asked.corpus, "script")
        return replace(asked, seed=None)

    await perform(interaction, request)


async def _another_trial(interaction: Interaction, id: int) -> None:
    async def corpus() -> list[str]:
        names = (await _stored(interaction, id)).corpus.split(" + ")
        await interaction.client.repertoire.check_still_there(names, "script")
        return names

    await perform_trial(interaction, corpus)


async def _sources(interaction: Interaction, id: int) -> None:
    await acknowledge(interaction, private=True)
    piece = interaction.client.screen.piece(await _stored(interaction, id))
    await show(interaction, sources_card(piece))


async def _pdf(interaction: Interaction, id: int) -> None:
    bot = interaction.client
    async with bot.usher.turn(interaction, "pdf", private=True):
        piece = bot.screen.piece(await _stored(interaction, id))
        contents = await bot.engine.export([piece], "pdf")
    if len(contents) > interaction.filesize_limit:
        raise RefusalError("The PDF is larger than Discord allows here. Try a shorter piece.")
    await hand_over(interaction, filename(piece, ".pdf"), contents)


async def _stored(interaction: Interaction, id: int) -> Piece:
    kept = await interaction.client.store.get(id, audience_of(interaction))
    if kept is None:
        raise RefusalError("I no longer have that piece. Use a command to get a new one.")
    return kept.piece


_ACTIONS = {
    "another": ("Another", _another),
    "trial": ("Another", _another_trial),
    "sources": ("Sources", _sources),
    "pdf": ("PDF", _pdf),
}
