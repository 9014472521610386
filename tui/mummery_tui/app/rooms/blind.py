"""Serves blind trials one after another."""

from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Static

from mummery_engine.errors import MummeryError
from mummery_engine.ratings.records import Kept
from mummery_tui.app import keys
from mummery_tui.app.access import app_of
from mummery_tui.app.failures import worded
from mummery_tui.app.widgets import gauges
from mummery_tui.app.widgets.bars import KeyBar, TabBar, button
from mummery_tui.app.widgets.script import Script


class Blind(Screen[None]):
    """A trial's method is told only after the vote."""

    CSS_PATH = "rooms.tcss"
    AUTO_FOCUS = "Script"
    BINDINGS: ClassVar[list[BindingType]] = [*keys.RATING, *keys.BLIND]

    def __init__(self) -> None:
        super().__init__()
        self.trial: Kept | None = None
        self._rated = 0
        self._script = Script(selectable=False)
        self._scale = Static(id="scale")
        self._news = Static(id="news")

    def compose(self) -> ComposeResult:
        yield TabBar("blind")
        with Vertical(classes="pane") as pane:
            pane.border_title = "How much sense does this make?"
            yield self._script
            yield self._scale
            yield self._news
        yield KeyBar()

    def on_mount(self) -> None:
        app = app_of(self)
        steps = (
            button(app.key_for(str(key.id)), key.tooltip, f"screen.{key.action}")
            for key in keys.RATING
        )
        self._scale.auto_links = False
        self._scale.update(Content.assemble(*steps))

    def on_screen_resume(self) -> None:
        if self.trial is None:
            self._serve(Content("The method is chosen at random, and told after your vote."))

    def action_rate(self, score: int) -> None:
        if trial := self.trial:
            self.trial = None  # so that a second press can't rate the next one unread
            self._vote(trial, score)

    def action_skip_trial(self) -> None:
        self._serve(Content("Skipped."))

    @work
    async def _vote(self, trial: Kept, score: int) -> None:
        store = await app_of(self).keeper.store()
        try:
            await store.vote(trial.id, score)
        except MummeryError:
            self.trial = trial
            raise
        self._rated += 1
        method = (await store.reveal(trial.id) or trial).piece.method
        tally = f", and you gave it {score}. {self._rated} rated so far."
        self._serve(Content.assemble("The last one was by ", (method, "bold $foreground"), tally))

    @work(exclusive=True, group="serve")
    async def _serve(self, news: Content) -> None:
        app = app_of(self)
        self.trial = None
        self._news.update("Writing a trial…")
        try:
            await app.keeper.store()
            trial = await app.engine.trial(
                "tui", corpus=app.stage.panel.corpora, progress=self._report
            )
        except MummeryError as error:
            self._news.update(worded(error))
            return
        self._script.open(trial.piece, tight=self.has_class("short"))
        self._news.update(news)
        self.trial = trial

    def _report(self, task: str, done: int, total: int) -> None:
        self._news.update(gauges.progress(task, done, total))
