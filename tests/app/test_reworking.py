import asyncio

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mummery_engine import Piece, Source, Speech
from mummery_tui.app.manuscript import Manuscript
from mummery_tui.app.stage.citations import by_place, cite
from mummery_tui.app.stage.improv import continued
from mummery_tui.palette import Palette
from tests.app.fixed import LAMP, SCENE, TALE, FixedEngine


async def test_reroll_changes_one_line_and_undo_and_redo_go_back_and_forth(visit):
    async with visit(real=True) as user:
        before = user.lines
        await user.press("up", "r")
        after = user.lines
        assert after[:-1] == before[:-1]
        assert after[-1] != before[-1]
        await user.press("u")
        assert user.lines == before
        await user.press("U")
        assert user.lines == after


async def test_rerolling_the_rest_spares_locked_lines_and_is_one_step(visit):
    async with visit(real=True) as user:
        before = user.lines
        await user.press("up", "up", "l", "r")
        assert "locked" in user.notices
        assert "◆" in user.screen
        await user.press("R")
        assert user.lines[-2] == before[-2]
        assert user.lines[-1] != before[-1]
        assert user.lines[-3] != before[-3]
        await user.press("u")
        assert user.lines == before


async def test_an_alternative_can_be_chosen_or_declined(visit):
    async with visit() as user:
        await user.press("up", "a", "escape")
        assert user.lines == list(SCENE)
        await user.press("a", "down", "enter")
        assert user.lines == [*SCENE[:-1], Speech("ORLA", "Did it say please?")]


async def test_an_edit_keeps_only_the_sources_that_still_hold(visit):
    async with visit() as user:
        await user.press("down", "down", "down", "e", *["backspace"] * 6)
        await user.pilot.press(*"[/]  duck!")
        await user.press("shift+tab")
        await user.type("(sadly)")
        await user.press("enter")
        text = "You left the lamp burning for a [/] duck!"
        assert user.lines[2] == Speech("ORLA", text, "sadly", LAMP[:1])
        assert text in user.screen


async def test_a_line_cannot_be_edited_away(visit):
    async with visit() as user:
        await user.press("up", "e")
        await user.type(" ")
        await user.press("enter")
        assert "A line needs words" in user.screen
        await user.press("escape")
        assert user.lines == list(SCENE)


async def test_deleting_leaves_locked_lines_and_the_last_one(visit):
    async with visit() as user:
        await user.press("down", "down", "l", "d", "up", "d", "d", "down", *["d"] * 4, "l", "d")
        assert user.lines == [SCENE[1]]
        assert "only line" in user.notices


async def test_a_tale_can_be_edited_but_offers_no_reroll(visit):
    async with visit() as user:
        await user.choose(kind="story")
        await user.press("enter", "down", "r", "d")
        assert [line.text for line in user.lines] == [line.text for line in TALE[1:]]
        assert user.lines[0].opens_paragraph
        assert "Edit" in user.footer
        assert "Reroll" not in user.footer


async def test_sources_show_each_phrase_in_its_own_script(visit):
    async with visit(real=True, size=(120, 60)) as user:
        await user.press("up", "s")
        source = user.lines[-1].sources[0]
        shown = str(user.app.screen.query_one("Sources Static").content)
        assert f"{source.file}, line {source.line}" in user.screen
        context = await user.app.engine.context(["marigold"], source)
        assert sum(line.text[:30] in shown or line.text[-30:] in shown for line in context) >= 2
        await user.press("up")
        assert str(user.app.screen.query_one("Sources Static").content) != shown
        await user.press("s")
        assert ", line " not in user.screen


def test_a_long_source_is_cut_to_the_phrase_whatever_its_marks():
    phrases = [Source("The goose, ORLA?", "one.txt", 3), Source("at last", "one.txt", 3)]
    text = "Honk. " * 99 + "I saw the goose come at last." + " Honk." * 99
    (place,) = by_place(phrases)
    cited = cite(place, [Speech("BRAM", text, sources=(Source(text, "one.txt", 3),))], Palette())
    marked = [cited.plain[s.start : s.end] for s in cited.spans if "underline" in str(s.style)]
    assert marked == ["the goose", "at last"]
    assert len(cited.plain) < 300


async def test_improvising_suggests_words_and_someone_else_answers(visit):
    async with visit(real=True) as user:
        part = user.app.stage.page.script.speakers[0]
        await user.press("i", "enter")
        await user.type("I ")
        second = user.app.screen.query_one("Improv").suggestions[1]
        await user.press("down", "tab", "enter")
        said, answer = user.lines[6:]
        assert said == Speech(part, continued("I ", second).strip())
        assert answer.speaker != part
        await user.press("escape", "u", "u")
        assert len(user.lines) == 6


@pytest.mark.parametrize(
    ("typed", "word", "whole"),
    [
        ("", "Well", "Well "),
        ("the ", "lamp", "the lamp "),
        ("the LA", "lamp", "the lamp "),
        ("Well,", "then", "Well, then "),
        ("I don'", "don’t", "I don’t "),
    ],
)
def test_a_suggestion_joins_what_was_typed(typed, word, whole):
    assert continued(typed, word) == whole


@given(st.lists(st.tuples(st.sampled_from(["put", "delete", "lock"]), st.integers(0, 5))))
def test_locks_stay_on_their_lines_and_undo_retraces_every_step(steps):
    manuscript = Manuscript(Piece("scene", "", 1, "", "", SCENE))
    versions, locked = [(SCENE, frozenset())], set()
    for number, (step, index) in enumerate(steps):
        index %= len(lines := manuscript.piece.lines)
        if step == "lock":
            manuscript.toggle_lock(index)
            locked ^= {lines[index]}
        elif lines[index] in locked or len(lines) == 1:
            continue
        elif step == "put":
            manuscript.put(index, Speech("ORLA", str(number)))
        else:
            manuscript.delete(index)
        assert {manuscript.piece.lines[place] for place in manuscript.locked} == locked
        versions.append((manuscript.piece.lines, manuscript.locked))
    for version in reversed(versions[:-1]):
        manuscript.undo()
        assert (manuscript.piece.lines, manuscript.locked) == version
    assert not manuscript.can_undo


async def test_a_suggestion_for_an_earlier_text_does_not_replace_what_was_typed(visit):
    class Slow(FixedEngine):
        async def next_words(self, corpora, speaker, typed, count=5):
            return await asyncio.Future() if typed else ["lamp"]

    async with visit(engine=Slow) as user:
        await user.press("i", "enter")
        await user.pilot.press(*"Go", "tab", "enter")
        await user.until(lambda: len(user.lines) > len(SCENE))
        assert user.lines[len(SCENE)].text == "Go"
