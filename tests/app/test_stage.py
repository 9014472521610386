import asyncio

import pytest
from textual.app import active_app

from mummery_engine import Engine, PlayRequest, SceneRequest, Speech, StoryRequest
from mummery_tui.app.stage.pacing import Pacer
from tests.app.fixed import SCENE, FixedEngine

SLOW = 0.01  # words a second


async def test_it_opens_on_the_scene_that_the_engine_writes_for_that_seed(visit):
    expected = await Engine().write(SceneRequest(lines=6, seed=11))
    async with visit(real=True) as user:
        assert user.piece == expected
        assert user.lines == list(expected.lines)
        assert "seed 11" in user.screen


async def test_a_scene_is_laid_out_as_a_screenplay_under_its_cast(visit):
    async with visit() as user:
        rows = user.screen.splitlines()
        name = next(place for place, row in enumerate(rows[3:], 3) if "BRAM" in row)
        assert "Cast  ORLA  BRAM  WREN" in rows[2]
        assert (
            rows[name].index("BRAM")
            > rows[name + 1].index("(hurt)")
            > rows[name + 2].index("It was")
            > next(row.index("INT.") for row in rows if "INT." in row)
        )


async def test_pause_holds_the_lines_and_finish_shows_them_all(visit):
    async with visit(pace=SLOW) as user:
        assert user.lines == [SCENE[0]]
        await user.press("space", *["plus"] * 8)
        await asyncio.sleep(0.1)
        assert "Paused" in user.screen
        assert "all at once" in user.screen
        assert user.lines == [SCENE[0]]
        await user.press("minus", "f")
        await user.until(lambda: user.lines == list(SCENE))
        await user.settle()
        assert "Pause" not in user.screen


async def test_a_faster_pace_takes_effect_in_the_middle_of_a_line(visit):
    async with visit(pace=SLOW) as user:
        await user.press(*["plus"] * 8)
        assert user.lines == list(SCENE)


@pytest.mark.parametrize(
    ("pace", "slower", "faster"), [(12, 8, 20), (0, 40, 0), (1, 1, 2), (500, 40, 0)]
)
def test_any_configured_pace_has_neighbours(pace, slower, faster):
    down, up = Pacer(pace), Pacer(pace)
    down.slower()
    up.faster()
    assert (down.words_per_second, up.words_per_second) == (slower, faster)


async def test_the_page_follows_the_lines_until_the_reader_scrolls_up(visit):
    async with visit(size=(80, 24), pace=200, scene=SceneRequest(lines=200)) as user:
        script = user.app.stage.page.script
        await user.until(lambda: script.scroll_y > 20)
        await user.press("pageup")
        place, shown = script.scroll_y, len(user.lines)
        await user.until(lambda: len(user.lines) > shown + 3)
        assert script.scroll_y == place < script.max_scroll_y
        await user.press("end")
        place = script.scroll_y
        await user.until(lambda: script.scroll_y > place)


async def test_a_new_request_replaces_the_old_one_and_both_are_in_the_history(visit):
    async with visit(pace=SLOW) as user:
        await user.choose(kind="story")
        await user.press("enter", "f")
        await user.until(lambda: len(user.lines) == 6)
        assert {type(line).__name__ for line in user.lines} == {"Narration"}
        assert [len(kept.piece.lines) for kept in await user.history()] == [6, 6]
        for beat in ("setting", "event", "reaction", "attempt", "ending"):
            assert user.screen.count(f" {beat} ") == 1


async def test_a_request_that_is_still_loading_is_cancelled_by_the_next(visit):
    cancelled = []

    class Stuck(FixedEngine):
        async def stream(self, request, progress=None):
            if request.about == "stuck":
                progress("Reading act one", 1, 4)
                try:
                    await asyncio.Event().wait()
                finally:
                    cancelled.append(request.about)
            return await super().stream(request)

    async with visit(engine=Stuck) as user:
        user.app.stage.perform(SceneRequest(about="stuck"))
        await user.until(lambda: "25% Reading act one" in user.screen)
        await user.press("n")
        assert cancelled == ["stuck"]
        assert user.piece.seed == 101


