"""Reworks the piece on the page: reroll, alternatives, edit, delete, lock, undo and redo."""

from typing import ClassVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.message import Message

from mummery_engine.lines import Line
from mummery_engine.pieces import Piece
from mummery_tui.app import keys
from mummery_tui.app.access import app_of
from mummery_tui.app.manuscript import Manuscript, with_line
from mummery_tui.app.stage.page import Page
from mummery_tui.app.widgets import gauges
from mummery_tui.app.widgets.typesetting import Typeset, blocks


class Desk(Vertical):
    """Holds the manuscript, from the moment that the engine has finished the piece."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *keys.SELECTED,
        *keys.REVISING,
        Binding("escape", "deselect", show=False),
    ]

    class Changed(Message):
        """The manuscript has a new version."""

    class SourcesWanted(Message):
        """The user wants the sources shown, or hidden."""

    class PartWanted(Message):
        """The user wants to improvise."""

    class Deselected(Message):
        """No line is selected any more."""

    def __init__(self, page: Page) -> None:
        super().__init__()
        self.page = page
        self.manuscript: Manuscript | None = None

    def compose(self) -> ComposeResult:
        yield self.page

    def take(self, piece: Piece | None) -> None:
        """Start on another piece, or clear the desk."""
        self.workers.cancel_group(self, "revise")
        self.manuscript = Manuscript(piece) if piece else None
        self.refresh_bindings()

    def extend(self, *lines: Line) -> None:
        """Add lines at the end, and show them."""
        self._work.revise((*self._work.piece.lines, *lines))
        self._publish()
        self.page.script.select(None)
        self.page.script.follow()

    @work(exclusive=True, group="revise")
    async def answer(self, silent: str) -> None:
        """Let someone other than `silent` speak next."""
        self.extend(*await app_of(self).engine.answer(self._work.piece, silent=silent))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "deselect":
            return self.page.script.selected is not None
        if self.manuscript is None:
            return False
        selected = self.page.script.selected is not None
        is_script = self._work.piece.kind != "story"
        return {
            "edit": selected,
            "delete": selected,
            "undo": self._work.can_undo,
            "redo": self._work.can_redo,
            "reroll_rest": is_script,
            "improvise": is_script,
        }.get(action, selected and is_script)

    @on(Page.Begun)
    def _clear(self) -> None:
        self.take(None)

    def on_option_list_option_highlighted(self) -> None:
        self.refresh_bindings()

    def action_sources(self) -> None:
        self.post_message(self.SourcesWanted())

    def action_improvise(self) -> None:
        self.post_message(self.PartWanted())

    def action_deselect(self) -> None:
        self.page.script.select(None)
        self.post_message(self.Deselected())
        self.refresh_bindings()

    @work(exclusive=True, group="revise")
    async def action_reroll(self) -> None:
        if (index := self._unlocked()) is not None:
            self._put(index, await app_of(self).engine.rewrite(self._work.piece, index))

    @work(exclusive=True, group="revise")
    async def action_alternatives(self) -> None:
        from mummery_tui.app.dialogs.picker import Picker

        if (index := self._unlocked()) is None:
            return
        lines = await app_of(self).engine.alternatives(self._work.piece, index)
        choices = [Typeset(blocks(line, self.page.script.palette)) for line in lines]
        chosen = await self.app.push_screen_wait(Picker("Alternatives", choices, spaced=True))
        if chosen is not None:
            self._put(index, lines[chosen])

    @work(exclusive=True, group="revise")
    async def action_edit(self) -> None:
        from mummery_tui.app.dialogs.line_editor import LineEditor

        index = self._index
        editor = LineEditor(self._work.piece.lines[index], self.page.script.speakers)
        if line := await self.app.push_screen_wait(editor):
            self._put(index, line)

    @work(exclusive=True, group="revise")
    async def action_reroll_rest(self) -> None:
        piece = self._work.piece
        free = [index for index in range(len(piece.lines)) if index not in self._work.locked]
        try:
            for done, index in enumerate(free):
                self.page.tell(gauges.progress("Rerolling", done, len(free)))
                piece = with_line(piece, index, await app_of(self).engine.rewrite(piece, index))
        finally:
            self.page.tell(Content())
        self._work.revise(piece.lines)
        self._publish()

    def action_delete(self) -> None:
        if len(self._work.piece.lines) == 1:
            self.notify("That is the only line. Edit it, or write a new piece.")
        elif (index := self._unlocked()) is not None:
            self._interrupt()
            self._work.delete(index)
            self._publish()

    def action_lock(self) -> None:
        self._interrupt()
        self._work.toggle_lock(self._index)
        self._publish()

    def action_undo(self) -> None:
        self._interrupt()
        self._work.undo()
        self._publish()

    def action_redo(self) -> None:
        self._interrupt()
        self._work.redo()
        self._publish()

    @property
    def _work(self) -> Manuscript:
        assert self.manuscript, "check_action lets nothing through before the piece is written"
        return self.manuscript

    @property
    def _index(self) -> int:
        assert self.page.script.selected is not None
        return self.page.script.selected

    def _unlocked(self) -> int | None:
        if self._index not in self._work.locked:
            return self._index
        self.notify(f"That line is locked. Press {app_of(self).key_for('lock')} to free it.")
        return None

    def _interrupt(self) -> None:
        """Drop a reroll that is under way, since it would land on another version."""
        self.workers.cancel_group(self, "revise")

    def _put(self, index: int, line: Line) -> None:
        self._work.put(index, line)
        self._publish()

    def _publish(self) -> None:
        self.page.revise(self._work.piece, self._work.locked)
        app_of(self).keeper.keep(self._work.piece, edited=True)
        self.post_message(self.Changed())
