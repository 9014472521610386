import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from mummery_engine import Direction, MummeryError, Narration, Performance, SceneRequest, Speech
from mummery_engine.pieces import Draft
from mummery_engine.settings import RatingsSettings
from mummery_tui.app import keys
from mummery_tui.app.keymap import checked_keymap
from mummery_tui.app.widgets.typesetting import Typeset, blocks
from mummery_tui.palette import Palette
from tests.app.fixed import SCENE, FixedEngine


async def test_the_footer_offers_what_works_now_in_whole_entries(visit):
    async with visit(size=(80, 24)) as user:
        assert "n New" in user.footer
        assert "Undo" not in user.footer
        await user.press("up", "d")
        assert user.footer.split("  ")[0].strip() == "r Reroll"
        assert "u Undo" in user.footer
        await user.press("escape")
        assert "Delete" not in user.footer


async def test_the_palette_runs_a_command_by_name(visit):
    async with visit() as user:
        await user.press("up", "ctrl+p")
        await user.type("delete")
        await user.until(lambda: "Take the line out" in user.screen and "Undo" not in user.screen)
        await user.press("enter")
        await user.until(lambda: user.lines == list(SCENE[:-1]))


async def test_a_remapped_key_works_and_shows_in_the_footer_and_the_help(visit):
    async with visit(keys={"new": "ctrl+g, w", "history": "H"}) as user:
        await user.press("n", "h")
        assert user.piece.seed == 11
        assert "^g New" in user.footer
        assert "H History" in user.screen
        await user.press("w", "question_mark")
        assert user.piece.seed == 101
        assert re.search(r"\^g +New", user.screen)


async def test_two_keys_can_be_swapped(visit):
    async with visit(keys={"delete": "u", "undo": "d"}) as user:
        await user.press("up", "u")
        assert user.lines == list(SCENE[:-1])
        await user.press("d")
        assert user.lines == list(SCENE)


@pytest.mark.parametrize(
    ("keymap", "fault"),
    [
        ({"rerol": "z"}, "rerol"),
        ({"new": "z,"}, "unknown key"),
        ({"new": "Control-N"}, "unknown key"),
        ({"new": "?"}, "both new and help"),
    ],
)
def test_a_wrong_keymap_is_named(keymap, fault):
    with pytest.raises(MummeryError, match=fault):
        checked_keymap(keymap)


def test_the_manual_lists_every_command():
    manual = (Path(__file__).parents[2] / "docs" / "tui.md").read_text("utf-8")
    assert [name for name in keys.NAMED if f"`{name}`" not in manual] == []


async def test_the_mouse_selects_rates_and_changes_screen(visit):
    async with visit() as user:
        await user.click("Geese don't ask")
        await user.click("Delete")
        assert SCENE[4] not in user.lines
        await user.click("☆")
        await user.click("History")
        assert "1★ The Lost Goose" in user.screen


async def test_the_theme_is_remembered_and_a_damaged_record_is_ignored(visit, home):
    (home / "app.json").write_bytes(b"\xff{")
    async with visit() as user:
        assert user.app.current_theme.dark
        await user.press("t")
    async with visit() as user:
        assert not user.app.current_theme.dark
        assert user.app.screen.styles.background.brightness > 0.8


