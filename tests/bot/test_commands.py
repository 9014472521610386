from unittest.mock import Mock

import discord
import pytest

from mummery_bot.layout import piece_card
from mummery_corpora import FOLDER
from mummery_engine import PlayRequest, SceneRequest, StoryRequest
from mummery_engine.errors import StoreError
from mummery_engine.ratings.schema import pieces
from tests.bot.theatre import KEYS, KITCHEN, install, scene_of, write_instead


async def test_a_scene_is_one_embed_with_buttons_and_five_reactions(theatre):
    message = await theatre.post(seed=11, lines=8)
    piece = await theatre.env.bot.engine.write(SceneRequest(seed=11, lines=8))
    (embed,) = message.embeds
    assert embed.description == piece_card(piece).embed.description
    assert "marigold · seed 11" in embed.footer.text
    assert [reaction.emoji for reaction in message.reactions] == list(KEYS.values())
    labels = [button.label for button in message.components[0].children]
    assert labels == ["Another", "Sources", "PDF"]
    assert not message.content
    assert not message.attachments


async def test_a_scene_follows_its_cast_and_subject(theatre):
    first, second, *_ = await theatre.env.bot.engine.cast(["marigold"])
    await theatre.post(cast=f"{first.lower()} , {second},", about="tea", seed=0)
    (kept,) = await theatre.store.history(audience=theatre.guild.id)
    wanted = SceneRequest(lines=6, cast=(first.lower(), second), about="tea", seed=0)
    assert kept.piece.request == wanted


async def test_a_story_takes_a_hero_and_an_ending(theatre):
    message = await theatre.post("story", hero="Ada", ending="sad", seed=3)
    piece = await theatre.env.bot.engine.write(StoryRequest(hero="Ada", ending="sad", seed=3))
    assert "Ada" in message.embeds[0].description
    assert message.embeds[0].description == piece_card(piece).embed.description


async def test_a_play_is_one_voting_message(theatre):
    message = await theatre.post("play", seed=2, ending="happy")
    piece = await theatre.env.bot.engine.write(PlayRequest(seed=2, ending="happy"))
    assert message.embeds[0].description == piece_card(piece).embed.description
    assert all(role.name in message.embeds[0].description for role in piece.cast)
    assert len(message.reactions) == 5


async def test_a_part_of_the_subject_that_is_missing_is_told_privately(theatre):
    result = await theatre.ask("scene", about="tea zeppelinx")
    assert result.response.embeds
    (note,) = result.followups
    assert note.ephemeral
    assert "zeppelinx" in note.content


async def test_notes_on_reading_name_no_file_of_the_operator(theatre, tmp_path):
    (folder := tmp_path / "show").mkdir()
    (folder / "one.txt").write_bytes((FOLDER / "marigold" / "ep01.txt").read_bytes())
    (folder / "payroll.txt").touch()
    request = SceneRequest(corpus=(str(folder),))
    await theatre.restart(scene=request)
    assert "payroll" in str((await theatre.env.bot.engine.stream(request)).notes)
    assert not (await theatre.ask("scene", about="mail")).followups
    (note,) = (await theatre.ask("scene", about="mail zeppelinx")).followups
    assert "zeppelinx" in note.content
    assert "payroll" not in note.content


async def test_a_critic_that_cannot_load_is_named_only_in_the_log(theatre, monkeypatch, caplog):
    monkeypatch.setattr("mummery_engine.scenes.critic.LanguageModel", Mock(side_effect=OSError))
    await theatre.restart(scene=SceneRequest(critic=True))
    caplog.clear()
    refusal = theatre.refusal(await theatre.ask("scene"))
    model = theatre.env.bot.engine.settings.critic.model
    assert "critic" in refusal
    assert model not in refusal
    assert model in caplog.text


async def test_a_trial_gives_away_nothing(theatre):
    message = await theatre.post("rate")
    (embed,) = message.embeds
    assert embed.title == "Blind trial"
    assert "seed" not in embed.footer.text
    buttons = message.components[0].children
    assert [button.label for button in buttons] == ["Another", "PDF"]
    around = str([embed.footer.text, message.content, *(button.custom_id for button in buttons)])
    assert "reply" not in around
    assert "plain" not in around


