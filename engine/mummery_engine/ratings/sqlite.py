"""The default database, an SQLite file."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from filelock import AsyncFileLock
from sqlalchemy import URL, event
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from mummery_engine.errors import StoreError
from mummery_engine.ratings.schema import VERSION_TABLE

_PATIENCE = 30  # seconds to wait for another process's write
_PRAGMAS = (
    "foreign_keys = ON",
    "synchronous = FULL",
    "fullfsync = ON",  # on macOS, a plain sync leaves the commit in the drive's cache
    "secure_delete = ON",  # forgotten votes are overwritten
)

_DAMAGED = "it is damaged, or is not Mummery's. It was left as it is: restore it or move it aside"
_FULL = "the disk is full. Free some space and try again; nothing stored earlier is lost"
_FORBIDDEN = "it can't be opened for writing. Check its permissions and its folder's"
_CAUSES = {
    "CORRUPT": _DAMAGED,
    "NOTADB": _DAMAGED,
    "ERROR": _DAMAGED,
    "FULL": _FULL,
    "IOERR": "the disk failed or is full. Check it and try again",
    "READONLY": _FORBIDDEN,
    "CANTOPEN": _FORBIDDEN,
    "BUSY": "another program has kept it locked. Close that program and try again",
}


class Sqlite:
    """One file, shared by the processes of one machine."""

    dialect = "sqlite"
    errors = (SQLAlchemyError, OSError)
    write_lock = "BEGIN IMMEDIATE"

    def __init__(self, path: Path) -> None:
        self.name = str(path)
        self._path = path

    def create_engine(self) -> AsyncEngine:
        """Return a pool of connections. None is made yet."""
        self._path.parent.mkdir(parents=True, exist_ok=True)
        if not self._path.exists():
            self._path.touch(mode=0o600)
        url = URL.create("sqlite+aiosqlite", database=self.name)
        engine = create_async_engine(url, connect_args={"timeout": _PATIENCE}, max_overflow=0)
        event.listen(engine.sync_engine, "connect", _configure)
        return engine

    async def check(self, connection: AsyncConnection, tables: list[str]) -> None:
        """Refuse a file that writing could harm."""
        verdict = await connection.exec_driver_sql("PRAGMA quick_check(1)")
        stub = self._path.stat().st_size == 1  # SQLite would take it for an empty file
        if verdict.scalar() != "ok" or stub or (tables and VERSION_TABLE not in tables):
            raise StoreError(f"Can't use the database {self.name}: {_DAMAGED}.")

    @asynccontextmanager
    async def upgrading(self, connection: AsyncConnection) -> AsyncIterator[None]:
        """Let readers and a writer work at once. SQLite won't queue for this change, so we do."""
        async with AsyncFileLock(f"{self._path}.lock"):
            await connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            yield

    def explain(self, error: BaseException) -> str:
        """Return the cause of a driver's error, and the remedy."""
        if isinstance(error, OSError):
            return f"{error.strerror}. Check its folder, or set MUMMERY_HOME to another"
        name = getattr(error, "sqlite_errorname", "")  # such as SQLITE_IOERR_WRITE
        family = name.removeprefix("SQLITE_").partition("_")[0]
        return _CAUSES.get(family, str(error))


def _configure(connection: Any, _record: object) -> None:
    cursor = connection.cursor()
    for pragma in _PRAGMAS:
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()
