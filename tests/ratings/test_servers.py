import asyncio
from datetime import UTC, datetime, timedelta, timezone

from mummery_engine import Engine
from mummery_engine.ratings.records import Ballot, Reaction, Server

GUILD, CHANNEL = 912345678901234567, 1012345678901234567
NOON = datetime(2030, 5, 1, 12, tzinfo=UTC)


async def test_settings_change_one_at_a_time(store):
    assert await store.servers.get(GUILD) == Server(GUILD)
    await store.servers.set_daily(GUILD, CHANNEL, 90)
    await store.servers.set_corpus(GUILD, "wilde")
    assert await store.servers.get(GUILD) == Server(GUILD, "wilde", CHANNEL, 90)
    await store.servers.set_daily(GUILD, None)
    assert await store.servers.get(GUILD) == Server(GUILD, "wilde")
    assert await store.servers.due(NOON) == []


async def test_the_daily_scene_is_due_from_its_minute_until_claimed(store):
    servers = store.servers
    await servers.set_daily(GUILD, CHANNEL, 12 * 60)
    tokyo = timezone(timedelta(hours=9))
    assert await servers.due((NOON - timedelta(minutes=1)).astimezone(tokyo)) == []
    assert await servers.due(NOON) == [Server(GUILD, None, CHANNEL, 720)]
    assert await servers.claim_daily(GUILD, NOON)
    await servers.set_daily(GUILD, CHANNEL + 1, 0)
    assert await servers.due(NOON) == []
    assert not await servers.claim_daily(GUILD, NOON - timedelta(days=1))
    await servers.release_daily(GUILD, NOON)
    assert await servers.claim_daily(GUILD, NOON)
    assert await servers.claim_daily(GUILD, NOON + timedelta(days=1))


async def test_one_of_many_claims_succeeds(store):
    await store.servers.set_daily(GUILD, CHANNEL)
    async with Engine() as second, Engine() as third:
        stores = [store, second.store, third.store] * 3
        claims = await asyncio.gather(*(each.servers.claim_daily(GUILD, NOON) for each in stores))
    assert sum(claims) == 1


async def test_erasing_a_server_leaves_the_others(store, scene):
    for guild in (GUILD, GUILD + 1):
        await store.servers.set_corpus(guild, "wilde")
        kept = await store.keep(scene(), "discord", guild)
        await store.ballots.open(Ballot(guild, CHANNEL, guild, kept.id))
        await store.ballots.add(guild, Reaction(1, 5))
    await store.servers.erase(GUILD)
    assert await store.servers.get(GUILD) == Server(GUILD)
    assert await store.count(audience=GUILD) == 0
    assert [ballot.guild for ballot in await store.ballots.recent(1)] == [GUILD + 1]
    assert await store.forget(1) == 1
