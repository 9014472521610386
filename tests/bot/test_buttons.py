import pypdfium2
import pytest
from msgspec.structs import replace

from mummery_engine import SceneRequest, Source, Speech
from mummery_engine.settings import ExportSettings
from tests.bot.theatre import KITCHEN, install, scene_of, write_instead


@pytest.mark.parametrize(
    ("command", "options"), [("scene", {"about": "tea"}), ("story", {"hero": "Ada"}), ("play", {})]
)
async def test_another_keeps_the_options_but_not_the_seed_after_a_restart(
    theatre, command, options
):
    message = await theatre.post(command, seed=2**52, **options)
    await theatre.restart()
    reply = (await theatre.bob.click(message, label="Another")).response
    assert reply.id != message.id
    assert not reply.ephemeral
    assert len(reply.message.reactions) == 5
    new, old = await theatre.store.history(audience=theatre.guild.id)
    assert new.piece.kind == command
    assert new.piece.seed != old.piece.seed
    assert all(getattr(new.piece.request, name) == value for name, value in options.items())


async def test_another_under_a_trial_is_a_trial(theatre):
    message = await theatre.post("rate")
    reply = (await theatre.bob.click(message, label="Another")).response
    assert reply.embeds[0].title == "Blind trial"
    assert [kept.blind for kept in await theatre.store.history(audience=theatre.guild.id)] == [1, 1]


async def test_another_does_not_read_a_removed_corpus_as_a_path(theatre, tmp_path):
    await theatre.restart(scene=SceneRequest(method="plain", lines=2))
    await install(theatre, tmp_path)
    message = await theatre.post(corpus="kitchen")
    await theatre.env.bot.engine.library.remove("kitchen")
    (tmp_path / "kitchen").write_text(KITCHEN)
    refusal = theatre.refusal(await theatre.bob.click(message, label="Another"))
    assert "no longer installed" in refusal


async def test_sources_are_shown_privately_after_a_restart(theatre, monkeypatch):
    sources = (Source("You left", "ep_03.txt", 212), Source("the gypsy.", "ep09.txt", 40))
    write_instead(monkeypatch, scene_of(Speech("ORLA", "You left the gypsy.", sources=sources)))
    message = await theatre.post()
    await theatre.restart()
    reply = (await theatre.bob.click(message, label="Sources")).response
    assert reply.ephemeral
    assert reply.embeds[0].description.splitlines() == [
        "**ORLA**",
        "“You left” · ep\\_03.txt, line 212",
        "“the g\\*\\*\\*\\*.” · ep09.txt, line 40",
    ]


async def test_a_tale_explains_why_it_has_no_sources(theatre):
    reply = (await theatre.bob.click(await theatre.post("story"), label="Sources")).response
    assert reply.ephemeral
    assert "story grammar" in reply.embeds[0].description


async def test_the_pdf_holds_the_piece_after_a_restart(theatre, monkeypatch):
    write_instead(monkeypatch, scene_of("Ask the gypsy for tea.", title="Tea / Time"))
    message = await theatre.post()
    await theatre.restart()
    reply = (await theatre.bob.click(message, label="PDF")).response
    name, contents = theatre.attached(reply)
    assert (reply.ephemeral, name) == (True, "tea-time.pdf")
    pages = [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(contents)]
    assert "Ask the g**** for tea." in "".join(pages)


async def test_a_pdf_that_is_too_large_is_not_sent(theatre, monkeypatch):
    message = await theatre.post()
    monkeypatch.setattr("mummery_engine.export.formats.render", lambda *_: bytes(26 * 2**20))
    assert "larger" in theatre.refusal(await theatre.bob.click(message, label="PDF"))


async def test_the_path_of_a_missing_font_stays_in_the_log(theatre, tmp_path, caplog):
    engine = theatre.env.bot.engine
    engine.settings = replace(engine.settings, export=ExportSettings(str(tmp_path / "lost.ttf")))
    refusal = theatre.refusal(await theatre.bob.click(await theatre.post(), label="PDF"))
    assert "can't typeset" in refusal
    assert "lost.ttf" not in refusal
    assert "lost.ttf" in caplog.text


@pytest.mark.parametrize("label", ["Another", "Sources", "PDF"])
async def test_a_button_whose_piece_is_gone_says_so(theatre, label):
    message = await theatre.post()
    await theatre.store.servers.erase(theatre.guild.id)
    assert "no longer have" in theatre.refusal(await theatre.bob.click(message, label=label))
    assert [each.id for each in theatre.channel.history()] == [message.id]
