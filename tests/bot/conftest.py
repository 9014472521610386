import pytest

from tests.bot.theatre import Theatre
from tests.ratings.conftest import default_database, either_database, postgres, store  # noqa: F401


@pytest.fixture(autouse=True)
def offline(monkeypatch, tmp_path):
    """Leave no route to Discord, or to the developer's token or settings."""
    monkeypatch.setattr("discord.http.Route.BASE", "http://127.0.0.1:1/api/v10")
    monkeypatch.setattr("discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY", "ws://127.0.0.1:1")
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def simcord_bot():
    return Theatre.new_bot()


@pytest.fixture
async def theatre(simcord_env):
    simcord_env.settle_timeout = 60  # the first scene compiles the corpus
    theatre = Theatre(simcord_env)
    await simcord_env.settle()
    yield theatre
    await theatre.stop_bot()
    assert [error for error in simcord_env.errors if not theatre.expected(error)] == []
    theatre.check_nothing_could_ping()