async def test_ratings_do_not_show_whose_row_a_new_trials_vote_went_to(theatre):
    await theatre.alice.react(await theatre.post("story"), KEYS[3])
    before = (await theatre.post("ratings")).embeds[0]
    await theatre.bob.react(await theatre.post("rate"), KEYS[4])
    after = (await theatre.post("ratings")).embeds[0]
    assert (after.description, after.footer.text) == (before.description, before.footer.text)

    await theatre.store.database.execute(
        pieces.update().values(created=pieces.c.created - 25 * 3600)
    )
    ratings = await theatre.post("ratings")
    assert "1 blind" in ratings.embeds[0].description
    assert "Blind trial" in ratings.embeds[0].fields[1].value


async def test_commands_work_in_direct_messages(theatre):
    alice = theatre.alice.user
    message = (await alice.slash("scene")).response.message
    assert len(message.reactions) == 5
    await alice.set_reaction(message, KEYS[2], reacted=True)
    (kept,) = await theatre.store.history(audience=message.channel.id)
    assert kept.mean == 2
    assert not any(name.startswith("settings") for name in alice.available_commands())


@pytest.mark.parametrize("command", ["scene", "play", "rate"])
async def test_only_installed_corpora_can_be_named(theatre, tmp_path, command):
    (tmp_path / "secret.txt").write_text(KITCHEN)
    for name in ("secret.txt", str(tmp_path / "secret.txt"), ".", "844", "wilde", "lang"):
        refusal = theatre.refusal(await theatre.ask(command, corpus=name))
        assert refusal == "I have no such corpus. Choose one of these: marigold."
    assert theatre.channel.history() == []


async def test_a_story_needs_a_corpus_of_tales(theatre):
    assert "these: lang." in theatre.refusal(await theatre.ask("story", corpus="marigold"))
    await theatre.post("story", corpus=" Lang ")


async def test_a_corpus_given_as_a_path_in_the_settings_shows_no_folder(theatre, tmp_path):
    (path := tmp_path / "kitchen.txt").write_text(KITCHEN)
    await theatre.restart(scene=SceneRequest(corpus=(str(path),), method="plain", lines=2))
    message = await theatre.post()
    assert message.embeds[0].footer.text.startswith("kitchen.txt · seed")
    assert (await theatre.bob.click(message, label="Another")).response.embeds
    path.unlink()
    assert tmp_path.name not in theatre.refusal(await theatre.ask("scene")).replace("\\", "")


async def test_autocomplete_offers_corpora_and_their_characters(theatre, tmp_path):
    async def offered(option, typed, command="scene", **filled):
        choices = await theatre.alice.autocomplete(
            theatre.channel, command, option, typed, **filled
        )
        return [choice["value"] for choice in choices]

    await install(theatre, tmp_path)
    assert await offered("corpus", "") == ["marigold", "kitchen"]
    assert await offered("corpus", "KIT", "rate") == ["kitchen"]
    assert await offered("corpus", "", "story") == ["lang"]
    assert sorted(await offered("cast", "co", corpus="kitchen")) == ["COOK", "COUNT"]
    assert await offered("cast", "cook,c", "play", corpus="kitchen") == ["cook, COUNT"]
    assert await offered("cast", "", corpus="kitchen.txt") == []
    assert await offered("cast", "x" * 99 + ",", corpus="kitchen") == []


async def test_autocomplete_offers_at_most_25(theatre, tmp_path):
    crowd = "".join(f"GUARD {number}: Halt there, friend.\n" for number in range(1, 41))
    await install(theatre, tmp_path, "crowd", crowd * 2)
    choices = await theatre.alice.autocomplete(theatre.channel, "scene", "cast", "", corpus="crowd")
    assert len(choices) == 25


async def test_a_wrong_option_gets_a_private_explanation(theatre):
    assert "Nobody" in theatre.refusal(await theatre.ask("scene", cast="Nobody"))
    assert "zeppelinx" in theatre.refusal(await theatre.ask("scene", about="zeppelinx"))
    assert "four" in theatre.refusal(await theatre.ask("scene", cast="a,b,c,d,e"))
    assert theatre.channel.history() == []


async def test_a_surprise_is_logged_and_apologised_for(theatre, monkeypatch, caplog):
    monkeypatch.setattr("mummery_engine.scenes.methods.write_scene", lambda *_: 1 / 0)
    theatre.expected = lambda error: True
    assert "went wrong" in theatre.refusal(await theatre.ask("scene"))
    assert "ZeroDivisionError" in caplog.text


async def test_the_databases_address_stays_in_the_log(theatre, monkeypatch, caplog):
    async def fail(*_):
        raise StoreError("Can't use the database db.internal.")

    monkeypatch.setattr(theatre.store, "keep", fail)
    assert "db.internal" not in theatre.refusal(await theatre.ask("scene"))
    assert "db.internal" in caplog.text


