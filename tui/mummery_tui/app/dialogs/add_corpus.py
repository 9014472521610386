"""Adds a file or folder to the library, after a look at what is in it."""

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
from mummery_tui.app.typed import located, typed_path
from mummery_tui.app.widgets import gauges
from mummery_tui.app.widgets.completion import complete_path
from mummery_tui.app.widgets.fields import Choice, Entry, Field
from mummery_tui.app.widgets.summary import describe
from mummery_tui.phrasing import slug

_ADVICE = "A script, transcript, subtitle file or book, or a folder of them. Tab completes."


class AddCorpus(Form[str]):
    """The first Enter shows the cast, and the second stores a copy. Gives the stored name."""

    def __init__(self) -> None:
        super().__init__("Add a corpus", "Preview")
        self._path = Entry("path", placeholder="a file or folder", complete=complete_path)
        self._called = Entry("name")
        self._holds = Choice(("scripts", "tales"), "holds")
        self._previewed: tuple[str, str] | None = None

    def fields(self) -> ComposeResult:
        yield Field("Path", self._path)
        yield Field("Name", self._called)
        yield Field("Holds", self._holds)

    @on(Mount)
    @on(Input.Changed, "#path")
    @on(Choice.Changed)
    def _changed(self) -> None:
        self._called.placeholder = slug(Path(typed_path(self._path.value)).stem) or "my-show"
        if not self._is_previewed:
            self.button.label = "Preview"
            self.remark(Content(_ADVICE))

    async def submit(self) -> str | None:
        if not (typed := typed_path(self._path.value)):
            raise CorpusError("Type the path of a file or folder.")
        source = located(typed)  # in full, so that it can't be taken for a corpus's name
        self._report("Reading", 0, 0)
        if self._is_previewed:
            return await self._add(source)
        await self._preview(source)
        return None

    async def _preview(self, source: Path) -> None:
        typed = self._path.value
        library = app_of(self).engine.library
        summary = await library.show(str(source), self._report, tales=self._holds_tales)
        self._holds.value = "tales" if isinstance(summary, TalesSummary) else "scripts"
        self._previewed = typed, self._holds.value
        self.button.label = "Add"
        self.remark(describe(summary, parts=6, brief=True))

    async def _add(self, source: Path) -> str:
        name = self._called.value or self._called.placeholder
        await app_of(self).engine.library.add(name, [source], self._report, tales=self._holds_tales)
        return folded(name)

    @property
    def _holds_tales(self) -> bool:
        return self._holds.value == "tales"

    @property
    def _is_previewed(self) -> bool:
        return self._previewed == (self._path.value, self._holds.value)

    def _report(self, task: str, done: int, total: int) -> None:
        self.remark(gauges.progress(task, done, total))
