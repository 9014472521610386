"""Makes screenshot.svg: the app on a scene from the bundled corpus. Takes a seed, or uses 1."""

import asyncio
import os
import sys
import tempfile
from pathlib import Path

from mummery_engine import Engine, SceneRequest, Settings, Speech
from mummery_engine.settings import TuiSettings
from mummery_tui.app.app import Mummery


async def photograph(seed: int) -> str:
    """Return the stage, with the sources of the opening speech that has the most."""
    app = Mummery(Engine(Settings(SceneRequest(seed=seed), tui=TuiSettings(words_per_second=0))))
    async with app.run_test(size=(140, 38)) as pilot:
        await pilot.pause()
        await app.workers.wait_for_complete()
        await pilot.pause()
        script = app.stage.page.script
        speeches = [line for line in script.lines[:8] if isinstance(line, Speech)]
        script.select(0)
        await pilot.pause()
        script.select(script.lines.index(max(speeches, key=lambda line: len(line.sources))))
        await pilot.press("s")
        await pilot.pause()
        await app.workers.wait_for_complete()
        await pilot.pause()
        # Some viewers would drop the spaces that indent a line.
        return app.export_screenshot().replace("<text ", '<text xml:space="preserve" ')


if __name__ == "__main__":
    os.environ.pop("NO_COLOR", None)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["MUMMERY_HOME"] = home
        picture = asyncio.run(photograph(int(sys.argv[1]) if sys.argv[1:] else 1))
    Path(__file__).with_suffix(".svg").write_text(picture, "utf-8")
