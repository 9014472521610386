"""The page that a piece is performed on: title, cast legend, lines and status."""

import asyncio
from collections.abc import Collection
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.message import Message
from textual.widgets import Static

from mummery_engine.errors import MummeryError, WritingError
from mummery_engine.lines import Line
from mummery_engine.performance import Performance
from mummery_engine.pieces import Piece
from mummery_engine.requests import Request
from mummery_tui.app import keys
from mummery_tui.app.access import app_of
from mummery_tui.app.failures import worded
from mummery_tui.app.stage.pacing import Pacer
from mummery_tui.app.widgets import gauges
from mummery_tui.app.widgets.script import Script, provenance
from mummery_tui.app.widgets.typesetting import speaker_name
from mummery_tui.phrasing import harmless

_Lines = asyncio.Queue[Line | None]  # made but not yet shown; None comes last

_PAINT_SECONDS = 0.1  # `call_after_refresh` fires before the first frame has been sent


class Page(Vertical):
    """Takes lines from the engine as fast as they come, and shows them at a reading pace."""

    BINDINGS: ClassVar[list[BindingType]] = [*keys.PLAYING]

    class Opened(Message):
        """There is something to look at: a first line, a progress report or a failure."""

    class Begun(Message):
        """A new piece has taken the page."""

    class Written(Message):
        """The engine has finished a piece, though it may not all be showing yet."""

        def __init__(self, piece: Piece) -> None:
            super().__init__()
            self.piece = piece

    def __init__(self, words_per_second: float) -> None:
        super().__init__(classes="pane")
        self.script = Script()
        self.pacer = Pacer(words_per_second)
        self._legend = Static(id="legend")
        self._state = Static(id="state")
        self._score = Static(id="score")
        self._score.auto_links = False
        self._playing = False
        self._rest = self._waiting = Content()
        self._told: set[str] = set()

    def compose(self) -> ComposeResult:
        yield self._legend
        yield self.script
        yield Horizontal(self._state, self._score, id="status")

    @work(exclusive=True, group="request")
    async def perform(self, request: Request, opening: Piece | None = None) -> None:
        """Replace the piece with a new one. If that can't begin, the old one stays."""
        self._wait_on(Content.styled("Writing…", "$foreground-muted"))
        made: _Lines = asyncio.Queue()
        try:
            if opening:
                await self._begin(opening, made)
            performance = await app_of(self).engine.stream(request, self._report)
            await self._take_lines(performance, opening, made)
        except Exception as error:
            self._wait_on(Content())
            if isinstance(error, MummeryError):
                self.tell(worded(error))
            self._show_cast()
            raise
        finally:
            made.put_nowait(None)
            self.post_message(self.Opened())
        self._wait_on(Content())
        self.post_message(self.Written(performance.piece))
        self._tell_notes(performance)

    def show(self, piece: Piece) -> None:
        """Drop any request, and show a whole piece at once."""
        self.workers.cancel_group(self, "request")
        self._stop()
        self._open(piece)

    def revise(self, piece: Piece, locked: Collection[int]) -> None:
        """Show the whole of a new version."""
        self._stop()
        self.script.revise(piece, locked)
        self._show_cast()

    def tell(self, status: Content) -> None:
        """Put something in the status row."""
        self._state.update(status)

    def rest_on(self, status: Content) -> None:
        """Say what the status row shows when nothing is playing."""
        self._rest = status
        self._show_state()

    def show_score(self, score: int | None) -> None:
        """Show the user's vote."""
        first, last = (app_of(self).key_for(name) for name in ("rate_1", "rate_5"))
        hint = Content.assemble((f"{first}–{last}", "bold $text-primary"), " Rate ")
        self._score.update(hint + gauges.stars(score))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self._playing or action not in ("pause", "finish")

    def action_pause(self) -> None:
        self.pacer.toggle_pause()
        self._show_state()

    def action_finish(self) -> None:
        self.pacer.skip()
        self.script.follow()

    def action_faster(self) -> None:
        self.pacer.faster()
        self.tell(self._pace())

    def action_slower(self) -> None:
        self.pacer.slower()
        self.tell(self._pace())

    async def _take_lines(
        self, performance: Performance, opening: Piece | None, made: _Lines
    ) -> None:
        """Begin at the first line, unless that is the `opening` on show, and queue the rest."""
        async for line in performance:
            if len(performance.piece.lines) > 1:
                made.put_nowait(line)
            elif performance.piece != opening:
                await self._begin(performance.piece, made)
        if not performance.piece.lines:
            raise WritingError("That gave no lines. Try another seed or method.")

    def _tell_notes(self, performance: Performance) -> None:
        """Tell what there is to know of a piece, but only once how its corpus was read."""
        for note in performance.notes:
            if note not in self._told:
                self.notify(harmless(note), markup=False)
        self._told.update(performance.corpus_notes)

    async def _begin(self, piece: Piece, made: _Lines) -> None:
        """Show a first line. The app's very first is painted before the rest of it is loaded."""
        is_first = not self.script.lines
        self._open(piece)
        self.post_message(self.Begun())
        self.pacer.start()
        self._set_playing(True)
        self._reveal(piece, made)
        if is_first:
            await asyncio.sleep(_PAINT_SECONDS)
        self.post_message(self.Opened())

    @work(exclusive=True, group="reveal")
    async def _reveal(self, opening: Piece, made: _Lines) -> None:
        parts = (role.description for role in opening.cast)
        unread = " ".join([opening.logline, *parts, opening.lines[0].text])
        while line := await made.get():
            await self.pacer.hold(unread)
            self.script.append(line)
            self._show_cast()
            unread = line.text
        self._set_playing(False)

    def _open(self, piece: Piece) -> None:
        self.border_title = Content(piece.title)
        self.border_subtitle = provenance(piece)
        self._legend.display = piece.kind != "story"
        self._rest = Content()
        self._wait_on(Content())
        self.script.open(piece)
        self.show_score(None)
        self._show_cast()

    def _stop(self) -> None:
        self.workers.cancel_group(self, "reveal")
        self._set_playing(False)

    def _set_playing(self, playing: bool) -> None:
        self._playing = playing
        self._show_state()
        self.refresh_bindings()

    def _report(self, task: str, done: int, total: int) -> None:
        self._wait_on(gauges.progress(task, done, total))
        if not self.script.lines:
            self._legend.update("Getting the corpus ready. Next time the scene starts at once.")
        self.post_message(self.Opened())

    def _wait_on(self, news: Content) -> None:
        """Show how a request is getting on, in place of anything about the old piece."""
        self._waiting = news
        self._show_state()

    def _show_state(self) -> None:
        self.tell(self._waiting or (self._pace() if self._playing else self._rest))

    def _pace(self) -> Content:
        pace = self.pacer.words_per_second
        state = "‖ Paused" if self.pacer.paused else "▶ Playing" if self._playing else "Pace"
        slower, faster = (app_of(self).key_for(name) for name in ("slower", "faster"))
        speed = f"{pace:g} words a second" if pace else "all at once"
        return Content.assemble(
            f"{state}  ",
            (slower, "bold $text-primary"),
            (f" {speed} ", "$foreground-muted"),
            (faster, "bold $text-primary"),
        )

    def _show_cast(self) -> None:
        names = (speaker_name(name, self.script.palette) for name in self.script.speakers)
        legend = Content("  ").join([Content.styled("Cast", "$foreground-muted"), *names])
        if legend != self._legend.content:
            self._legend.update(legend)
