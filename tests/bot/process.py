"""The real `mummery-bot`, as a process that can reach only a loopback port."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.bot.loopback import TOKEN, until


class Running:
    def __init__(self, process, log):
        self.process = process
        self._log = log

    @property
    def output(self):
        return self._log.read_text("utf-8")

    async def says(self, text, times=1):
        await until(lambda: self.output.count(text) >= times or self.process.returncode is not None)
        assert text in self.output, self.output


@asynccontextmanager
async def launched(port, *arguments, token=TOKEN, settings=""):
    with TemporaryDirectory() as folder:
        log = Path(folder, "log")
        Path(folder, "config.toml").write_text(settings, "utf-8")  # noqa: ASYNC240
        with log.open("wb") as output:  # noqa: ASYNC230
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, Path(__file__).with_name("redirected.py"), str(port), *arguments),
                env=os.environ | {"DISCORD_TOKEN": token},
                cwd=folder,
                stdout=output,
                stderr=output,
            )
        try:
            yield Running(process, log)
        finally:
            if process.returncode is None:
                process.kill()
            await process.wait()
