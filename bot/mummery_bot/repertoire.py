"""The corpora that Discord users may name: installed ones, never a path or a Gutenberg id."""

import logging
from collections.abc import Sequence

from mummery_bot.errors import RefusalError
from mummery_engine import Engine, MummeryError, SceneRequest
from mummery_engine.library.stored import CorpusKind, folded
from mummery_engine.requests import Request

_log = logging.getLogger(__name__)


class Repertoire:
    """The library is read each time, so a corpus can be added or removed while the bot runs."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    async def names(self, kind: CorpusKind = "script") -> list[str]:
        """Return the installed corpora of one kind."""
        entries = await self._engine.library.list()
        return [entry.name for entry in entries if entry.ready and entry.kind == kind]

    async def find(self, typed: str, kind: CorpusKind = "script") -> str:
        """Return the installed corpus that a user means."""
        names = await self.names(kind)
        if (name := folded(typed.strip())) not in names:
            raise RefusalError(f"I have no such corpus. Choose one of these: {', '.join(names)}.")
        return name

    async def choose(
        self, typed: str | None, guild: int | None, default: tuple[str, ...]
    ) -> tuple[str, ...]:
        """Return the script corpus that was named, or else the server's, or else `default`."""
        if typed:
            return (await self.find(typed),)
        chosen = guild and (await self._engine.store.servers.get(guild)).corpus
        return (chosen,) if chosen and chosen in await self.names() else default

    async def check_still_there(self, corpora: Sequence[str], kind: CorpusKind) -> None:
        """Refuse the corpora of an old piece if they have gone: a name would be read as a path."""
        settings = self._engine.settings
        configured = {*settings.scene.corpus, *settings.play.corpus, settings.story.corpus}
        if not {*corpora} <= configured | {*await self.names(kind)}:
            raise RefusalError("That corpus is no longer installed. Use a command to pick another.")

    async def warm(self) -> None:
        """Compile every script corpus, and load the writers. Only the default one must work."""
        settings = self._engine.settings
        await self._engine.warm(settings.scene.corpus)
        requests: list[Request] = [SceneRequest(corpus=(name,)) for name in await self.names()]
        for request in (*requests, settings.story, settings.scene):
            try:
                await self._engine.write(request)
            except MummeryError as error:
                _log.warning("%s", error)
