import pytest

from mummery_engine.errors import StoreError
from tests.bot.theatre import KEYS

UNRATED = (0, None)


@pytest.fixture
async def message(theatre):
    return await theatre.post()


def event(theatre, message, voter, emoji, burst=False):
    return {
        "user_id": str(voter.id),
        "guild_id": str(theatre.guild.id),
        "channel_id": str(message.channel.id),
        "message_id": str(message.id),
        "emoji": {"id": None, "name": emoji},
        "burst": burst,
        "type": int(burst),
    }


async def test_each_person_has_one_vote_their_latest(theatre, message):
    assert await theatre.votes() == UNRATED
    await theatre.alice.react(message, KEYS[5])
    await theatre.alice.react(message, KEYS[2])
    await theatre.bob.react(message, KEYS[3])
    assert await theatre.votes() == (2, 2.5)


async def test_removing_a_vote_falls_back_and_then_withdraws(theatre, message):
    for score in (1, 4, 2):
        await theatre.alice.react(message, KEYS[score])
    for score, left in ((2, (1, 4)), (1, (1, 4)), (4, UNRATED)):
        await theatre.alice.unreact(message, KEYS[score])
        assert await theatre.votes() == left


async def test_bots_other_emoji_and_other_messages_do_not_count(theatre, message):
    await theatre.member("robot", bot=True).react(message, KEYS[5])
    for emoji in ("👍", "6\ufe0f\u20e3", "0\ufe0f\u20e3", "🔟"):
        await theatre.alice.react(message, emoji)
    await theatre.alice.react(await theatre.bob.send(theatre.channel, "Hello"), KEYS[5])
    assert await theatre.votes() == UNRATED
    await theatre.restart()
    assert await theatre.votes() == UNRATED


async def test_a_keycap_counts_without_its_variation_selector(theatre, message):
    await theatre.alice.react(message, "4\u20e3")
    assert await theatre.votes() == (1, 4)


async def test_a_super_reaction_is_one_vote_with_its_plain_twin(theatre, message):
    burst = event(theatre, message, theatre.alice, KEYS[5], burst=True)
    await theatre.emit("MESSAGE_REACTION_ADD", burst)
    await theatre.alice.react(message, KEYS[5])
    assert await theatre.votes() == (1, 5)
    await theatre.alice.unreact(message, KEYS[5])
    assert await theatre.votes() == (1, 5)
    await theatre.emit("MESSAGE_REACTION_REMOVE", burst)
    assert await theatre.votes() == UNRATED


async def test_cleared_reactions_withdraw_their_votes(theatre, message):
    await theatre.alice.react(message, KEYS[2])
    await theatre.alice.react(message, KEYS[5])
    await theatre.bob.react(message, "👍")
    for emoji, left in (("👍", (1, 5)), (KEYS[5], (1, 2))):
        theatre.env.backend.clear_reaction(message.channel.id, message.id, emoji)
        await theatre.env.settle()
        assert await theatre.votes() == left
    theatre.env.backend.clear_reactions(message.channel.id, message.id)
    await theatre.env.settle()
    assert await theatre.votes() == UNRATED


@pytest.mark.parametrize("how", ["alone", "in bulk", "while down"])
async def test_a_deleted_message_keeps_its_votes_and_leaves_the_best_list(theatre, message, how):
    await theatre.alice.react(message, KEYS[5])
    other = await theatre.bob.send(theatre.channel, "Hello")
    if how == "alone":
        await theatre.manager.delete(message)
    elif how == "in bulk":
        theatre.env.backend.bulk_delete_messages(message.channel.id, [message.id, other.id])
        await theatre.env.settle()
    else:
        await theatre.restart(lambda backend: backend.delete_message(other.channel.id, message.id))
    assert await theatre.votes() == (1, 5)
    assert await theatre.store.ballots.recent(1) == []
    assert "Nothing" in (await theatre.post("ratings")).embeds[0].fields[1].value


async def test_an_old_message_still_takes_votes_after_a_restart(theatre, message):
    await theatre.restart(reconcile_days=0)
    await theatre.alice.react(message, KEYS[3])
    assert await theatre.votes() == (1, 3)
    assert theatre.requests("GET", str(message.id)) == []


