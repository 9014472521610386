"""Stores every version of every piece as soon as it exists, and the votes on them."""

import asyncio
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from mummery_engine.engine import Engine
from mummery_engine.pieces import Piece
from mummery_engine.ratings.records import Kept

if TYPE_CHECKING:
    from mummery_engine.ratings.store import Store

T = TypeVar("T")


@dataclass
class Record:
    """What is known of one version. It has no id until it has been stored."""

    edited: bool
    id: int | None = None
    score: int | None = None


class Keeper:
    """Writes go in order, and finish even if the screen that asked for them has closed."""

    def __init__(self, engine: Engine, report: Callable[[BaseException], None]) -> None:
        self._engine = engine
        self._report = report
        self._records: dict[Piece, Record] = {}
        self._turn = asyncio.Lock()
        self._writes: set[asyncio.Task[Any]] = set()

    async def store(self) -> "Store":
        """Return the engine's store, whose slow first import stays off the event loop."""
        async with self._turn:
            return await self._store()

    def record(self, piece: Piece) -> Record:
        """Return what is known of a piece that was kept or adopted."""
        return self._records[piece]

    def keep(self, piece: Piece, edited: bool) -> None:
        """Store a version. One that was seen before, as after an undo, keeps its record."""
        record = self._records.setdefault(piece, Record(edited))
        self._start(self._reported(self._write(piece, record)))

    def adopt(self, kept: Kept) -> None:
        """Take up a piece from the history."""
        self._records[kept.piece] = Record(kept.edited, kept.id, kept.score)

    async def vote(self, piece: Piece, score: int) -> None:
        """Rate a piece that was kept or adopted."""
        await asyncio.shield(self._start(self._write(piece, self._records[piece], score)))

    async def settle(self) -> None:
        """Wait for every write."""
        await asyncio.gather(*self._writes, return_exceptions=True)

    def _start(self, write: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(write)
        self._writes.add(task)
        task.add_done_callback(self._writes.discard)
        return task

    async def _write(self, piece: Piece, record: Record, score: int | None = None) -> None:
        async with self._turn:
            store = await self._store()
            if record.id is None:
                record.id = (await store.keep(piece, "tui", edited=record.edited)).id
            if score is not None:
                await store.vote(record.id, score)
                record.score = score

    async def _reported(self, write: Coroutine[Any, Any, None]) -> None:
        try:
            await write
        except Exception as error:
            self._report(error)

    async def _store(self) -> "Store":
        return await asyncio.to_thread(lambda: self._engine.store)
