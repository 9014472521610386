"""Chooses between SQLite and PostgreSQL. Their classes hold all that differs between the two."""

import os
import re
from contextlib import suppress
from pathlib import Path

from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from mummery_engine.errors import StoreError
from mummery_engine.folders import Folders
from mummery_engine.ratings.postgres import Postgres
from mummery_engine.ratings.sqlite import Sqlite
from mummery_engine.settings import Settings

Backend = Sqlite | Postgres

# Refuses a URL in which part of the password could be mistaken for the host or the database.
_POSTGRES_PLACE = re.compile(r"([^:/@]*(:[^@]*)?@)?[^@?]*(\?[^@]*)?")


def choose_backend(settings: Settings, folders: Folders) -> Backend:
    """Return the database that `MUMMERY_DATABASE` or the settings name, or else the default."""
    place = (os.environ.get("MUMMERY_DATABASE") or settings.ratings.database).strip()
    if not place:
        return Sqlite(folders.data / "mummery.db")
    # RuntimeError is for a ~name that is nobody's.
    with suppress(ArgumentError, ValueError, RuntimeError):
        if backend := _at_url(place) if "://" in place else _at_path(place):
            return backend
    # The value is not repeated, since a mistyped URL may hold a password anywhere.
    raise StoreError(
        "Can't read the database setting. Set MUMMERY_DATABASE, or `database` in config.toml, to "
        "a file, sqlite:///FILE or postgresql://USER:PASSWORD@HOST/NAME (write @ in a password "
        "as %40)."
    )


def _at_url(url: str) -> Backend | None:
    scheme, _, rest = url.partition("://")
    dialect = scheme.partition("+")[0].lower()
    if dialect in ("postgresql", "postgres") and _POSTGRES_PLACE.fullmatch(rest):
        return Postgres(make_url(f"postgresql://{rest}"))
    if dialect == "sqlite" and rest.startswith("/") and rest[1:] not in ("", ":memory:"):
        return Sqlite(Path(rest[1:]).expanduser().absolute())
    return None


def _at_path(path: str) -> Backend | None:
    mistyped_url = "@" in path or "=" in path
    return None if mistyped_url else Sqlite(Path(path).expanduser().absolute())
