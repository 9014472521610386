import asyncio
from contextlib import asynccontextmanager

import pytest
from msgspec.structs import replace

from mummery_engine import Engine, SceneRequest, Settings
from mummery_engine.settings import TuiSettings
from mummery_tui.app.app import Mummery
from tests.app.fixed import FixedEngine
from tests.app.user import User


@pytest.fixture(autouse=True)
def plain_surroundings(monkeypatch, tmp_path, home):
    (home / "cache" / "opening.json").unlink(missing_ok=True)  # the cache is shared
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("mummery_tui.app.stage.page._PAINT_SECONDS", 0)
    # The pilot's own wait for an idle processor is slow, and `User.settle` does not need it.
    monkeypatch.setattr("textual.app.wait_for_idle", lambda *_: asyncio.sleep(0))
    monkeypatch.setattr("textual.pilot.wait_for_idle", lambda *_: asyncio.sleep(0))


@pytest.fixture
def visit():
    """Open the app on fixed pieces, or with `real` on the bundled corpus."""

    @asynccontextmanager
    async def visit(*, real=False, size=(120, 36), pace=0, keys=None, engine=None, **tables):
        settings = Settings(SceneRequest(lines=6, seed=11), tui=TuiSettings(pace, keys or {}))
        engine = engine or (Engine if real else FixedEngine)
        app = Mummery(engine(replace(settings, **tables)))
        async with app.run_test(size=size, notifications=True) as pilot:
            user = User(pilot)
            await user.settle()
            yield user

    return visit