async def test_the_panel_sets_everything_about_a_scene(visit):
    async with visit() as user:
        assert "Order" not in user.screen
        await user.choose(
            corpus="one, two", about="fog", cast="orla, Bram", lines="4", method="byline"
        )
        assert "Max copy" not in user.screen
        await user.press("escape")
        await user.choose(order="3", matches="1", attempts="9", seed="5")
        await user.press("enter")
        assert user.piece.request == SceneRequest(
            corpus=("one", "two"), about="fog", cast=("orla", "Bram"), lines=4,
            method="byline", order=3, matches=1, attempts=9, seed=5,
        )  # fmt: skip
        await user.press("n")
        assert (user.piece.seed, user.piece.request.about) == (101, "fog")


async def test_each_kind_starts_from_its_own_settings_and_keeps_what_was_typed(visit):
    async with visit(play=PlayRequest(corpus=("stage",)), story=StoryRequest(hero="Ada")) as user:
        await user.choose(kind="story", about="fog", ending="sad")
        await user.press("enter")
        assert user.piece.request == StoryRequest(hero="Ada", about="fog", ending="sad", seed=101)
        await user.choose(kind="play")
        await user.press("enter")
        assert user.piece.request == PlayRequest(
            corpus=("stage",), about="fog", ending="sad", seed=102
        )
        assert "the keeper of the light" in user.screen


async def test_tab_completes_corpora_paths_and_names(visit, tmp_path):
    (tmp_path / "scripts").mkdir()
    async with visit() as user:
        await user.choose(corpus="Light")
        await user.press("tab", ",", "s", "tab")
        assert user.app.focused.value.rstrip("/\\") == "lighthouse,scripts"
        await user.press("tab", "tab")
        await user.type("wren, ol")
        await user.press("tab")
        assert user.app.focused.value == "wren, OLD TOM"


async def test_a_value_longer_than_its_box_shows_its_end(visit):
    async with visit() as user:
        await user.choose(corpus="a/very/long/path/" * 4 + "lamp.txt")
        assert "lamp.txt" in user.screen
        await user.press("down")
        assert user.app.focused.id == "about"


async def test_the_panel_opens_and_closes_in_a_small_terminal(visit):
    async with visit(size=(80, 24)) as user:
        assert "Subject" not in user.screen
        await user.press("o")
        assert "Subject" in user.screen
        await user.press("escape")
        assert "Subject" not in user.screen


async def test_the_real_engine_writes_tales_and_plays_from_the_panel(visit):
    async with visit(real=True) as user:
        await user.choose(kind="story", hero="Ada")
        await user.press("enter")
        assert any("Ada" in line.text for line in user.lines)
        await user.choose(kind="play")
        await user.press("enter")
        assert user.piece.kind == "play"
        assert any(isinstance(line, Speech) for line in user.lines)


async def test_each_run_opens_on_the_new_scene_that_the_last_one_prepared(visit):
    class Loading(FixedEngine):
        async def stream(self, request, progress=None):
            first_shown.append(list(active_app.get().stage.page.script.lines))
            return await super().stream(request)

    first_shown = []
    async with visit(scene=SceneRequest(lines=6)) as user:
        assert user.piece.seed == 101
    async with visit(scene=SceneRequest(lines=6), engine=Loading) as user:
        assert first_shown[0] == [SCENE[0]]
        assert (user.piece.seed, user.lines) == (102, list(SCENE))
    async with visit(scene=SceneRequest(lines=3, about="Other")) as user:
        assert (user.piece.title, len(user.lines)) == ("Other", 3)


async def test_an_opening_from_a_corpus_that_has_changed_gives_way(visit):
    async with visit():
        pass
    async with visit(real=True) as user:
        assert user.lines == list(user.piece.lines)
        assert SCENE[0] not in user.lines
