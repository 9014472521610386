"""Shows where each phrase of a line stands in the corpus."""

from collections.abc import Sequence

from textual import work
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from mummery_engine.lines import Line, Narration
from mummery_engine.plurals import counted
from mummery_tui.app.access import app_of
from mummery_tui.app.stage.citations import by_place, cite
from mummery_tui.palette import Palette


class Sources(VerticalScroll):
    """Each phrase with its file and line, between the lines that surround it there."""

    SCOPED_CSS = False
    DEFAULT_CSS = """
    Sources { height: 45%; padding: 0 1; }
    .widest Sources { width: 42; height: 100%; padding: 1 1 0 1; }
    """
    BORDER_TITLE = "Sources"

    def compose(self) -> ComposeResult:
        yield Static()

    @work(exclusive=True)
    async def trace(self, corpora: Sequence[str], line: Line, palette: Palette) -> None:
        """Show a line's sources."""
        engine = app_of(self).engine
        sources = line.sources if not isinstance(line, Narration) else ()
        cited = [
            cite(phrases, await engine.context(corpora, phrases[0]), palette)
            for phrases in by_place(sources)
        ]
        nothing = "No phrase of this line is from the corpus."
        self.query_one(Static).update(
            Content("\n\n").join(cited) or Content.styled(nothing, "$foreground-muted")
        )
        self.border_subtitle = counted(len(cited), "place") if cited else ""
        self.scroll_home(animate=False)
