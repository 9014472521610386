"""All that differs between SQLite and PostgreSQL."""

import os
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from filelock import AsyncFileLock
from sqlalchemy import URL, event, make_url
from sqlalchemy.exc import ArgumentError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from mummery_engine.errors import StoreError
from mummery_engine.folders import Folders
from mummery_engine.ratings.schema import VERSION_TABLE
from mummery_engine.settings import Settings

_PATIENCE = 30  # seconds to wait for another process's write
_ERRORS: tuple[type[Exception], ...] = (SQLAlchemyError, OSError)

# Refuses a URL in which part of the password could be mistaken for the host or the database.
_POSTGRES_PLACE = re.compile(r"([^:/@]*(:[^@]*)?@)?[^@?]*(\?[^@]*)?")

_DAMAGED = "it is damaged, or is not Mummery's. It was left as it is: restore it or move it aside"
_FULL = "the disk is full. Free some space and try again; nothing stored earlier is lost"
_FORBIDDEN = "it can't be opened for writing. Check its permissions and its folder's"
_SQLITE_CAUSES = {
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
    errors = _ERRORS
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
        event.listen(engine.sync_engine, "connect", _configure_sqlite)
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
        _, _, code = getattr(error, "sqlite_errorname", "").partition("_")
        return _SQLITE_CAUSES.get(code.split("_")[0], str(error))


class Postgres:
    """A server, shared by the processes of any number of machines."""

    dialect = "postgresql"
    errors = _ERRORS
    # One writer at a time, as in SQLite: both keep the same promises, and neither can deadlock.
    write_lock = f"SELECT pg_advisory_xact_lock({int.from_bytes(b'mummery')})"

    def __init__(self, url: URL) -> None:
        self.name = str(URL.create("postgresql", None, None, url.host, url.port, url.database))
        self._url = url

    def create_engine(self) -> AsyncEngine:
        """Return a pool of connections. None is made yet."""
        try:
            import asyncpg
        except ImportError as error:
            raise StoreError(
                "PostgreSQL needs an extra. In Mummery's folder, run: pip install '.[postgres]'"
            ) from error

        # These get past SQLAlchemy when connecting.
        self.errors += (asyncpg.PostgresError, asyncpg.InterfaceError, ValueError, OverflowError)
        # asyncpg reads the URL itself, so that options such as sslmode mean what they do in psql.
        dsn = self._url.render_as_string(hide_password=False)
        return create_async_engine(
            "postgresql+asyncpg://",
            async_creator=lambda: asyncpg.connect(dsn, timeout=10, command_timeout=_PATIENCE),
            pool_pre_ping=True,
        )

    async def check(self, connection: AsyncConnection, tables: list[str]) -> None:
        """Accept any database: the server looks after its own files."""

    @asynccontextmanager
    async def upgrading(self, connection: AsyncConnection) -> AsyncIterator[None]:
        """Prepare nothing: the write lock is enough."""
        yield

    def explain(self, error: BaseException) -> str:
        """Return the cause of a driver's error, and the remedy."""
        cause = str(error).partition("\n")[0].rpartition("'>: ")[2] or "it did not answer"
        return f"{cause}. Check the server, and the URL in MUMMERY_DATABASE or config.toml"


Backend = Sqlite | Postgres


def choose_backend(settings: Settings, folders: Folders) -> Backend:
    """Return the database that `MUMMERY_DATABASE` or the settings name, or else the default."""
    place = (os.environ.get("MUMMERY_DATABASE") or settings.ratings.database).strip()
    if not place:
        return Sqlite(folders.data / "mummery.db")
    scheme, separator, rest = place.partition("://")
    scheme = scheme.partition("+")[0].lower()
    if scheme in ("postgresql", "postgres") and _POSTGRES_PLACE.fullmatch(rest):
        try:
            return Postgres(make_url(f"postgresql://{rest}"))
        except (ArgumentError, ValueError):
            pass
    elif scheme == "sqlite" and rest.startswith("/") and rest[1:] not in ("", ":memory:"):
        return Sqlite(Path(rest[1:]).expanduser().absolute())
    elif not separator and not {"@", "="} & set(place):
        return Sqlite(Path(place).expanduser().absolute())
    # The value is not repeated, since a mistyped URL may hold a password anywhere.
    raise StoreError(
        "Can't read the database setting. Set MUMMERY_DATABASE, or `database` in config.toml, to "
        "a file, sqlite:///FILE or postgresql://USER:PASSWORD@HOST/NAME (write @ in a password "
        "as %40)."
    )


def _configure_sqlite(connection: Any, _record: object) -> None:
    cursor = connection.cursor()
    for pragma in ("foreign_keys = ON", "synchronous = FULL", "secure_delete = ON"):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()
