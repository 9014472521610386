"""Reads the votes that a message shows now."""

from collections.abc import AsyncIterator
from functools import partial

import discord
from discord.http import HTTPClient

from mummery_bot.keycaps import score_of
from mummery_bot.retrying import retried
from mummery_engine.ratings.records import SCORES, Reaction

_PAGE = 100


async def reactions_on(message: discord.Message, http: HTTPClient) -> list[Reaction]:
    """List people's keycaps. Super reactions have a list of their own."""
    found = []
    for shown in message.reactions:
        counts = {False: shown.count - shown.burst_count - shown.me, True: shown.burst_count}
        for burst, count in counts.items():
            if count and (score := score_of(shown.emoji)):
                found += [Reaction(id, score, burst) async for id in _people(shown, burst, http)]
    return found


def unoffered(message: discord.Message) -> list[int]:
    """Return the scores that the bot has yet to add, as when it was stopped while adding them."""
    offered = {score_of(shown.emoji) for shown in message.reactions if shown.me}
    return [score for score in SCORES if score not in offered]


async def _people(shown: discord.Reaction, burst: bool, http: HTTPClient) -> AsyncIterator[int]:
    # Reaction.users() stops at the count it began with, so late votes would hide earlier ones.
    message, after = shown.message, None
    listing = partial(http.get_reaction_users, message.channel.id, message.id, str(shown.emoji))
    while True:
        users = await retried(partial(listing, _PAGE, after=after, type=int(burst)))
        for user in users:
            if not user.get("bot"):
                yield int(user["id"])
        if len(users) < _PAGE:
            return
        after = users[-1]["id"]
