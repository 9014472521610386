"""After a change of looks, run with --snapshot-update, and look at the pictures."""

import pytest
from msgspec.structs import replace
from textual.widgets import Input, TextArea

from mummery_engine import SceneRequest, Settings
from mummery_engine.settings import TuiSettings
from mummery_tui.app.app import Mummery
from tests.app.fixed import FixedEngine
from tests.app.user import User

SCREENS = {
    "scene": ["4"],
    "sources": ["down", "home", "down", "down", "l", "s"],
    "improvising": ["i", "enter"],
    "tale-in-the-light": ["t", "o", "right", "enter"],
    "history": ["4", "up", "d", "h"],
    "corpora": ["c"],
    "blind": ["b"],
    "ratings": ["v"],
    "help": ["question_mark"],
}


class Rated(FixedEngine):
    async def trial(self, route, **_):
        return await self.store.keep(await self.write(self.settings.scene), route, blind=True)

    async def fill(self):
        for method, score in (("reply", 4), ("plain", 2), ("byline", 1)):
            piece = await self.write(replace(self.settings.scene, method=method))
            await self.store.vote((await self.store.keep(piece, "tui")).id, score)


@pytest.mark.parametrize("size", [(80, 24), (140, 40)], ids=["80x24", "140x40"])
@pytest.mark.parametrize("name", SCREENS)
def test_screen(snap_compare, monkeypatch, name, size):
    monkeypatch.setattr("mummery_tui.app.widgets.entries.when", lambda _: "19:30")
    engine = Rated(
        Settings(SceneRequest(corpus=("lighthouse",), lines=6, seed=11), tui=TuiSettings(0))
    )

    async def arrange(pilot):
        user = User(pilot)
        await user.settle()
        if name == "ratings":
            await engine.fill()
        for key in SCREENS[name]:
            await user.press(key)
            await user.app.keeper.settle()
        if isinstance(user.app.focused, Input | TextArea):
            user.app.focused.cursor_blink = False

    assert snap_compare(Mummery(engine), terminal_size=size, run_before=arrange)
