"""Runs the bot until it is told to stop, and says why if it can't."""

import asyncio
import gc
import logging
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import discord

from mummery_bot.client import Bot
from mummery_bot.permissions import TO_POST, TO_REACT
from mummery_bot.retrying import OUTAGES
from mummery_bot.tokens import REJECTED, Redacting
from mummery_engine import Engine, MummeryError, Settings

_log = logging.getLogger(__name__)

_AUTHENTICATION_FAILED = 4004


def run(settings: Settings, token: str) -> None:
    """Serve until SIGTERM or Ctrl+C."""
    discord.utils.setup_logging(handler=logging.StreamHandler(), formatter=Redacting(token))
    logging.getLogger().setLevel(logging.WARNING)
    logging.getLogger(__package__).setLevel(logging.INFO)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    with suppress(asyncio.CancelledError):
        asyncio.run(_serve(settings, token))
    _log.info("Stopped.")


async def _serve(settings: Settings, token: str) -> None:
    _cancel_on_signals()
    async with Engine(settings) as engine, Bot(engine) as bot:
        with _explained():
            await bot.login(token)
            _introduce(bot)
            await bot.repertoire.warm()
            gc.freeze()  # or each full collection would walk the libraries and corpora
            try:
                await bot.connect()
            finally:
                await bot.usher.close()


def _cancel_on_signals() -> None:
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(task.cancel))


def _introduce(bot: Bot) -> None:
    assert bot.application
    link = discord.utils.oauth_url(bot.application.id, permissions=TO_REACT | TO_POST)
    print(f"Invite the bot to a server: {link}", flush=True)
    if not bot.application.privacy_policy_url:
        _log.warning("Discord requires a privacy policy. Give its URL in the developer portal.")
    _log.info("Signed in as %s. Warming the corpora.", bot.user)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise MummeryError(REJECTED) from None
    except discord.ConnectionClosed as error:
        if error.code == _AUTHENTICATION_FAILED:
            raise MummeryError(REJECTED) from None
        raise MummeryError(
            f"Discord closed the connection with code {error.code}. "
            "Check shard_count and shard_ids under [bot] in config.toml."
        ) from None
    except (discord.DiscordServerError, discord.GatewayNotFound):
        raise MummeryError("Discord is having trouble. Try again in a few minutes.") from None
    except OUTAGES:
        raise MummeryError(
            "Can't reach Discord. Check the network and the firewall, then try again."
        ) from None
    except discord.HTTPException as error:
        raise MummeryError(
            f"Discord refused the bot with status {error.status}. Wait a few minutes, and check "
            "the application in the developer portal."
        ) from None
