"""The stage: the page in the middle, the side panel, and what opens beside them."""

from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container, Horizontal, Vertical
from textual.content import Content
from textual.widgets import OptionList
from textual.worker import WorkerError

from mummery_engine.pieces import Piece
from mummery_engine.ratings.records import Kept
from mummery_engine.requests import PlayRequest, Request, SceneRequest
from mummery_tui.app import keys
from mummery_tui.app.access import app_of
from mummery_tui.app.piece_screen import PieceScreen
from mummery_tui.app.stage.desk import Desk
from mummery_tui.app.stage.opening import prepare_opening, take_opening
from mummery_tui.app.stage.page import Page
from mummery_tui.app.widgets.bars import KeyBar, TabBar
from mummery_tui.app.widgets.typesetting import speaker_name

if TYPE_CHECKING:
    from mummery_tui.app.stage.improv import Improv
    from mummery_tui.app.stage.panel import Panel
    from mummery_tui.app.stage.sources import Sources

_PARTS_OFFERED = 40


class Stage(PieceScreen):
    """Only the page is built before the first line. The rest is imported and mounted afterwards."""

    AUTO_FOCUS = "Script"
    BINDINGS: ClassVar[list[BindingType]] = [*keys.WRITING]

    def __init__(self) -> None:
        super().__init__()
        self.page = Page(app_of(self).engine.settings.tui.words_per_second)
        self.desk = Desk(self.page)
        self._side = Vertical(id="side", classes="pane")
        self._side.border_title = "Options"
        self._middle = Container(self.desk, id="middle")
        self._sources: Sources | None = None
        self._improv: Improv | None = None

    def compose(self) -> ComposeResult:
        yield TabBar("stage")
        yield Horizontal(self._side, self._middle)
        yield KeyBar()

    def on_mount(self) -> None:
        self._raise_curtain()

    @cached_property
    def panel(self) -> "Panel":
        """The side panel, mounted when it is first wanted."""
        from mummery_tui.app.stage.panel import Panel

        panel = Panel()
        self._side.mount(panel)
        return panel

    @property
    def piece(self) -> Piece | None:
        return self.desk.manuscript.piece if self.desk.manuscript else None

    def perform(self, request: Request) -> None:
        """Write a new piece."""
        self._return_to_page()
        self.page.perform(request)

    def present(self, kept: Kept) -> None:
        """Put a piece from the history on the page, and go there."""
        if kept.blind:
            self.app.notify("This is a blind trial. Rate it from 1 to 5 in the history first.")
            return
        self.app.switch_mode("stage")
        app_of(self).keeper.adopt(kept)
        self._put_away()
        self.page.show(kept.piece)
        self.desk.take(kept.piece)
        self._show_standing()

    def write_from(self, corpus: str, tales: bool, blend: bool = False) -> None:
        """Write a new piece from a corpus, or with it added to those in the panel."""
        self.panel.use(corpus, tales, blend)
        self.action_new()

    def action_new(self) -> None:
        self.panel.fill(seed="")
        self.perform(self.panel.request())

    def action_options(self) -> None:
        self._side.display = True  # even if narrow; a class would restyle the whole screen
        self.call_after_refresh(self.panel.enter)

    @work
    async def action_rate(self, score: int) -> None:
        if self.piece:
            await app_of(self).keeper.vote(self.piece, score)
            self._show_standing()

    def on_screen_resume(self) -> None:
        self._show_standing()

    def on_page_opened(self) -> None:
        _ = self.panel  # mounts it

    def on_page_begun(self) -> None:
        self._put_away()

    def on_page_written(self, event: Page.Written) -> None:
        self.desk.take(event.piece)
        app_of(self).keeper.keep(event.piece, edited=False)
        self._show_standing()

    def on_desk_changed(self) -> None:
        self._show_standing()
        self._trace()

    def on_panel_submitted(self, event: "Panel.Submitted") -> None:
        self.perform(event.request)

    def on_panel_left(self) -> None:
        self._return_to_page()

    def on_desk_sources_wanted(self) -> None:
        from mummery_tui.app.stage.sources import Sources

        if self._sources:
            self._close_sources()
        else:
            self._sources = Sources(classes="pane")
            self._middle.mount(self._sources)
            self.call_after_refresh(self._trace)

    def on_desk_deselected(self) -> None:
        self._close_sources()

    @work(exclusive=True, group="dialog")
    async def on_desk_part_wanted(self) -> None:
        from mummery_tui.app.dialogs.picker import Picker
        from mummery_tui.app.stage.improv import Improv

        script = self.page.script
        cast = await app_of(self).engine.cast(self._corpora)
        here = script.speakers
        others = [name for name in cast if name not in here][:_PARTS_OFFERED]
        choices = [*(speaker_name(name, script.palette) for name in here), *map(Content, others)]
        chosen = await self.app.push_screen_wait(Picker("Who will you play?", choices))
        if chosen is not None and self.desk.manuscript:
            self._put_away()
            self._improv = Improv(self.desk, self._corpora, [*here, *others][chosen])
            await self.desk.mount(self._improv)
            script.select(None)
            self.page.action_finish()
            self._show_standing()

    def on_improv_left(self) -> None:
        self._put_away()

    @work
    async def _raise_curtain(self) -> None:
        engine = app_of(self).engine
        opening = take_opening(engine)
        request = (opening and opening.request) or engine.settings.scene
        with suppress(WorkerError):  # it has been reported, or a new request came first
            await self.page.perform(request, opening).wait()
            await prepare_opening(engine)

    @on(OptionList.OptionHighlighted)
    def _trace(self) -> None:
        script = self.page.script
        if self._sources and script.selected is not None:
            self._sources.trace(self._corpora, script.lines[script.selected], script.palette)

    @property
    def _corpora(self) -> tuple[str, ...]:
        request = self.piece and self.piece.request
        return request.corpus if isinstance(request, SceneRequest | PlayRequest) else ()

    def _show_standing(self) -> None:
        if manuscript := self.desk.manuscript:
            app = app_of(self)
            record = app.keeper.record(manuscript.piece)
            facts = ["Edited"] * record.edited
            if locked := len(manuscript.locked):
                facts.append(f"{locked} locked; {app.key_for('reroll_rest')} rerolls the rest")
            status = " · ".join(facts) or ("" if self._improv else "↑ ↓ selects a line to rework")
            self.page.rest_on(Content.styled(status, "$foreground-muted"))
            self.page.show_score(record.score)

    def _return_to_page(self) -> None:
        self._side.styles.display = None
        self.page.script.focus()

    def _close_sources(self) -> None:
        if self._sources:
            self._sources.remove()
            self._sources = None

    def _put_away(self) -> None:
        self._close_sources()
        if self._improv:
            self._improv.remove()
            self._improv = None
            self._return_to_page()
