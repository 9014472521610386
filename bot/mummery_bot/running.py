"""Runs the bot until it is told to stop."""

import asyncio
import gc
import logging
import signal
from contextlib import suppress

import discord

from mummery_bot.client import Bot
from mummery_bot.connecting import failures_explained
from mummery_bot.permissions import TO_POST, TO_REACT
from mummery_bot.tokens import Redacting
from mummery_engine import Engine, Settings

_log = logging.getLogger(__name__)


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
        with failures_explained():
            await bot.login(token)
        _introduce(bot)
        await bot.repertoire.warm()
        gc.freeze()  # or each full collection would walk the libraries and corpora
        try:
            with failures_explained():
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
