import asyncio
import json
import logging
import re
import socket
import ssl
import sys

import aiohttp
import discord
import pytest

from mummery_bot.connecting import failures_explained
from mummery_bot.tokens import Redacting
from mummery_engine import MummeryError
from tests.bot.loopback import TOKEN, Loopback, until
from tests.bot.payloads import CHANNEL, GUILD
from tests.bot.process import launched


@pytest.fixture
async def server():
    async with Loopback() as server:
        yield server


async def counted(store, votes, mean):
    async def agree():
        (kept,) = await store.history(audience=GUILD)
        return (kept.votes, kept.mean) == (votes, pytest.approx(mean))

    await until(agree)


async def test_it_posts_is_killed_and_recovers_the_votes_through_faults(server, store, home):
    async with launched(server.port) as bot:
        await bot.says("Ready")
        server.fail("PATCH */@original", 429, 503)
        server.fail("PUT */@me", 429, 500, 503)
        scene = await server.ask("scene", seed=5)
        await until(lambda: server.seeded(scene))
        assert "seed 5" in server.messages[scene]["embeds"][0]["footer"]["text"]
        await server.react(scene, 1, voter=1)
        await server.react(scene, 3, voter=2)
        await counted(store, 2, 2)

        server.gateway.drop()
        await server.react(scene, 5, voter=3)
        await counted(store, 3, 3)
        assert (server.gateway.resumed, len(server.gateway.identified)) == (1, 1)
        bot.process.kill()
        first_log = bot.output

    await server.react(scene, 1, voter=1, shown=False)
    for voter in range(1000, 1250):
        await server.react(scene, 4 if voter < 1220 else 2, voter, burst=voter >= 1240)
    server.fail("GET */reactions/*", 429, 503, 500)
    async with launched(server.port) as bot:
        await bot.says("caught up on 1 of 1")
        await counted(store, 252, (3 + 5 + 220 * 4 + 30 * 2) / 252)
        bot.process.terminate()
        assert await bot.process.wait() == 0
        logs = first_log + bot.output

    assert (server.faults, server.syncs, server.gateway.close_codes[-1]) == ([], 1, 1000)
    assert "Traceback" not in logs
    assert TOKEN not in logs
    assert not any(TOKEN.encode() in file.read_bytes() for file in home.glob("mummery.db*"))
    permissions = discord.Permissions(int(re.search(r"permissions=(\d+)", logs)[1]))
    assert {name for name, wanted in permissions if wanted} == {
        *("read_messages", "read_message_history", "add_reactions"),
        *("send_messages", "embed_links", "attach_files"),
    }
    ratings = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "mummery_tui", "ratings", "--format", "json", stdout=-1
    )
    (row,) = json.loads((await ratings.communicate())[0])["rows"]
    assert row["histogram"] == [0, 30, 1, 220, 1]


async def test_a_new_session_catches_up_and_sigterm_leaves_nobody_waiting(server, store):
    async with launched(server.port, settings="[bot]\nqueue_size = 20") as bot:
        await bot.says("Ready")
        scene = await server.ask("scene")
        await until(lambda: server.seeded(scene))
        await server.gateway.invalidate()
        await server.react(scene, 4, voter=1)
        await counted(store, 1, 4)

        asked = [await server.ask("scene", asker, lines=100) for asker in range(10, 50)]
        await until(lambda: all(id in server.acknowledged_at for id in asked))
        bot.process.terminate()
        assert await bot.process.wait() == 0
        assert "Traceback" not in bot.output
    assert all(server.posted(id) != (id in server.whispers) for id in asked)
    assert any("too many requests" in whisper for whisper in server.whispers.values())
    assert any("shutting down" in whisper for whisper in server.whispers.values())


async def test_two_processes_post_one_daily_scene(server, store):
    await store.servers.set_daily(GUILD, CHANNEL)
    server.fail("POST */messages", 503)
    async with launched(server.port) as one, launched(server.port) as other:
        for bot in (one, other):
            await bot.says("Ready")
        await until(lambda: any(map(server.seeded, server.messages)))
        for bot in (one, other):
            bot.process.terminate()
            assert await bot.process.wait() == 0
    (message,) = server.messages.values()
    assert message["enforce_nonce"]
    assert message["allowed_mentions"] == {"parse": []}


async def failure(port, **how):
    async with launched(port, **how) as bot:
        assert await bot.process.wait() == 1
        assert "Traceback" not in bot.output
        assert how.get("token") or TOKEN not in bot.output
        return bot.output.splitlines()[-1]


@pytest.mark.parametrize(
    ("token", "advice"),
    [("", "Set DISCORD_TOKEN"), ("two\nlines", "Copy it again"), ("stale.one", "rejected")],
)
async def test_a_bad_token_gets_advice(server, token, advice):
    message = await failure(server.port, token=token)
    assert advice in message
    assert "developers/applications" in message
    assert not token or token not in message


async def test_no_network_gets_advice():
    with socket.socket() as unlistening:
        unlistening.bind(("127.0.0.1", 0))
        assert "Check the network" in await failure(unlistening.getsockname()[1])


def test_missing_certificates_are_not_blamed_on_the_network():
    with pytest.raises(MummeryError, match="Install Certificates"), failures_explained():
        raise aiohttp.ClientConnectorCertificateError(None, ssl.SSLCertVerificationError())


async def test_wrong_shard_settings_get_advice(server):
    server.gateway.refuse_with = 4010
    assert "shard_count" in await failure(server.port, settings="[bot]\nshard_count = 2")


@pytest.mark.parametrize(("option", "shown"), [("--help", "Examples"), ("--version", "version")])
async def test_help_and_version_need_no_token(server, option, shown):
    async with launched(server.port, option, token="") as bot:
        assert await bot.process.wait() == 0
        assert shown in bot.output


def test_the_log_hides_the_token_even_in_a_traceback():
    failure = ValueError(f"Authorization: Bot {TOKEN}")
    record = logging.makeLogRecord({"msg": TOKEN, "exc_info": (ValueError, failure, None)})
    logged = Redacting(TOKEN).format(record)
    assert TOKEN not in logged
    assert "Bot [token]" in logged
