import pytest

from mummery_engine import Direction, Heading, Narration, Piece, Speech
from mummery_engine.pieces import Role


@pytest.fixture
def play():
    lines = (
        Heading("INT. MILL - DAY"),
        Direction("ADA comes in with a sack."),
        Speech("ADA", "The wheel has stopped again.", "wearily"),
        Speech("BRAM", "Is flour <b>cheap</b> & plentiful?"),
    )
    cast = (Role("ADA", "the hero"), Role("BRAM", "her helper"))
    return Piece("play", "The Wheel", 1, "mill", "planned", lines, "A mill stands still.", cast)


@pytest.fixture
def tale():
    lines = (
        Narration("A fox lived by the river.", "setting", True),
        Narration("He had no boat.", "event"),
        Narration("So he swam.", "ending", True),
    )
    return Piece("story", "The Fox", 1, "lang", "planned", lines)
