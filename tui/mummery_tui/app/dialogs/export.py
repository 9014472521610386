"""Saves a piece to a file."""

import asyncio
import os
from pathlib import Path
from typing import cast

from textual import on
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Input

from mummery_engine.errors import ExportError
from mummery_engine.export.formats import SUFFIXES, Format, format_of
from mummery_engine.export.saving import save
from mummery_engine.pieces import Piece
from mummery_tui.app.access import app_of
from mummery_tui.app.dialogs.form import Form
from mummery_tui.app.typed import located, typed_path
from mummery_tui.app.widgets.completion import complete_path
from mummery_tui.app.widgets.fields import Choice, Entry, Field
from mummery_tui.phrasing import slug

_ABOUT: dict[Format, str] = {
    "pdf": "Pages laid out to print and read from.",
    "text": "Plain text, for anywhere.",
    "fountain": "Plain text that screenwriting apps open.",
    "fdx": "For Final Draft.",
    "html": "One web page.",
    "json": "For programs, with every phrase's source.",
}


class Export(Form[Path]):
    """Gives the file that was written. It replaces one only when asked twice."""

    def __init__(self, piece: Piece) -> None:
        super().__init__("Export", "Save")
        self._piece = piece
        self._format = Choice(list(_ABOUT), "format")
        self._file = Entry("file", f"{slug(piece.title) or piece.kind}.pdf", complete=complete_path)
        self._warned: Path | None = None

    def fields(self) -> ComposeResult:
        yield Field("Format", self._format)
        yield Field("File", self._file)

    @property
    def _chosen(self) -> Format:
        return cast(Format, self._format.value)

    @property
    def _named(self) -> Format | None:
        """The format that the file's extension stands for."""
        path = Path(typed_path(self._file.value))
        return format_of(path) if path.suffix else None

    @on(Choice.Changed)
    def _follow_format(self) -> None:
        if self._named not in (None, self._chosen):
            stem = self._file.value.rpartition(".")[0]
            self._file.value = stem + SUFFIXES[self._chosen]
        self.remark(Content(_ABOUT[self._chosen]))

    @on(Input.Changed)
    def _follow_file(self) -> None:
        self._format.value = self._named or self._chosen
        self._warned = None
        self.remark(Content(_ABOUT[self._chosen]))

    async def submit(self) -> Path | None:
        path = self._path()
        if os.path.exists(path) and path != self._warned:  # noqa: ASYNC240, PTH110
            self._warned = path
            warning = f"{path.name} exists. Press Enter again to replace it."
            self.remark(Content.styled(warning, "$text-warning"))
            return None
        self.remark(Content("Saving…"))
        content = await app_of(self).engine.export([self._piece], self._chosen)
        await asyncio.to_thread(save, path, content)
        self.app.notify(str(path), title="Saved", markup=False)
        return path

    def _path(self) -> Path:
        typed = typed_path(self._file.value)
        if not os.path.basename(typed) or os.path.isdir(located(typed)):  # noqa: PTH112, PTH119
            raise ExportError("Give the file a name, such as scene.pdf.")
        return located(typed if self._named else typed + SUFFIXES[self._chosen])