async def test_without_colour_the_selection_still_shows(visit, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with visit() as user:
        await user.press("up")
        parts = [part for row in user.app.screen._compositor.render_strips() for part in row]
        texts = (SCENE[-1].text, SCENE[-2].text)
        assert len({part.style.bgcolor for part in parts if part.text.strip() in texts}) == 2
        inks = {
            part.style.color.get_truecolor() for part in parts if part.style and part.style.color
        }
        assert all(ink.red == ink.green == ink.blue for ink in inks)


async def test_a_failure_at_the_start_is_shown_and_the_app_goes_on(visit):
    async with visit(real=True, scene=SceneRequest(corpus=("[/]nowhere",), lines=3)) as user:
        assert "'[/]nowhere'" in user.screen
        await user.press("up", "r", "x", "1", "i", "u", "y")
        await user.choose(corpus="marigold", lines="many")
        await user.click("Write  ")
        assert "Length must be a whole number from 1 to 500." in user.notices
        await user.click("many")
        await user.type("2")
        await user.press("enter")
        assert user.piece.corpus == "marigold"


async def test_a_surprise_is_logged_and_the_piece_survives(visit, home):
    class Broken(FixedEngine):
        async def alternatives(self, *_, **__):
            raise ZeroDivisionError("[oops]")

    async with visit(engine=Broken) as user:
        await user.press("up", "r", "R", "d")
        assert "[oops]" in user.notices
        assert "Traceback" in (home / "errors.log").read_text("utf-8")
        assert user.lines == list(SCENE[:-1])


async def test_a_broken_database_does_not_stop_the_writing(visit, tmp_path):
    (file := tmp_path / "votes.db").write_text("Not a database. " * 100)
    async with visit(ratings=RatingsSettings(database=f"sqlite:///{file}")) as user:
        await user.press("3", "h", "v", "b", "escape", "n")
        assert user.notices.count("votes.db") == 1
        assert "unexpected" not in user.notices
        assert "★" not in user.screen
        assert user.piece.seed == 101


async def test_markup_is_shown_as_typed_on_every_screen(visit):
    title = "[/] [b]x[/b] $y"
    async with visit(scene=SceneRequest(about=title, corpus=("[Exit]",), lines=6)) as user:
        assert user.screen.count(title) == 2
        assert user.screen.count("[Exit]") == 2
        await user.press("h")
        assert user.screen.count(title) == 2


WORDS = st.lists(st.text("ab[/]\\$é語", min_size=1, max_size=30), min_size=1, max_size=20)


@given(WORDS.map(" ".join), st.integers(20, 200))
def test_typesetting_loses_nothing_at_any_width(text, width):
    for line in (Speech("ÅSA", text, text), Direction(text), Narration(text, "event")):
        laid = blocks(line, Palette())
        rows = [row.plain for row in Typeset(laid)._rows(width)]
        assert max(map(cell_len, rows)) <= width
        written = "".join(block.label.plain + block.text.plain for block in laid)
        assert "".join(rows).replace(" ", "") == written.replace(" ", "")


async def test_enter_waits_for_the_keys_that_arrive_with_it(visit):
    async with visit() as user:
        await user.choose(about="")
        await user.burst(*"fog", "enter")
        assert user.piece.request.about == "fog"
        await user.press("up", "a")
        await user.burst("down", "enter")
        assert user.lines[-1].text == "Did it say please?"
        await user.press("i", "enter")
        await user.burst(*"Honk", "enter")
        assert user.lines[-2] == Speech("ORLA", "Honk")


@pytest.mark.parametrize("way", [("ctrl+p",), ("o", "down"), ("x",), ("question_mark",)], ids=str)
async def test_ctrl_c_quits_from_anywhere(visit, way):
    async with visit() as user:
        await user.press(*way)
        await user.pilot.press("ctrl+c")
        await user.until(lambda: user.app.return_code == 0)


async def test_ctrl_c_copies_marked_text_and_can_be_remapped(visit):
    async with visit() as user:
        await user.press("o", "down", "end", "shift+left", "ctrl+c")
        assert (user.app.clipboard, user.app.return_code) == ("d", None)
    async with visit(keys={"quit": "q", "new": "ctrl+c"}) as user:
        await user.press("ctrl+c")
        assert user.piece.seed == 101


async def test_a_note_on_reading_is_told_once_and_one_on_the_subject_each_time(visit):
    class Noting(FixedEngine):
        async def stream(self, request, progress=None):
            draft = Draft("Notes", iter(SCENE), notes=("Skipped a file.", "Nobody says that."))
            return Performance(request, draft, draft.notes[:1])

    async with visit(engine=Noting) as user:
        await user.press("n")
        assert (user.notices.count("Skipped"), user.notices.count("Nobody")) == (1, 2)
