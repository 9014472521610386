"""The reactions that are votes."""

import logging
from collections.abc import Iterable
from functools import partial

import discord

from mummery_bot.retrying import FAILURES, retried
from mummery_engine.ratings.records import SCORES

_log = logging.getLogger(__name__)

KEYCAPS = {score: f"{score}\ufe0f\u20e3" for score in SCORES}
_SCORES = {f"{score}\u20e3": score for score in SCORES}


def score_of(emoji: object) -> int | None:
    """Return the score that an emoji stands for. Some clients leave out U+FE0F."""
    return _SCORES.get(str(emoji).replace("\ufe0f", ""))


async def offer(message: discord.PartialMessage, scores: Iterable[int] = SCORES) -> bool:
    """Add the keycaps for people to click. Return False if the bot is forbidden to."""
    try:
        for score in scores:
            await retried(partial(message.add_reaction, KEYCAPS[score]))
    except discord.Forbidden:
        return False
    except discord.NotFound:
        pass  # someone has already deleted the message
    except FAILURES as error:
        _log.warning("Couldn't add the voting reactions: %s", error)
    return True
