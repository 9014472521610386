import asyncio
import json

import pytest
from msgspec.structs import replace

from mummery_engine import Engine, Piece
from mummery_engine.export.text import as_text
from mummery_engine.ratings.report import build_report
from tests.app.fixed import SCENE


async def test_an_edit_has_its_own_votes_which_count_for_no_method(visit):
    async with visit() as user:
        await user.press("2", "4")
        assert "★ ★ ★ ★ ☆" in user.screen
        await user.press("up", "d")
        assert "☆ ☆ ☆ ☆ ☆" in user.screen
        await user.press("1", "u")
        assert "★ ★ ★ ★ ☆" in user.screen
        assert [(kept.edited, kept.score) for kept in await user.history()] == [
            (True, 1),
            (False, 4),
        ]
        report = await build_report(user.app.engine.store)
        assert [(row.votes, row.mean) for row in report.rows] == [(1, 4)]
        await user.press("v")
        assert "1 vote on 1 piece" in user.screen
        assert "4.00" in user.screen
        await user.press("tab", "end", "enter")
        assert (len(user.lines), "★ ☆ ☆ ☆ ☆" in user.screen) == (5, True)


async def test_every_version_is_on_disk_while_the_app_still_runs(visit):
    async with visit() as user, Engine() as other:
        await user.press("up", "d", "l", "l", "d")
        await user.app.keeper.settle()
        assert [len(kept.piece.lines) for kept in await other.store.history()] == [4, 5, 6]


async def test_quitting_at_once_loses_neither_edit_nor_vote(visit):
    async with visit() as user:
        await user.pilot.press("up", "d", "5", "q")
        while user.app.return_code is None:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    async with Engine() as engine:
        assert [kept.score for kept in await engine.store.history()] == [5, None]


async def test_history_finds_an_old_edit_and_puts_it_back_on_stage(visit):
    async with visit() as user:
        await user.press("up", "e")
        await user.type("Zeppelin")
        await user.press("enter", "3")
    async with visit() as user:
        await user.press("h")
        assert "3 pieces" in user.screen
        await user.press("slash")
        await user.type("zeppel")
        assert "1 piece " in user.screen
        await user.press("enter", "enter")
        assert user.lines[-1].text == "Zeppelin"
        assert "Edited" in user.screen
        assert "★ ★ ★ ☆ ☆" in user.screen
        await user.press("5")
        assert [kept.score for kept in await user.history()] == [None, 5, None]


async def test_a_long_history_loads_as_it_is_scrolled(visit):
    piece = Piece("scene", "", 1, "marigold", "reply", SCENE)
    async with Engine() as engine:
        copies = (replace(piece, title=f"Take {number}.") for number in range(120))
        await asyncio.gather(*(engine.store.keep(copy, "tui") for copy in copies))
    async with visit() as user:
        await user.press("h")
        assert len(user.app.screen.found) < 120
        await user.press("end", "end", "end", "2")
        assert "2★ Take 0." in user.screen


async def test_blind_trials_follow_each_other_and_tell_the_method_only_afterwards(visit):
    async with visit(real=True) as user:
        await user.press("b")
        first = user.app.screen.trial
        assert "last one was by" not in user.screen
        await user.press("4")
        rated = await user.app.engine.store.get(first.id)
        assert f"The last one was by {rated.piece.method}, and you gave it 4" in user.screen
        second = user.app.screen.trial
        await user.press("n")
        assert first.id < second.id < user.app.screen.trial.id
        report = await build_report(user.app.engine.store)
        assert [row.blind_votes for row in report.rows] == [1]
        await user.press("h", "enter")
        assert "Rate it" in user.notices
        assert "seed" not in user.screen


async def test_ratings_say_so_when_there_are_no_votes(visit):
    async with visit() as user:
        await user.press("v")
        assert "No votes yet" in user.screen


@pytest.mark.parametrize(
    ("turns", "file", "start"),
    [(0, "the-lost-goose.pdf", b"%PDF"), (3, "the-lost-goose.fdx", b"<?xml")],
)
async def test_export_names_the_file_after_title_and_format(visit, tmp_path, turns, file, start):
    async with visit() as user:
        await user.press("x", *["right"] * turns, "enter")
        assert (tmp_path / file).read_bytes().startswith(start)
        assert file in user.notices


async def test_export_follows_the_extension_and_asks_before_replacing(visit, tmp_path):
    (file := tmp_path / "mine.json").write_text("precious")
    async with visit() as user:
        await user.press("up", "d", "x", "down")
        await user.paste("nowhere/mine.json")
        await user.press("enter")
        assert "Can't write" in user.screen
        await user.paste("mine.json")
        await user.press("enter")
        assert file.read_text() == "precious"
        await user.press("enter")
        assert len(json.loads(file.read_text("utf-8"))["lines"]) == 5


async def test_copy_takes_the_whole_piece(visit):
    async with visit(pace=0.01) as user:
        await user.press("y")
        assert user.app.clipboard == as_text(user.piece)
        assert SCENE[-1].text in user.app.clipboard


@pytest.mark.parametrize(("keys", "lengths"), [(("d",), [4, 5, 6]), ((), [5, 6])])
async def test_pieces_that_could_not_be_stored_are_once_there_is_room(visit, home, keys, lengths):
    (obstacle := home / "mummery.db").mkdir()
    async with visit() as user:
        await user.press("up", "d")
        await user.until(lambda: user.app.keeper.unstored == 2)
        await user.app.keeper.settle()
        obstacle.rmdir()
        await user.press(*keys)
    async with Engine() as engine:
        assert sorted(len(kept.piece.lines) for kept in await engine.store.history()) == lengths
