"""Adds a file or folder to the library, after a look at what is in it."""

import os
import re
from pathlib import Path

from textual import on
from textual.app import ComposeResult
from textual.content import Content
from textual.events import Mount
from textual.widgets import Input

from mummery_engine.errors import CorpusError
from mummery_engine.library.contents import TalesSummary
from mummery_engine.library.stored import folded
from mummery_tui.app.access import app_of
from mummery_tui.app.dialogs.form import Form
from mummery_tui.app.widgets import gauges
from mummery_tui.app.widgets.completion import complete_path
from mummery_tui.app.widgets.fields import Choice, Entry, Field
from mummery_tui.app.widgets.summary import describe

_ADVICE = "A script, transcript, subtitle file or book, or a folder of them. Tab completes."


class AddCorpus(Form[str]):
    """The first Enter shows the cast, and the second stores a copy. Gives the stored name."""

    def __init__(self) -> None:
        super().__init__("Add a corpus", "Preview")
        self._path = Entry("path", placeholder="a file or folder", complete=complete_path)
        self._called = Entry("name")
        self._holds = Choice(("scripts", "tales"), "holds")
        self._previewed: tuple[Path, str] | None = None

    def fields(self) -> ComposeResult:
        yield Field("Path", self._path)
        yield Field("Name", self._called)
        yield Field("Holds", self._holds)

    @on(Mount)
    @on(Input.Changed, "#path")
    @on(Choice.Changed)
    def _changed(self) -> None:
        words = re.findall(r"\w+", Path(self._typed).stem.lower())
        self._called.placeholder = "-".join(words)[:60] or "my-show"
        if self._previewed != (self._source, self._holds.value):
            self.button.label = "Preview"
            self.remark(Content(_ADVICE))

    async def submit(self) -> str | None:
        if not self._typed:
            raise CorpusError("Type the path of a file or folder.")
        library, source, tales = (
            app_of(self).engine.library,
            self._source,
            self._holds.value == "tales",
        )
        self._report("Reading", 0, 0)
        if self._previewed == (source, self._holds.value):
            name = self._called.value or self._called.placeholder
            await library.add(name, [source], self._report, tales=tales)
            return folded(name)
        summary = await library.show(str(source), self._report, tales=tales)
        self._holds.value = "tales" if isinstance(summary, TalesSummary) else "scripts"
        self._previewed = source, self._holds.value
        self.button.label = "Add"
        self.remark(describe(summary, parts=6, brief=True))
        return None

    @property
    def _typed(self) -> str:
        """The path, without the quotes that a terminal puts around a dropped file."""
        return self._path.value.strip().strip("'\"")

    @property
    def _source(self) -> Path:
        return Path(os.path.expanduser(self._typed)).absolute()  # noqa: PTH111

    def _report(self, task: str, done: int, total: int) -> None:
        self.remark(gauges.progress(task, done, total))