async def test_automod_is_reported_and_opens_no_ballot(theatre):
    theatre.env.inject_error("PATCH", "/webhooks/*", status=400, code=200000)
    assert "AutoMod" in theatre.refusal(await theatre.ask("scene"))
    assert await theatre.store.ballots.recent(1) == []
    assert await theatre.store.count(audience=theatre.guild.id) == 0


@pytest.mark.parametrize(
    ("denied", "name"),
    [
        ("add_reactions", "Add Reactions"),
        ("read_message_history", "Read Message History"),
        ("view_channel", "View Channel"),
    ],
)
async def test_it_posts_where_it_cannot_react_and_names_the_permission(theatre, denied, name):
    channel = theatre.channel_without(**{denied: True})
    reply = (await theatre.alice.slash(channel, "scene")).response
    assert reply.embeds
    assert name in reply.content
    assert theatre.requests("PUT", "@me") == []


async def test_a_refusal_to_react_is_told_even_if_unforeseen(theatre):
    theatre.env.inject_error("PUT", "/channels/*", status=403, code=50013)
    message = await theatre.post()
    assert "Add Reactions" in message.content
    assert message.embeds


async def test_slurs_are_masked_in_everything_posted_unless_that_is_turned_off(
    theatre, monkeypatch
):
    write_instead(monkeypatch, scene_of(*["Ask the Chinaman. " * 10] * 40, title="The Chinaman"))
    message = await theatre.post()
    assert "hinaman" not in str([message.embeds[0].to_dict(), theatre.attached(message)])
    assert "Ask the C\\*" in message.embeds[0].description
    await theatre.restart(filter_slurs=False)
    assert "Ask the Chinaman" in (await theatre.post()).embeds[0].description


async def test_it_asks_for_no_privileged_intent_and_ignores_messages(theatre):
    privileged = discord.Intents(members=True, presences=True, message_content=True)
    assert not (theatre.env.bot.intents & privileged).value
    before = len(theatre.env.http_requests)
    await theatre.alice.send(theatre.channel, f"{theatre.env.bot.user.mention} scene")
    assert len(theatre.env.http_requests) == before


async def test_commands_are_synced_only_when_they_change(theatre, monkeypatch):
    await theatre.restart()
    assert len(theatre.requests("PUT", "/commands")) == 1
    monkeypatch.setattr("mummery_bot.cogs.privacy.Privacy.forget.description", "Reworded")
    await theatre.restart()
    assert len(theatre.requests("PUT", "/commands")) == 2


@pytest.fixture
def acknowledged_unawares(monkeypatch):
    """Have the next acknowledgement arrive, and Discord's answer to it be lost."""
    defer = discord.InteractionResponse.defer

    async def lose_the_answer(response, **how):
        monkeypatch.setattr(discord.InteractionResponse, "defer", defer)
        await defer(discord.InteractionResponse(response._parent), **how)
        raise ConnectionResetError

    monkeypatch.setattr(discord.InteractionResponse, "defer", lose_the_answer)


@pytest.mark.usefixtures("acknowledged_unawares")
async def test_an_acknowledgement_that_arrived_twice_still_ends_in_a_piece(theatre):
    assert (await theatre.post()).embeds


@pytest.mark.usefixtures("acknowledged_unawares")
async def test_an_acknowledgement_that_arrived_twice_still_ends_in_an_error(theatre):
    assert "Nobody" in theatre.refusal(await theatre.ask("scene", cast="Nobody"))
    assert theatre.channel.history() == []


async def test_every_kind_of_reply_outlasts_a_broken_connection(theatre, monkeypatch):
    message = await theatre.post()
    edit, broken = discord.Interaction.edit_original_response, set()

    async def break_once(interaction, **changes):
        if interaction.id not in broken:
            broken.add(interaction.id)
            raise ConnectionResetError
        return await edit(interaction, **changes)

    monkeypatch.setattr(discord.Interaction, "edit_original_response", break_once)
    assert "I erased" in (await theatre.ask("forget")).response.content
    assert (await theatre.ask("privacy")).response.embeds
    assert (
        "marigold"
        in (await theatre.manager.slash(theatre.channel, "settings show")).response.content
    )
    assert theatre.attached((await theatre.bob.click(message, label="PDF")).response)[1].startswith(
        b"%PDF"
    )
    assert "Nobody" in theatre.refusal(await theatre.ask("scene", cast="Nobody"))
