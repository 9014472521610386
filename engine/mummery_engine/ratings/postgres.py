"""A PostgreSQL database, for a bot that runs as several processes."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from sqlalchemy import URL
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from mummery_engine.errors import StoreError

_CONNECT_SECONDS = 10
_STATEMENT_SECONDS = 30  # which includes waiting for another process's write


class Postgres:
    """A server, shared by the processes of any number of machines."""

    dialect = "postgresql"
    errors: tuple[type[Exception], ...] = (SQLAlchemyError, OSError)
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
        connect = partial(
            asyncpg.connect, dsn, timeout=_CONNECT_SECONDS, command_timeout=_STATEMENT_SECONDS
        )
        return create_async_engine(
            "postgresql+asyncpg://", async_creator=connect, pool_pre_ping=True
        )

    async def check(self, connection: AsyncConnection, tables: list[str]) -> None:
        """Accept any database: the server looks after its own files."""

    @asynccontextmanager
    async def upgrading(self, connection: AsyncConnection) -> AsyncIterator[None]:
        """Prepare nothing: the write lock is enough."""
        yield

    def explain(self, error: BaseException) -> str:
        """Return the cause of a driver's error, and the remedy."""
        first_line = str(error).partition("\n")[0]  # it may begin "<class 'asyncpg.Error'>: "
        cause = first_line.rpartition("'>: ")[2] or "it did not answer"
        return f"{cause}. Check the server, and the URL in MUMMERY_DATABASE or config.toml"
