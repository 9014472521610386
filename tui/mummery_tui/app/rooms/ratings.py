"""The votes: a table of methods, charts, and what they show in words."""

import asyncio
import textwrap
from importlib import import_module
from typing import TYPE_CHECKING, ClassVar

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, VerticalScroll
from textual.content import Content
from textual.screen import Screen
from textual.widgets import DataTable, OptionList, Static

from mummery_engine.errors import MummeryError
from mummery_engine.plurals import counted
from mummery_engine.ratings.records import LOCAL, Kept
from mummery_tui.app.access import app_of
from mummery_tui.app.failures import worded
from mummery_tui.app.widgets.bars import KeyBar, TabBar
from mummery_tui.app.widgets.charts import Means, Spread
from mummery_tui.app.widgets.entries import entry

if TYPE_CHECKING:
    from mummery_engine.ratings.report import Report

_BEST = 20
_BORDERS_AND_HEADER = 3
_FRAME = 6  # columns of borders, padding and scrollbars
_NARROWEST_NAME = 12


class Ratings(Screen[None]):
    """Counts the votes afresh at each visit. The histogram follows the table's cursor."""

    CSS_PATH = "rooms.tcss"
    AUTO_FOCUS = "DataTable"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("tab", "other_list", "Other list")]

    def __init__(self) -> None:
        super().__init__()
        self._table = DataTable[Text](cursor_type="row", cell_padding=0, classes="pane")
        self._means = Means(classes="pane")
        self._spread = Spread(classes="pane")
        self._findings = Static("Counting the votes…", id="findings", classes="pane")
        self._best: tuple[Kept, ...] = ()
        self._best_list = OptionList(id="best", classes="pane")
        self._best_list.border_title = "Best rated here"
        self._table.border_title = "Votes by method"
        self._findings.border_title = "Findings"

    def compose(self) -> ComposeResult:
        yield TabBar("ratings")
        with VerticalScroll(can_focus=False):
            yield self._table
            yield Container(self._means, self._spread, id="charts")
            yield self._findings
            yield self._best_list
        yield KeyBar()

    def on_screen_resume(self) -> None:
        self._count()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self._best) or action != "other_list"

    def action_other_list(self) -> None:
        self.focus_next()

    def on_resize(self) -> None:
        if self._means.rows:
            self._tabulate()

    def on_data_table_row_highlighted(self, event: DataTable.RowHighlighted) -> None:
        if self._means.rows:
            self._spread.row = self._means.rows[event.cursor_row]

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        app_of(self).stage.present(self._best[event.option_index])

    @work(exclusive=True)
    async def _count(self) -> None:
        store = await app_of(self).keeper.store()
        await asyncio.to_thread(import_module, "mummery_engine.ratings.tables")
        from mummery_engine.ratings.report import build_report

        try:
            self._show(await build_report(store, LOCAL, _BEST))
        except MummeryError as error:
            self._findings.update(worded(error))

    def _show(self, report: "Report") -> None:
        self.set_class(bool(report.rows), "rated")
        self._findings.update(Content("\n".join(report.findings)))
        self._best = report.best
        self._best_list.set_options(entry(kept, "  ") for kept in report.best)
        self._means.rows = report.rows
        self._spread.row = report.rows[0] if report.rows else None
        votes, pieces = counted(report.votes, "vote"), counted(report.pieces, "piece")
        self._table.border_subtitle = f"{votes} on {pieces}"
        self._tabulate()
        self._table.focus()
        self.refresh_bindings()

    def _tabulate(self) -> None:
        """Fill the table. The methods' names wrap in whatever room the figures leave."""
        from mummery_engine.ratings.tables import HEADINGS, cells

        rows = [cells(row) for row in self._means.rows]
        gap = 2 if self.has_class("narrow") else 3
        widths = [max(map(len, column)) + gap for column in zip(HEADINGS, *rows, strict=True)]
        widths[0] = max(self.size.width - sum(widths[1:]) - _FRAME, _NARROWEST_NAME)
        self._table.clear(columns=True)
        for heading, width in zip(_aligned(HEADINGS), widths, strict=True):
            self._table.add_column(heading, width=width)
        names = [textwrap.wrap(row[0], widths[0]) for row in rows]
        for name, row in zip(names, rows, strict=True):
            self._table.add_row(*_aligned(("\n".join(name), *row[1:])), height=len(name))
        # An automatic height is sometimes measured before the rows are, and stays at nothing.
        self._table.styles.height = sum(map(len, names)) + _BORDERS_AND_HEADER


def _aligned(cells: tuple[str, ...]) -> list[Text]:
    return [Text(cells[0]), *(Text(cell, justify="right") for cell in cells[1:])]
