"""The app under Textual's pilot, timed from a key until the whole result has been laid out."""

import asyncio
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from unittest.mock import patch

import msgspec
from textual.screen import ModalScreen

from benchmarks.drivers import PATIENCE_SECONDS, MummeryDriver, files_folder
from benchmarks.features import CORPUS, TYPED
from mummery_engine import Engine, SceneRequest, Settings
from mummery_engine.export.formats import SUFFIXES, Format
from mummery_engine.requests import Request
from mummery_engine.settings import TuiSettings
from mummery_tui.app.app import Mummery
from mummery_tui.app.stage.options import texts_of
from tests.app.user import User

_SIZE = (140, 40)
_GLANCE_SECONDS = 0.002
_SWITCH_SECONDS = 0.0005  # as `mummery_tui.app.main` sets it


async def _no_wait(*_: object) -> None:
    """Stand in for the pilot's wait for an idle processor, which would be timed."""
    await asyncio.sleep(0)


class App(MummeryDriver):
    """Lines are shown all at once, rather than at a reading pace."""

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        sys.setswitchinterval(_SWITCH_SECONDS)
        self.app = Mummery(Engine(Settings(tui=TuiSettings(words_per_second=0))))
        self._failures: list[BaseException] = []
        self.app.report = self._failures.append
        with (
            patch("textual.app.wait_for_idle", _no_wait),
            patch("textual.pilot.wait_for_idle", _no_wait),
        ):
            async with self.app.run_test(size=_SIZE) as pilot:
                self.user = User(pilot)
                await self.user.settle()
                yield

    async def write(self, kind: str, **options: object) -> None:
        await self._to_stage()
        self.app.stage.panel.fill(kind=kind)
        await self.user.press("o")
        self.app.stage.panel.fill(**texts_of(msgspec.convert({"kind": kind} | options, Request)))
        await self.user.settle()
        await self._time("enter", self._new_piece())

    async def reroll(self, seed: int) -> None:
        await self._on_a_scene(seed)
        await self.user.press("up")
        await self._time("r", self._new_piece())

    async def answer(self, seed: int) -> None:
        await self._on_a_scene(seed)
        await self.user.press("i", "enter")
        await self._time("enter", self._new_piece())

    async def next_words(self, seed: int, speaker: str) -> None:
        """Play the first part on offer, since `speaker` may not be in the list."""
        await self._on_a_scene(seed)
        await self.user.press("i", "enter")
        await self.user.paste(TYPED[:-1])
        improv = self.app.screen.query_one("Improv")
        before = improv.suggestions
        await self._time("space", lambda: improv.suggestions is not before)

    async def characters(self, seed: int) -> None:
        await self._on_a_scene(seed)
        await self._time("i", self._in_dialog)

    async def trial(self, seed: int) -> None:
        await self._on_a_scene(seed)
        await self._time("b", lambda: getattr(self.app.screen, "trial", None))
        self.app.screen.trial = None  # so that the next visit serves another

    async def vote(self, seed: int) -> None:
        await self._on_a_scene(seed)
        record = self.app.keeper.record(self.user.piece)
        score = (record.score or 0) % 5 + 1
        await self._time(str(score), lambda: record.score == score)

    async def ratings(self, _seed: int) -> None:
        await self._to_stage()
        await self._time("v", lambda: self.app.screen.has_class("rated"))
        self.app.screen.remove_class("rated")

    async def add(self, _seed: int, writer: str) -> None:
        """The preview and the adding are timed together."""
        folder = files_folder(self.home, writer)
        await self._to_stage()
        await self.user.press("c", "a")
        await self.user.paste(str(folder))
        button = self.app.screen.button
        with self.timed():
            await self._press("enter", lambda: str(button.label) == "Add" and not button.disabled)
            await self._press("enter", lambda: not self._in_dialog())
        await self.user.settle()
        await self.app.engine.library.remove(folder.name)

    async def export(self, seed: int, format: Format) -> None:
        await self._on_a_scene(seed)
        await self.user.press("x", "down")
        await self.user.paste(str(self.new_path(f"scene{SUFFIXES[format]}")))
        await self._time("enter", lambda: not self._in_dialog())

    async def nothing(self, _seed: int) -> None:
        await self._to_stage()
        await self._time("f12", lambda: True)

    async def _on_a_scene(self, seed: int) -> None:
        """Have an unsteered `reply` scene from the text on the stage, with no line selected."""
        await self._to_stage()
        asked = self.user.piece.request
        if asked != SceneRequest(corpus=(CORPUS,), seed=asked.seed):
            await self.scene(seed)

    async def _to_stage(self) -> None:
        """Close a dialog or another screen, and then the improvising box or the selection."""
        if self._in_dialog():
            await self.user.press("escape")
        await self.user.press("escape")

    async def _time(self, key: str, done: Callable[[], object]) -> None:
        with self.timed():
            await self._press(key, done)
        await self.user.settle()
        await self.app.keeper.settle()

    async def _press(self, key: str, done: Callable[[], object]) -> None:
        async with asyncio.timeout(PATIENCE_SECONDS):
            await self.user.pilot.press(key)
            while not done():
                if self._failures:
                    raise self._failures.pop()
                await asyncio.sleep(_GLANCE_SECONDS)
        await self.user.pilot.pause()

    def _new_piece(self) -> Callable[[], bool]:
        """Return a test of whether another piece has replaced this one, and is all showing."""
        before = self.user.piece

        def is_showing() -> bool:
            piece = self.user.piece
            return piece is not None and piece is not before and self.user.lines == [*piece.lines]

        return is_showing

    def _in_dialog(self) -> bool:
        return isinstance(self.app.screen, ModalScreen)
