"""What a user is told when a command or a button fails."""

import logging

import discord
from discord import app_commands

from mummery_engine.errors import CorpusError, CriticError, ExportError, MummeryError, StoreError

_log = logging.getLogger(__name__)

_BLOCKED_BY_AUTOMOD = (200000, 200001)
_UNUSABLE = {StoreError: "my database", CorpusError: "that corpus", CriticError: "my critic"}


class RefusalError(MummeryError):
    """The bot won't do what was asked, for a reason that it gives."""


def explain(error: BaseException) -> str:
    """Return the cause and the remedy as plain text. What only the operator can fix is logged."""
    match error:
        case app_commands.CommandInvokeError():
            return explain(error.original)
        case StoreError() | CorpusError() | CriticError():  # these name the operator's files
            _log.error("%s", error)
            what = next(name for kind, name in _UNUSABLE.items() if isinstance(error, kind))
            return f"I can't use {what} just now. If this lasts, tell whoever runs me."
        case ExportError():  # this may name a font's file, and its remedy is the operator's
            _log.error("%s", error)
            return "I can't typeset that piece. Whoever runs me will find the reason in my log."
        case MummeryError():
            return str(error)
        case app_commands.MissingPermissions():
            return "Only someone with the Manage Server permission can do that."
        case app_commands.TransformerError():
            return "I can't use one of those options. Choose from the ones that Discord offers."
        case app_commands.CommandNotFound() | app_commands.CommandSignatureMismatch():
            return "That command has changed. Reload Discord, and try it again."
        case discord.HTTPException() if error.code in _BLOCKED_BY_AUTOMOD:
            return "This server's AutoMod blocked the text. Try again for a different one."
        case discord.HTTPException():
            _log.warning("Discord refused a request: %s", error)
            return "Discord didn't accept my reply. Try again in a moment."
    _log.error("A command failed.", exc_info=error)
    return "Something went wrong on my side, and it is in my log. Please try again."