async def test_it_catches_up_with_what_happened_while_it_was_down(theatre, message):
    carol = theatre.member("carol")
    await theatre.alice.react(message, KEYS[1])
    await theatre.bob.react(message, KEYS[1])

    def meanwhile(backend):
        for voter, score, shown in ((theatre.alice, 1, False), (theatre.bob, 4, True)):
            backend.set_reaction(message.channel.id, message.id, KEYS[score], voter.id, shown)
        backend.add_reaction(message.channel.id, message.id, KEYS[5], carol.id)

    await theatre.restart(meanwhile)
    assert await theatre.votes() == (2, 4.5)


async def test_a_recount_that_fails_keeps_the_votes_and_is_tried_again(theatre, message):
    await theatre.alice.react(message, KEYS[1])
    theatre.env.inject_error("GET", "/channels/*/reactions/*", status=429)
    await theatre.restart(
        lambda backend: backend.add_reaction(
            message.channel.id, message.id, KEYS[5], theatre.bob.id
        )
    )
    assert await theatre.votes() == (1, 1)
    await theatre.env.advance_time(121)
    assert await theatre.votes() == (2, 3)


async def test_a_vote_that_the_database_missed_is_recovered(theatre, message, monkeypatch):
    async def fail(*_):
        raise StoreError("The database is away.")

    with monkeypatch.context() as outage:
        outage.setattr(theatre.store.ballots, "add", fail)
        await theatre.alice.react(message, KEYS[4])
    assert await theatre.votes() == UNRATED
    await theatre.env.advance_time(121)
    assert await theatre.votes() == (1, 4)


async def test_reactions_that_could_not_be_added_are_added_on_connecting(theatre):
    theatre.env.inject_error("PUT", "/channels/*", status=429)
    assert (await theatre.post()).reactions == []
    await theatre.restart()
    assert [each.emoji for each in theatre.channel.last_message.reactions] == [*KEYS.values()]


async def test_forgotten_votes_stay_forgotten(theatre, message):
    await theatre.alice.react(message, KEYS[1])
    await theatre.bob.react(message, KEYS[5])
    reply = (await theatre.ask("forget")).response
    assert reply.ephemeral
    assert "erased 1 vote." in reply.content
    await theatre.restart()
    assert await theatre.votes() == (1, 5)
    await theatre.alice.react(message, KEYS[3])
    assert await theatre.votes() == (2, 4)


async def test_privacy_says_what_is_kept_and_links_the_policy(theatre):
    theatre.env.bot.application.privacy_policy_url = "https://example.org/privacy"
    reply = (await theatre.ask("privacy")).response
    assert reply.ephemeral
    for fact in ("keyed hash", "/forget", "https://example.org/privacy"):
        assert fact in reply.embeds[0].description


async def test_ratings_show_a_chart_and_only_this_servers_pieces(theatre):
    assert "No votes to show" in (await theatre.post("ratings")).embeds[0].description
    ours = await theatre.post()
    await theatre.alice.react(ours, KEYS[3])
    other = theatre.env.create_guild("Elsewhere")
    stranger = other.add_member(theatre.env.create_user("stranger"))
    theirs = (await stranger.slash(other.create_text_channel("stage"), "story")).response.message
    await stranger.react(theirs, KEYS[5])

    message = await theatre.post("ratings")
    (embed,) = message.embeds
    (best,) = embed.fields[1].value.splitlines()
    assert best.startswith("**3.00** from 1 vote")
    assert f"{theatre.guild.id}/{theatre.channel.id}/{ours.id}" in best
    assert theirs.embeds[0].title not in str(embed.to_dict())
    assert "2 votes on 2 pieces" in embed.footer.text
    assert theatre.attached(message)[1].startswith(b"\x89PNG")


async def test_removing_the_bot_erases_the_server_but_an_outage_does_not(theatre, message):
    await theatre.emit("GUILD_DELETE", {"id": str(theatre.guild.id), "unavailable": True})
    assert await theatre.store.count(audience=theatre.guild.id) == 1
    await theatre.emit("GUILD_DELETE", {"id": str(theatre.guild.id)})
    assert await theatre.store.count(audience=theatre.guild.id) == 0
