"""Every piece that was written here, newest first."""

import asyncio
from typing import ClassVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.events import Click
from textual.widgets import Input, OptionList

from mummery_engine.pieces import Piece
from mummery_engine.plurals import counted
from mummery_engine.ratings.records import Kept
from mummery_tui.app import keys
from mummery_tui.app.access import app_of
from mummery_tui.app.piece_screen import PieceScreen
from mummery_tui.app.widgets.bars import KeyBar, TabBar
from mummery_tui.app.widgets.entries import entry
from mummery_tui.app.widgets.script import Script, provenance

_PAGE = 50
_TYPING_SECONDS = 0.1


class History(PieceScreen):
    """Loads a page at a time, as the list is scrolled."""

    CSS_PATH = "rooms.tcss"
    AUTO_FOCUS = "#pieces"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "open", "Open on stage", priority=True),
        Binding("down", "focus_list", show=False),
        *keys.HISTORY,
    ]

    def __init__(self) -> None:
        super().__init__()
        self.found: list[Kept] = []
        self._search = Input(placeholder="Search", compact=True)
        self._list = OptionList(id="pieces", classes="index", compact=True)
        self._index = Vertical(self._search, self._list, id="index", classes="pane")
        self._script = Script(selectable=False)
        self._preview = Vertical(self._script, id="preview", classes="pane")
        self._total = 0
        self._loading = asyncio.Lock()

    def compose(self) -> ComposeResult:
        yield TabBar("history")
        yield Horizontal(self._index, self._preview)
        yield KeyBar()

    def on_mount(self) -> None:
        self._index.border_title = "History"
        self.watch(self._list, "scroll_y", self._scrolled, init=False)

    def on_screen_resume(self) -> None:
        self._load(staying=True)

    @property
    def piece(self) -> Piece | None:
        return self._kept.piece if self._kept else None

    def action_search(self) -> None:
        self._search.focus()

    def action_focus_list(self) -> None:
        self._list.focus()

    def action_open(self) -> None:
        if self._search.has_focus:
            self._list.focus()
        elif self._kept:
            app_of(self).stage.present(self._kept)

    @work
    async def action_rate(self, score: int) -> None:
        if kept := self._kept:
            keeper = app_of(self).keeper
            keeper.adopt(kept)
            await keeper.vote(kept.piece, score)
            rated = await (await keeper.store()).reveal(kept.id)
            if rated and kept in self.found:
                place = self.found.index(kept)
                self.found[place] = rated
                self._list.replace_option_prompt_at_index(place, entry(rated))
                self._show()

    @on(Click, "#pieces")
    def _clicked(self, event: Click) -> None:
        if event.chain == 2:
            self.action_open()

    @on(Input.Changed)
    def _searched(self) -> None:
        self._load(staying=False, delay=_TYPING_SECONDS)

    @on(OptionList.OptionHighlighted, "#pieces")
    def _show(self) -> None:
        piece = self.piece
        self._script.display = piece is not None
        self._preview.border_title = Content(piece.title if piece else "")
        self._preview.border_subtitle = provenance(piece) if piece else ""
        if piece:
            self._script.open(piece)
        self.refresh_bindings()

    @property
    def _kept(self) -> Kept | None:
        return None if self._list.highlighted is None else self.found[self._list.highlighted]

    @work(exclusive=True, group="load")
    async def _load(self, staying: bool, delay: float = 0) -> None:
        """Start from the newest piece, or if `staying` and nothing is new, from the same one."""
        await asyncio.sleep(delay)
        async with self._loading:
            store = await app_of(self).keeper.store()
            search = self._search.value
            total = await store.count(search)
            stays = staying and total == self._total
            place = (self._list.highlighted or 0) if stays else 0
            found = await store.history(search, limit=place + _PAGE)
            self._total, self.found = total, found
            self._list.set_options(map(entry, found))
            self._list.highlighted = place
            self._index.border_subtitle = counted(total, "piece") if total else "Nothing found"
            self._show()

    def _scrolled(self) -> None:
        if self._list.max_scroll_y - self._list.scroll_y < self._list.size.height:
            self._load_more()

    @work(group="load")
    async def _load_more(self) -> None:
        async with self._loading:
            if 0 < len(self.found) < self._total:
                store = await app_of(self).keeper.store()
                page = await store.history(self._search.value, self.found[-1].id, _PAGE)
                self.found += page
                self._list.add_options(map(entry, page))
