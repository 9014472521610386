import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from mummery_bot.layout import piece_card
from mummery_bot.markdown import literal, plain
from mummery_bot.screening import Screen
from mummery_bot.sources import sources_card
from mummery_engine import Direction, Heading, Narration, Piece, SceneRequest, Source, Speech
from mummery_engine.export.text import as_text
from mummery_engine.pieces import Role
from tests.bot.theatre import install, scene_of

TRICKS = [
    *"\\*_~|`<>[]()#-+:/@.! \n1a😀\u202e",
    *("**", "||", "```", "> ", "-# ", "1. ", "@everyone", "<@111>", "<@&222>", "<#3>", "<t:4>"),
    *("</scene:5>", "<:cat:6>", ":smile:", "[a](b)", "https://example.org", "discord.gg/a"),
]
tricky = st.lists(st.sampled_from(TRICKS), max_size=12).map("".join)
texts = st.builds(
    lambda text, times: text * times,
    tricky | st.text(max_size=20),
    st.sampled_from([1, 1, 1, 1, 9, 60, 700]),
)
sources = st.lists(st.builds(Source, texts, texts, st.integers(1, 10**6)), max_size=3).map(tuple)
lines = st.one_of(
    st.builds(Speech, texts, texts, texts, sources),
    st.builds(Direction, texts, sources),
    st.builds(Heading, texts),
    st.builds(Narration, texts, st.just("event"), st.booleans()),
)
pieces = st.builds(
    Piece,
    kind=st.sampled_from(["scene", "story", "play"]),
    title=texts,
    seed=st.none() | st.integers(0, 2**53),
    corpus=texts,
    method=st.just("reply"),
    lines=st.builds(
        lambda some, times: tuple(some) * times, st.lists(lines, max_size=6), st.integers(1, 9)
    ),
    logline=texts,
    cast=st.lists(st.builds(Role, texts, texts), max_size=4).map(tuple),
)


def units(text):
    return len((text or "").encode("utf-16-le")) // 2


@settings(max_examples=80)
@given(pieces)
def test_no_piece_exceeds_a_limit_of_discords(piece):
    shown = Screen(filter_slurs=True).piece(piece)
    for card in (piece_card(shown), sources_card(shown)):
        embed = card.embed
        assert units(embed.title) <= 256
        assert units(embed.description) <= 4096
        assert units(embed.footer.text) <= 2048
        assert units(embed.title) + units(embed.description) + units(embed.footer.text) <= 6000
        assert not embed.fields
        assert len(card.contents) <= 10 * 2**20
        assert not card.contents or re.fullmatch(r"[a-z0-9-]{1,70}\.txt", card.filename)
    assert piece_card(shown).contents in (b"", as_text(shown).encode())


@settings(max_examples=500)
@given(tricky)
def test_text_stays_text(text):
    escaped = literal(text)
    parser = MarkdownIt("commonmark").enable("strikethrough")
    parts = [part for block in parser.parse(escaped) for part in block.children or [block]]
    assert {part.type for part in parts} <= {"paragraph_open", "text", "paragraph_close"}
    assert "".join(part.content for part in parts).replace("\u200b", "") == plain(text)
    # What Discord adds to Markdown: mentions, spoilers, small text, bare links and emoji.
    unescaped = re.sub(r"\\.", " ", escaped)
    assert not re.search(r"[<|#/\n\u202e]|@\w|:\w", unescaped)


def test_a_scene_has_marked_bold_names_and_italic_directions():
    piece = scene_of(
        Heading("INT. GALLEY - NIGHT"),
        Direction("ORLA sets down the lamp."),
        Speech("ORLA", "1. You *left* it.", "softly"),
        Speech("BRAM", "I did."),
    )
    first, second, third = piece_card(piece).embed.description.split("\n\n")
    assert first == "__**INT. GALLEY - NIGHT**__\n*ORLA sets down the lamp.*"
    assert second[1:] == " **ORLA** *(softly)*\n1\\. You \\*left\\* it."
    assert third[1:] == " **BRAM**\nI did."


def test_each_speaker_keeps_a_mark_of_their_own():
    def marks(names):
        blocks = piece_card(scene_of(*(Speech(name, "Yes.") for name in names))).embed.description
        return [block[0] for block in blocks.split("\n\n")]

    names = [f"GUARD {number}" for number in range(12)]
    assert marks(names * 2) == marks(names) * 2
    assert marks(names[::-1]) == marks(names)[::-1]
    assert len(set(marks(names))) == 12


def test_a_long_scene_is_cut_between_speeches_and_attached_whole():
    piece = scene_of(*(f"Speech {number} is as long as any other." for number in range(200)))
    card = piece_card(piece)
    *_, last, notice = card.embed.description.split("\n\n")
    assert last.endswith("as any other.")
    assert "attached" in notice
    assert card.contents.decode() == as_text(piece)


@pytest.mark.parametrize("lines", [1, 16])
async def test_the_case_of_a_speech_over_2000_characters(theatre, shared, tmp_path, lines):
    await theatre.restart(scene=SceneRequest(method="plain"))
    await install(theatre, tmp_path, "ghost", (shared / "cases/over_2000_chars.txt").read_text())
    message = await theatre.post(corpus="ghost", lines=lines, seed=1)
    (kept,) = await theatre.store.history(audience=theatre.guild.id)
    assert len(message.reactions) == 5
    if lines == 1:
        assert kept.piece.lines[0].text in message.embeds[0].description
    else:
        assert theatre.attached(message)[1].decode() == as_text(kept.piece)


async def test_the_case_of_mentions_in_a_corpus(theatre, shared, tmp_path):
    await theatre.restart(scene=SceneRequest(method="plain"))
    await install(theatre, tmp_path, "crier", (shared / "cases/mentions.txt").read_text())
    message = await theatre.post(corpus="crier", seed=1)
    await theatre.alice.click(message, label="Sources")
    await theatre.ask("scene", cast="@everyone <@111>")
    await theatre.ask("story", hero="@here", about="<@&222>")
    sent = str([request.json for request in theatre.env.http_requests]).replace("\\\\", "\\")
    assert "everyone" in message.embeds[0].description
    assert not re.search(r"@(everyone|here|&?\d)", sent)
