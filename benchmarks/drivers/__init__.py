"""One driver for each interface, and one for markovify."""

import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from tempfile import mkdtemp

from benchmarks.features import CORPUS, TRANSCRIPT

PATIENCE_SECONDS = 600  # for any one call


class NotOfferedError(Exception):
    """The interface has the action, but not with these options."""


class Driver:
    """An action takes a seed and a feature's options, and does its work under `timed`."""

    def __init__(self, home: Path) -> None:
        self.home = home
        self.seconds = 0.0

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Keep the interface open."""
        yield

    @contextmanager
    def timed(self) -> Iterator[None]:
        """Time the part of an action that a user waits for."""
        start = time.perf_counter()
        yield
        self.seconds = time.perf_counter() - start

    def new_path(self, name: str) -> Path:
        """Return a place where nothing has been written."""
        return Path(mkdtemp(dir=self.home), name)


class MummeryDriver(Driver):
    """Writes every kind of piece through one method."""

    async def write(self, kind: str, **options: object) -> None:
        """Time a piece. The options are the fields of its request."""
        raise NotImplementedError

    async def scene(self, seed: int, **options: object) -> None:
        await self.write("scene", **{"corpus": (CORPUS,)} | options, seed=seed)

    async def play(self, seed: int) -> None:
        await self.write("play", corpus=(CORPUS,), seed=seed)

    async def story(self, seed: int, method: str) -> None:
        await self.write("story", method=method, seed=seed)

    async def compile(self, seed: int) -> None:
        """Empty the cache, and touch the text so that a running engine lets go of its copy."""
        for compiled in self._compiled():
            compiled.unlink()
        for text in self.home.rglob(f"{CORPUS}/**/*-{TRANSCRIPT}"):
            text.touch()
        await self.scene(seed)
        assert self._compiled(), "nothing was compiled"

    def _compiled(self) -> list[Path]:
        """Blends, which have a plus in their names, are left for the next driver."""
        return [path for path in self.home.glob("cache/**/*.corpus") if "+" not in path.name]


def files_folder(home: Path, writer: str) -> Path:
    """Return where the text is kept in one format. Its name is also fit for a corpus."""
    return home / writer.replace(".", "-")


def prose_file(home: Path, name: str) -> Path:
    """Return where markovify finds a text."""
    return home / f"{name}.prose"
