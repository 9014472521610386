"""Stores every version of every piece as soon as it exists, and the votes on them."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from mummery_engine.engine import Engine
from mummery_engine.errors import MummeryError
from mummery_engine.pieces import Piece
from mummery_engine.ratings.records import Kept

if TYPE_CHECKING:
    from mummery_engine.ratings.store import Store


@dataclass
class Record:
    """What is known of one version. It has no id until it has been stored."""

    edited: bool
    id: int | None = None
    score: int | None = None


class Keeper:
    """Writes go in order, and finish even if the screen that asked for them has closed.

    A piece that can't be stored is tried again after the next write that succeeds, and at the end.
    """

    def __init__(self, engine: Engine, report: Callable[[BaseException], None]) -> None:
        self._engine = engine
        self._report = report
        self._records: dict[Piece, Record] = {}
        self._failed: dict[Piece, Record] = {}
        self.failure = ""  # why the last of those was not stored
        self._turn = asyncio.Lock()
        self._writes: set[asyncio.Task[None]] = set()

    @property
    def unstored(self) -> int:
        """How many pieces are waiting to be tried again."""
        return len(self._failed)

    async def store(self) -> "Store":
        """Return the engine's store, once the writes that were asked for earlier are done."""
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
        """Wait for every write, and try those that failed once more."""
        await asyncio.gather(*self._writes, return_exceptions=True)
        async with self._turn:
            await self._catch_up()

    def _start(self, write: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(write)
        self._writes.add(task)
        task.add_done_callback(self._writes.discard)
        return task

    async def _write(self, piece: Piece, record: Record, score: int | None = None) -> None:
        async with self._turn:
            id = await self._stored(piece, record)
            if score is not None:
                await (await self._store()).vote(id, score)
                record.score = score
            await self._catch_up()

    async def _stored(self, piece: Piece, record: Record) -> int:
        """Return a version's id, storing it if it has none."""
        if record.id is None:
            try:
                store = await self._store()
                record.id = (await store.keep(piece, "tui", edited=record.edited)).id
            except MummeryError as error:
                self._failed[piece], self.failure = record, str(error)
                raise
            self._failed.pop(piece, None)
        return record.id

    async def _catch_up(self) -> None:
        with suppress(MummeryError):  # each was reported when it first failed
            for piece, record in list(self._failed.items()):
                await self._stored(piece, record)

    async def _reported(self, write: Coroutine[Any, Any, None]) -> None:
        try:
            await write
        except Exception as error:
            self._report(error)

    async def _store(self) -> "Store":
        # Its first import is too slow for the event loop.
        return await asyncio.to_thread(lambda: self._engine.store)
