"""Reads the bot's token, and keeps it out of the log."""

import logging
import os
import re

from mummery_engine import MummeryError

_WHERE = "https://discord.com/developers/applications (your application > Bot > Reset Token)"

REJECTED = f"Discord rejected the token. Get a new one at {_WHERE}, and put it in DISCORD_TOKEN."


def read_token() -> str:
    """Return the token, without the quotes or the "Bot " that are often pasted with it."""
    token = os.environ.get("DISCORD_TOKEN", "").strip().strip("\"'").removeprefix("Bot ")
    if not token:
        raise MummeryError(f"Set DISCORD_TOKEN to your bot's token. Get one at {_WHERE}.")
    if not re.fullmatch(r"[!-~]+", token):
        raise MummeryError(
            f"DISCORD_TOKEN holds a space or a stray character. Copy it again from {_WHERE}."
        )
    return token


class Redacting(logging.Formatter):
    """Hides the token wherever a library puts it, tracebacks included."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._token, "[token]")
