"""The Python API, with one engine for every call."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import msgspec

from benchmarks.drivers import MummeryDriver, files_folder
from benchmarks.features import CORPUS, TYPED
from mummery_engine import Engine, Piece, SceneRequest
from mummery_engine.experiment.grid import Plan
from mummery_engine.export.formats import Format
from mummery_engine.requests import Request


class Api(MummeryDriver):
    """Each action is one call, apart from the export of a corpus, which reads it first."""

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with Engine() as self.engine:
            yield

    async def write(self, kind: str, **options: object) -> None:
        request = msgspec.convert({"kind": kind} | options, Request)
        with self.timed():
            await self.engine.write(request)

    async def reroll(self, seed: int) -> None:
        scene = await self._scene(seed)
        with self.timed():
            await self.engine.rewrite(scene, len(scene.lines) - 1, seed)

    async def answer(self, seed: int) -> None:
        scene = await self._scene(seed)
        with self.timed():
            await self.engine.answer(scene, seed=seed)

    async def next_words(self, _seed: int, speaker: str) -> None:
        with self.timed():
            await self.engine.next_words([CORPUS], speaker, TYPED)

    async def characters(self, _seed: int) -> None:
        with self.timed():
            await self.engine.cast([CORPUS])

    async def trial(self, _seed: int) -> None:
        with self.timed():
            await self.engine.trial("tui", corpus=[CORPUS])

    async def vote(self, seed: int) -> None:
        kept = await self.engine.store.keep(await self._scene(seed), "tui")
        with self.timed():
            await self.engine.store.vote(kept.id, 3)

    async def ratings(self, _seed: int) -> None:
        with self.timed():
            from mummery_engine.ratings.report import build_report

            await build_report(self.engine.store)

    async def experiment(self, seed: int, scripts: int) -> None:
        plan = Plan(corpus=(CORPUS,), scripts=scripts, seed=seed)
        with self.timed():
            await self.engine.experiment(plan, self.new_path("study"))

    async def add(self, _seed: int, writer: str) -> None:
        folder = files_folder(self.home, writer)
        with self.timed():
            await self.engine.library.add(folder.name, [folder])
        await self.engine.library.remove(folder.name)

    async def export_corpus(self, _seed: int, format: Format) -> None:
        with self.timed():
            await self.engine.export(await self.engine.library.export(CORPUS), format)

    async def export(self, seed: int, format: Format) -> None:
        scene = await self._scene(seed)
        with self.timed():
            await self.engine.export([scene], format)

    async def _scene(self, seed: int) -> Piece:
        return await self.engine.write(SceneRequest(corpus=(CORPUS,), seed=seed))
