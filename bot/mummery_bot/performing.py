"""Takes an interaction from its place in the queue to a posted piece."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

from mummery_bot.base import Interaction
from mummery_bot.posting import audience_of, post_reply
from mummery_bot.replies import whisper
from mummery_bot.retrying import FAILURES
from mummery_engine.requests import Request


async def perform(interaction: Interaction, request: Callable[[], Awaitable[Request]]) -> None:
    """Post a piece. Its request is worked out after the acknowledgement, which mustn't wait."""
    bot = interaction.client
    async with bot.usher.turn(interaction, "write"):
        asked = await request()
        performance = await bot.engine.stream(asked)
        piece = await performance.finished()
    await post_reply(interaction, await bot.store.keep(piece, "discord", audience_of(interaction)))
    # Notes on how the corpus was read name the operator's files.
    notes = [note for note in performance.notes if note not in performance.corpus_notes]
    if asked.about and notes:  # such as a word of the subject that the corpus lacks
        with suppress(*FAILURES):
            await whisper(interaction, " ".join(notes))


async def perform_trial(
    interaction: Interaction, corpus: Callable[[], Awaitable[Sequence[str]]]
) -> None:
    """Post a scene whose method is hidden."""
    bot = interaction.client
    async with bot.usher.turn(interaction, "write"):
        kept = await bot.engine.trial("discord", audience_of(interaction), await corpus())
    await post_reply(interaction, kept)
