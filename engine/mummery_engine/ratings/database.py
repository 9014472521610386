"""Opens the database, orders its writes, and turns its failures into clear messages."""

import asyncio
import hashlib
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from importlib import import_module
from typing import Any, TypeVar

from sqlalchemy import Executable, Row, Table, column, inspect, select, table
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from mummery_engine.errors import StoreError
from mummery_engine.ratings.backends import Backend
from mummery_engine.ratings.batching import Batcher
from mummery_engine.ratings.schema import REVISIONS, VERSION_TABLE, remembered

T = TypeVar("T")

_VOTER_KEY = "voter key"  # its name in `remembered`


class Database:
    """Opens on first use. Writes happen in the order they were asked for."""

    def __init__(self, backend: Backend) -> None:
        self.writes = Batcher()
        self._backend = backend
        self._engine: AsyncEngine | None = None
        self._opening = asyncio.Lock()
        self._running: set[asyncio.Task[Any]] = set()
        self._voter_key = b""

    async def open(self) -> AsyncEngine:
        """Connect, creating or upgrading the tables if need be."""
        return self._engine or await self._undisturbed(self._open_once())

    async def close(self) -> None:
        """Finish the writes that are waiting, and disconnect."""
        await self.writes.drain()
        while self._running:
            await asyncio.wait(self._running)
        engine, self._engine = self._engine, None
        if engine:
            await engine.dispose()

    async def rows(self, query: Executable) -> Sequence[Row[*tuple[Any, ...]]]:
        """Return what a query finds."""
        return await self._undisturbed(self._read(query))

    async def execute(self, statement: Executable) -> int:
        """Commit one statement, and return the number of rows it changed."""
        return (await self.write(lambda connection: connection.execute(statement))).rowcount

    async def write(self, change: Callable[[AsyncConnection], Awaitable[T]]) -> T:
        """Commit a change in a transaction of its own, after the writes already asked for."""

        async def alone(_: list[None]) -> list[T]:
            async with self.transaction() as connection:
                return [await change(connection)]

        return await self.writes.submit(alone, None)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[AsyncConnection]:
        """Hold the write lock until the block ends and is committed. For jobs of `writes` only."""
        engine = await self.open()
        with self._explained():
            async with engine.begin() as connection:
                await connection.exec_driver_sql(self._backend.write_lock)
                yield connection

    def hashed(self, voter: int) -> str:
        """Return the name under which a voter is stored. The database must be open."""
        return hashlib.blake2b(b"%d" % voter, key=self._voter_key, digest_size=16).hexdigest()

    def upsert(self, target: Table, *replacing: str) -> Any:
        """Return an insert that replaces only these columns of a row that is already there."""
        insert = import_module(f"sqlalchemy.dialects.{self._backend.dialect}").insert(target)
        if not replacing:
            return insert.on_conflict_do_nothing()
        changes = {name: insert.excluded[name] for name in replacing}
        return insert.on_conflict_do_update(index_elements=target.primary_key, set_=changes)

    def _undisturbed(self, work: Coroutine[None, None, T]) -> Awaitable[T]:
        """Let work end even if its caller is cancelled, which would cost it its connection."""
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        return asyncio.shield(task)

    async def _read(self, query: Executable) -> Sequence[Row[*tuple[Any, ...]]]:
        engine = await self.open()
        with self._explained():
            async with engine.connect() as connection:
                return (await connection.execute(query)).all()

    async def _open_once(self) -> AsyncEngine:
        async with self._opening:
            if self._engine is None:
                self._engine = await self._connect()
            return self._engine

    async def _connect(self) -> AsyncEngine:
        with self._explained():
            engine = await asyncio.to_thread(self._backend.create_engine)
            try:
                async with engine.connect() as connection:
                    await self._prepare(connection)
            except BaseException:
                await engine.dispose()
                raise
        return engine

    async def _prepare(self, connection: AsyncConnection) -> None:
        tables = await connection.run_sync(lambda sync: inspect(sync).get_table_names())
        await self._backend.check(connection, tables)
        if VERSION_TABLE not in tables or await self._revision(connection) != REVISIONS[-1]:
            # Alembic is slow to import, and is seldom needed.
            upgrading = await asyncio.to_thread(import_module, f"{__package__}.upgrading")
            async with self._backend.upgrading(connection):
                await connection.exec_driver_sql(self._backend.write_lock)
                await connection.run_sync(upgrading.upgrade)
                await connection.commit()
        key = select(remembered.c.value).where(remembered.c.name == _VOTER_KEY)
        self._voter_key = (await connection.execute(key)).scalar_one().encode()

    async def _revision(self, connection: AsyncConnection) -> str:
        versions = table(VERSION_TABLE, column("version_num"))
        revision: str = (await connection.execute(select(versions))).scalar_one()
        if revision not in REVISIONS:
            raise StoreError(
                f"The database {self._backend.name} was made by a newer version of Mummery, "
                "and was left as it is. Upgrade Mummery to use it."
            )
        return revision

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except self._backend.errors as error:
            cause = error.orig if isinstance(error, DBAPIError) and error.orig else error
            # Not chained, since a traceback in a log would show the statement's values.
            raise StoreError(
                f"Can't use the database {self._backend.name}: {self._backend.explain(cause)}."
            ) from None
