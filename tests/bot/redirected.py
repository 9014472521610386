"""Runs the installed `mummery-bot` with Discord's addresses replaced by a loopback port.

Usage: python redirected.py PORT [ARGUMENT...]
"""

import sys
from importlib.metadata import entry_points

import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route


def refuse_other_hosts(event, arguments):
    if event == "socket.getaddrinfo" and arguments[0] not in ("127.0.0.1", "localhost"):
        raise RuntimeError(f"A test tried to reach {arguments[0]}.")


if __name__ == "__main__":
    port = int(sys.argv.pop(1))
    Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    sys.addaudithook(refuse_other_hosts)
    (command,) = entry_points(group="console_scripts", name="mummery-bot")
    command.load()(prog_name=command.name)
