import asyncio
import socket
import sqlite3
import subprocess
import sys
import traceback
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import make_url, select, text

from benchmarks.voters import vote_and_be_killed
from mummery_engine import Engine, Settings
from mummery_engine.errors import StoreError
from mummery_engine.ratings import schema
from mummery_engine.settings import RatingsSettings


async def refusal(settings=None):
    with pytest.raises(StoreError) as caught:
        async with Engine(settings) as engine:
            await engine.store.remember("theme", "dark")
    return "".join(traceback.format_exception(caught.value))


@pytest.fixture
async def file(home, scene):
    async with Engine() as engine:
        await asyncio.gather(*(engine.store.keep(scene(), "tui") for _ in range(100)))
    return home / "mummery.db"


async def test_two_processes_and_a_kill_lose_no_acknowledged_vote(store, scene):
    kept = await store.keep(scene(), "tui")
    killed, survivor = await vote_and_be_killed(kept.id, 10_000)
    assert 0 < len(killed) < len(survivor) == 5_000
    stored = dict(await store.database.rows(select(schema.votes.c["voter", "score"])))
    for voter in killed + survivor:
        assert stored[store.database.hashed(voter)] == voter % 5 + 1


async def test_first_runs_at_once_share_one_database(either_database, scene):
    async def first_run():
        async with Engine() as engine:
            return (await engine.store.keep(scene(), "tui")).id, engine.store.database.hashed(1)

    ids, names = zip(*await asyncio.gather(*(first_run() for _ in range(4))), strict=True)
    assert (len(set(ids)), len(set(names))) == (4, 1)


async def test_the_migrations_make_the_schema(store):
    def differences(connection):
        context = MigrationContext.configure(connection, opts={"version_table": "mummery_version"})
        assert context.get_current_revision() == schema.REVISIONS[-1]
        return compare_metadata(context, schema.metadata)

    assert await store.database.write(lambda connection: connection.run_sync(differences)) == []


def test_an_up_to_date_database_opens_without_alembic(file):
    script = """if True:
        import asyncio, sys, mummery_engine
        print(asyncio.run(mummery_engine.Engine().store.count()), "alembic" in sys.modules)"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60)
    assert ran.stdout.split() == ["100", "False"]


async def test_a_newer_database_is_refused(store):
    await store.database.execute(text("UPDATE mummery_version SET version_num = '9999'"))
    assert "newer version of Mummery" in await refusal()
    assert await store.recall("theme") is None


def from_the_future(file):
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("UPDATE mummery_version SET version_num = '9999'")


def another_programs(file):
    file.unlink()
    with closing(sqlite3.connect(file)) as database:
        database.execute("CREATE TABLE recipes (name)")


def scribbled_on(file):
    with file.open("r+b") as opened:
        opened.seek(-3 * 4096, 2)
        opened.write(b"\xff" * 4096)


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (from_the_future, "newer version"),
        (another_programs, "not Mummery's"),
        (scribbled_on, "damaged"),
        (lambda file: file.write_bytes(file.read_bytes()[:20_000]), "damaged"),
        (lambda file: file.write_text("A shopping list.\n" * 50), "damaged"),
        (lambda file: file.write_text("x"), "damaged"),
    ],
)
async def test_an_unusable_file_is_named_and_left_as_it_is(file, harm, cause):
    harm(file)
    before = file.read_bytes()
    message = await refusal()
    assert cause in message
    assert str(file) in message
    assert file.read_bytes() == before


async def test_a_full_disk_is_named_and_loses_nothing(file, scene):
    async with Engine() as engine:
        store = engine.store
        await store.database.rows(text("PRAGMA max_page_count = 1"))  # that is, no more than now
        with pytest.raises(StoreError, match="disk is full"):
            await store.keep(scene("Long. " * 10_000), "tui")
        assert await store.count() == 100
        await store.close()
        await store.keep(scene("Long. " * 10_000), "tui")


async def test_a_folder_in_the_way_is_named(home, monkeypatch):
    (home / "mummery.db").mkdir()
    assert "can't be opened" in await refusal()
    (home / "file").touch()
    monkeypatch.setenv("MUMMERY_HOME", str(home / "file" / "home"))
    assert "MUMMERY_HOME" in await refusal()


async def test_a_commit_waits_for_the_drive_on_every_system():
    async with Engine() as engine:
        for pragma, value in (("synchronous", 2), ("fullfsync", 1)):
            assert await engine.store.database.rows(text(f"PRAGMA {pragma}")) == [(value,)]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows guesses a home for any name")
@pytest.mark.parametrize("prefix", ["", "sqlite:///"])
async def test_a_file_in_nobodys_home_is_refused(monkeypatch, prefix):
    monkeypatch.setenv("MUMMERY_DATABASE", f"{prefix}~no-such-user/votes.db")
    assert "Can't read the database setting" in await refusal()


@pytest.mark.parametrize("prefix", ["", "sqlite:///", "sqlite+aiosqlite:///"])
async def test_the_environment_outranks_the_settings(tmp_path, monkeypatch, prefix):
    awkward = "é#%20.db" if sys.platform == "win32" else "é?#%20.db"
    one, two = tmp_path / "a b" / awkward, tmp_path / "two.db"
    settings = Settings(ratings=RatingsSettings(database=f"{prefix}{one}"))
    async with Engine(settings) as engine:
        await engine.store.remember("where", "one")
    assert one.stat().st_size > 0
    monkeypatch.setenv("MUMMERY_DATABASE", f"{prefix}{two}")
    async with Engine(settings) as engine:
        assert await engine.store.recall("where") is None


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://ada:hunter2@{place}/votes",
        "postgresql://ada:hunter2/?#@{place}/votes",
        "postgres://{place}/votes?user=ada&password=hunter2",
        "postgresql://ada:hunter2@{place}/votes?sslmode=maybe",
        "postgresql://ada:x@hunter2@{place}/votes",
        "postgresql://{place}/ada:hunter2@{place}",
        "postgresql://ada:hunter2/votes",
        "postgresql:/ada:hunter2@{place}/votes",
        "mysql://ada:hunter2@{place}/votes",
        "host={place} password=hunter2",
    ],
)
async def test_no_message_holds_the_password(url):
    with socket.socket() as refusing:
        refusing.bind(("127.0.0.1", 0))
        database = url.format(place="{}:{}".format(*refusing.getsockname()))
        message = await refusal(Settings(ratings=RatingsSettings(database=database)))
    assert "hunter2" not in message


async def test_a_wrong_password_is_named_but_not_shown(postgres, monkeypatch):
    url = make_url(postgres).set(password="hunter2")
    monkeypatch.setenv("MUMMERY_DATABASE", url.render_as_string(hide_password=False))
    message = await refusal()
    assert "password authentication failed" in message
    assert "hunter2" not in message


async def test_a_dropped_connection_is_replaced(postgres, scene):
    async with Engine() as engine, Engine() as admin:
        kept = await engine.store.keep(scene(), "tui")
        [[process]] = await engine.store.database.rows(text("SELECT pg_backend_pid()"))
        await admin.store.database.rows(text(f"SELECT pg_terminate_backend({process}, 5000)"))
        await engine.store.vote(kept.id, 4)
        assert (await engine.store.get(kept.id)).score == 4
