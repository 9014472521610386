import os
import secrets

import pytest

from mummery_engine import Engine, Piece, SceneRequest, Source, Speech


@pytest.fixture(autouse=True)
def default_database(monkeypatch):
    monkeypatch.delenv("MUMMERY_DATABASE", raising=False)


@pytest.fixture
async def postgres(monkeypatch):
    """Point Mummery at a new, empty database on the test server."""
    url = os.environ.get("MUMMERY_TEST_POSTGRES")
    if not url:
        pytest.skip("needs a server in MUMMERY_TEST_POSTGRES, which .ci/postgres starts")
    import asyncpg

    schema = f"test_{secrets.token_hex(8)}"
    server = await asyncpg.connect(url)
    await server.execute(f"CREATE SCHEMA {schema}")
    monkeypatch.setenv("MUMMERY_DATABASE", f"{url}{'&' if '?' in url else '?'}search_path={schema}")
    yield os.environ["MUMMERY_DATABASE"]
    await server.execute(f"DROP SCHEMA {schema} CASCADE")
    await server.close()


@pytest.fixture(params=["sqlite", "postgres"])
def either_database(request, default_database):
    if request.param == "postgres":
        request.getfixturevalue("postgres")


@pytest.fixture
async def store(either_database):
    async with Engine() as engine:
        yield engine.store


@pytest.fixture
def scene():
    """Return a maker of one-line scenes."""

    def make(text="Who left the hatch open?", title="The Hatch", corpus="ship", **settings):
        request = SceneRequest(corpus=(corpus,), seed=7, **settings)
        line = Speech("ORLA", text, "quietly", (Source(text, "ep03.txt", 212),))
        return Piece("scene", title, 7, corpus, request.method, (line,), request=request)

    return make
