from datetime import timedelta

import discord
import pytest
import simcord

from mummery_engine import SceneRequest
from mummery_engine.errors import SettingsError
from tests.bot.theatre import KEYS, Theatre, install


async def change(theatre, setting, **options):
    reply = (
        await theatre.manager.slash(theatre.channel, f"settings {setting}", **options)
    ).response
    assert reply.ephemeral
    return reply.content


async def test_a_manager_chooses_the_default_corpus(theatre, tmp_path):
    async def corpus_used(**options):
        return (await theatre.post(**options)).embeds[0].footer.text.split()[0]

    await install(theatre, tmp_path)
    offered = await theatre.manager.autocomplete(theatre.channel, "settings corpus", "name", "k")
    assert [choice["value"] for choice in offered] == ["kitchen"]
    assert "kitchen" in await change(theatre, "corpus", name="Kitchen")
    await theatre.restart(scene=SceneRequest(method="plain", lines=2))
    assert [await corpus_used(), await corpus_used(corpus="marigold")] == ["kitchen", "marigold"]
    assert "no such corpus" in await change(theatre, "corpus", name="kitchen.txt")
    assert "kitchen" in await change(theatre, "show")
    await theatre.env.bot.engine.library.remove("kitchen")
    assert await corpus_used() == "marigold"
    await change(theatre, "corpus")
    assert (await theatre.store.servers.get(theatre.guild.id)).corpus is None


async def test_only_managers_can_change_settings(theatre):
    assert "settings corpus" not in theatre.alice.available_commands(theatre.channel)
    with pytest.raises(simcord.SetupError):
        await theatre.ask("settings daily-off")
    commands = {command.name: command for command in await theatre.env.bot.tree.fetch_commands()}
    theatre.guild.set_command_permissions(commands["settings"], {theatre.alice: True})
    await theatre.env.settle()
    assert "Manage Server" in theatre.refusal(await theatre.ask("settings daily-off"))


async def test_the_daily_scene_posts_once_a_day_across_restarts(theatre, monkeypatch):
    async def posted_by(hours):
        monkeypatch.setattr(discord.utils, "utcnow", lambda: midnight + timedelta(hours=hours))
        await theatre.env.advance_time(61)
        return len(theatre.channel.history())

    midnight = theatre.env.now().replace(hour=0, minute=0)
    await posted_by(0)
    assert "18:30 UTC" in await change(theatre, "daily", channel=theatre.channel, time="18:30")
    assert [await posted_by(18), await posted_by(18.5), await posted_by(19)] == [0, 1, 1]
    await theatre.bob.react(theatre.channel.last_message, KEYS[4])
    assert await theatre.votes() == (1, 4)
    await theatre.restart()
    assert [await posted_by(23), await posted_by(24 + 19)] == [1, 2]
    assert "off" in await change(theatre, "daily-off")
    assert await posted_by(48 + 19) == 2


async def test_the_daily_scene_is_refused_where_it_could_not_post(theatre):
    locked = theatre.channel_without(send_messages=True)
    assert "Send Messages" in await change(theatre, "daily", channel=locked)
    assert "24-hour" in await change(theatre, "daily", channel=theatre.channel, time="6pm")
    assert "off" in await change(theatre, "show")


async def test_a_shard_leaves_other_shards_ballots_and_daily_scenes_alone():
    async with simcord.run(Theatre.new_bot(shard_count=2), settle_timeout=60) as env:
        theatre = Theatre(env)
        message = await theatre.post()
        await theatre.stop_bot()
        await theatre.store.servers.set_daily(theatre.guild.id, theatre.channel.id)
        other = 1 - (theatre.guild.id >> 22) % 2
        env._shard_ids = (other,)  # simcord has no way to restart with other shards
        await theatre.restart(shard_count=2, shard_ids=(other,))
        await env.advance_time(61)
        assert theatre.requests("GET", str(message.id)) == []
        assert len(await theatre.store.servers.due(env.now())) == 1
        await theatre.stop_bot()


def test_shard_ids_need_a_count_above_them():
    with pytest.raises(SettingsError, match="shard_count of at least 3"):
        Theatre.new_bot(shard_count=0, shard_ids=(2,))


async def test_each_user_has_a_cooldown_that_spares_the_other_buttons(theatre):
    await theatre.restart(cooldown_seconds=600)
    message = await theatre.post()
    assert "seconds" in theatre.refusal(await theatre.ask("story"))
    assert "seconds" in theatre.refusal(await theatre.alice.click(message, label="Another"))
    assert (await theatre.alice.click(message, label="Sources")).response.embeds
    assert (await theatre.bob.slash(theatre.channel, "scene")).response.embeds
    await theatre.env.advance_time(601)
    await theatre.post()
