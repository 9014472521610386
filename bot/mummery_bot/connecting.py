"""What the operator is told when the bot can't connect to Discord."""

from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from mummery_bot.retrying import OUTAGES
from mummery_bot.tokens import REJECTED
from mummery_engine import MummeryError

_AUTHENTICATION_FAILED = 4004


@contextmanager
def failures_explained() -> Iterator[None]:
    """Turn a failure to sign in or to stay connected into its cause and remedy."""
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
    except aiohttp.ClientConnectorCertificateError:
        raise MummeryError(
            "Can't verify Discord's certificate. Check the clock and the system's certificates. "
            "With python.org's Python on macOS, run 'Install Certificates.command' in its folder."
        ) from None
    except OUTAGES:
        raise MummeryError(
            "Can't reach Discord. Check the network and the firewall, then try again."
        ) from None
    except discord.HTTPException as error:
        raise MummeryError(
            f"Discord refused the bot with status {error.status}. Wait a few minutes, and check "
            "the application in the developer portal."
        ) from None
