"""The command line, in a new process for every call. An export includes writing the scene."""

from pathlib import Path

from benchmarks.drivers import MummeryDriver, files_folder
from benchmarks.features import CORPUS
from benchmarks.harness import mummery
from mummery_engine import Engine


class CommandLine(MummeryDriver):
    """Output goes to a pipe or a file."""

    async def write(self, kind: str, **options: object) -> None:
        if cast := options.get("cast"):
            options["cast"] = ",".join(cast)
        flags = [
            f"--{name}={value}"
            for name, values in options.items()
            for value in (values if isinstance(values, tuple) else [values])
        ]
        self._time(kind, *flags)

    async def ratings(self, _seed: int) -> None:
        self._time("ratings")

    async def experiment(self, seed: int, scripts: int) -> None:
        plan = f"--corpus={CORPUS}", f"--scripts={scripts}", f"--seed={seed}"
        self._time("experiment", *plan, "--output", self.new_path("study"))

    async def add(self, _seed: int, writer: str) -> None:
        folder = files_folder(self.home, writer)
        self._time("corpus", "add", folder.name, folder)
        await Engine().library.remove(folder.name)

    async def export_corpus(self, _seed: int, format: str) -> None:
        self._time("corpus", "export", CORPUS, "--format", format, "--output", self.new_path("all"))

    async def export(self, seed: int, format: str) -> None:
        await self.scene(seed, format=format, output=self.new_path("scene"))

    async def nothing(self, _seed: int) -> None:
        self._time("--version")

    def _time(self, *arguments: str | Path) -> None:
        with self.timed():
            mummery(*arguments)
