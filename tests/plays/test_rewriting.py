import pytest
from msgspec.structs import replace

from mummery_engine.background import unreported
from mummery_engine.engine import Engine
from mummery_engine.folders import user_folders
from mummery_engine.lines import Direction, Speech
from mummery_engine.plays.rewriting import retakes
from mummery_engine.settings import Settings
from mummery_engine.shelf import Shelf


@pytest.fixture
def others():
    shelf = Shelf(Settings(), user_folders())

    def others(play, index, count=3):
        corpus, lore = shelf.corpus(play.request.corpus, unreported), shelf.lore("lang", unreported)
        return retakes(corpus, lore, play, index, count, seed=1)

    return others


def place_of(play, kind, word):
    return next(i for i, own in enumerate(play.lines) if isinstance(own, kind) and word in own.text)


async def test_every_direction_and_heading_has_another_even_if_the_script_has_none(
    write, script, others
):
    play = await write(corpus=(script(400),))
    for index, line in enumerate(play.lines):
        if not isinstance(line, Speech):
            (other,) = others(play, index, 1)
            assert type(other) is type(line)
            assert other not in play.lines


async def test_a_rewritten_line_still_carries_the_plot(write, others):
    play = await write(about="the haddock")
    for kind in (Direction, Speech):
        found = others(play, place_of(play, kind, "haddock"))
        assert found
        assert all(isinstance(line, kind) and "haddock" in line.text for line in found)


async def test_the_engine_rewrites_every_line_of_a_play_from_a_small_script(write, script):
    engine, play = Engine(), await write(corpus=(script(1500),))
    for index, line in enumerate(play.lines):
        other = await engine.rewrite(play, index, seed=1)
        assert type(other) is type(line)
        assert other.text != line.text


async def test_a_line_can_be_rewritten_again(write, others):
    play = await write(about="the haddock")
    index = place_of(play, Speech, "haddock")
    (first,) = others(play, index, 1)
    edited = replace(play, lines=(*play.lines[:index], first, *play.lines[index + 1 :]))
    (second,) = others(edited, index, 1)
    assert second.speaker == first.speaker
    assert second.text != first.text


async def test_a_play_that_has_lost_a_line_is_not_taken_for_the_original(write, others):
    play = await write()
    assert others(play, 1)
    assert others(replace(play, lines=play.lines[:-1]), 1) == []
