"""The real `mummery-bot` on the tests' loopback Discord, timed from asking to its reply."""

import asyncio
import itertools
import json
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any

from discord import InteractionType
from discord.utils import time_snowflake, utcnow

from benchmarks.drivers import PATIENCE_SECONDS, MummeryDriver, NotOfferedError
from benchmarks.features import CORPUS
from mummery_engine import Engine
from tests.bot import payloads
from tests.bot.loopback import Loopback, until
from tests.bot.process import launched

_BUTTON = 2
_GLANCE_SECONDS = 0.001


class Bot(MummeryDriver):
    """No command takes a method or a blend, so for those the bot restarts with other settings."""

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._users = itertools.count(10_000)  # a new one each time, so that none has to cool down
        self._settings: str | None = None
        async with AsyncExitStack() as self._process, Engine() as self._engine:
            await self._configure("")
            yield

    async def write(self, kind: str, **options: object) -> None:
        corpora = options.pop("corpus", ())
        settings = {}
        if len(corpora) == 1:
            options["corpus"] = corpora[0]
        elif corpora:
            settings["corpus"] = corpora
        if (method := options.pop("method", None)) not in (None, "reply", "planned"):
            settings["method"] = method
        if cast := options.get("cast"):
            options["cast"] = ",".join(cast)
        rows = (f"{kind}.{name} = {json.dumps(value)}\n" for name, value in settings.items())
        await self._configure("".join(rows))
        self._message = await self._post(kind, **options)

    async def characters(self, _seed: int) -> None:
        asking = self._interaction("scene", corpus=CORPUS, cast="")
        asking["type"] = InteractionType.autocomplete.value
        asking["data"]["options"][-1]["focused"] = True
        id = await self._time(asking, self._server.acknowledged_at)
        assert self._server.messages[id]["choices"]

    async def trial(self, _seed: int) -> None:
        await self._configure("")
        await self._post("rate", corpus=CORPUS)

    async def vote(self, seed: int) -> None:
        await self.scene(seed)
        store = self._engine.store
        (ballot,) = (
            each for each in await store.ballots.recent(1) if each.message == self._message
        )
        with self.timed():
            await self._server.react(self._message, 3, next(self._users))
            async with asyncio.timeout(PATIENCE_SECONDS):
                while not (await store.get(ballot.piece, payloads.GUILD)).votes:  # noqa: ASYNC110
                    await asyncio.sleep(_GLANCE_SECONDS)

    async def ratings(self, _seed: int) -> None:
        id = await self._time(self._interaction("ratings"), self._server.edited_at)
        assert self._server.posted(id), self._bot.output

    async def export(self, seed: int, format: str) -> None:
        if format != "pdf":
            raise NotOfferedError
        await self.scene(seed)
        posted = self._server.messages[self._message]
        (row,) = posted["components"]
        (button,) = (each for each in row["components"] if each["label"] == "PDF")
        click = self._interaction("") | {
            "type": InteractionType.component.value,
            "data": {"component_type": _BUTTON, "custom_id": button["custom_id"]},
            "message": payloads.message(self._message, posted, {}) | {"components": [row]},
        }
        id = await self._time(click, self._server.edited_at)
        assert self._server.messages[id]["attachments"], self._bot.output

    async def _configure(self, settings: str) -> None:
        if settings != self._settings:
            await self._process.aclose()
            self._settings = settings
            server = self._server = await self._process.enter_async_context(Loopback())
            starting = launched(server.port, settings=settings)
            bot = self._bot = await self._process.enter_async_context(starting)
            # "Ready" is logged only after two idle seconds of waiting for more servers.
            await until(
                lambda: server.gateway.sessions or bot.process.returncode is not None,
                PATIENCE_SECONDS,
            )
            assert server.gateway.sessions, bot.output

    async def _post(self, command: str, **options: object) -> int:
        """Time a piece, and let the bot add its reactions before the next."""
        server = self._server
        id = await self._time(self._interaction(command, **options), server.edited_at)
        await until(lambda: server.seeded(id) or id in server.whispers)
        assert server.posted(id), server.whispers[id]
        return id

    def _interaction(self, command: str, **options: object) -> dict[str, Any]:
        user = next(self._users)
        return payloads.command(time_snowflake(utcnow()) + user, command, user, options)

    async def _time(self, interaction: dict[str, Any], answered_at: dict[int, float]) -> int:
        id, start = int(interaction["id"]), time.perf_counter()
        await self._server.gateway.dispatch("INTERACTION_CREATE", interaction)
        self.seconds = await until(lambda: answered_at.get(id), PATIENCE_SECONDS) - start
        return id
