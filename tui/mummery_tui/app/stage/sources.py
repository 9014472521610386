"""Shows where each phrase of a line stands in the corpus."""

from collections.abc import Sequence

from textual import work
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from mummery_engine.lines import Line, Narration, Source
from mummery_tui.app.access import app_of
from mummery_tui.app.widgets.typesetting import run_in
from mummery_tui.palette import Palette

_FOUND = "bold underline $text-primary"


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
    async def trace(self, corpora: Sequence[str], line: Line | None, palette: Palette) -> None:
        """Show a line's sources."""
        engine = app_of(self).engine
        sources = line.sources if line and not isinstance(line, Narration) else ()
        cited = [
            _cite(source, await engine.context(corpora, source), palette) for source in sources
        ]
        nothing = "No phrase of this line is from the corpus." if line else "Select a line."
        self.query_one(Static).update(
            Content("\n\n").join(cited) or Content.styled(nothing, "$foreground-muted")
        )
        self.border_subtitle = f"{len(cited)} phrases" if len(cited) > 1 else ""
        self.scroll_home(animate=False)


def _cite(source: Source, context: Sequence[Line], palette: Palette) -> Content:
    heading = Content.assemble(
        (f"“{source.text}”", "bold $text-primary"),
        (f"  {source.file}, line {source.line}", "$foreground-muted"),
    )
    holding = [place for place, line in enumerate(context) if _holds(line, source)]
    if not holding:
        return heading
    place = holding[0]
    before, after = context[max(place - 1, 0) : place], context[place + 1 : place + 2]
    rows = [
        *(run_in(line, palette).stylize("dim") for line in before),
        _marked(run_in(context[place], palette), source.text),
        *(run_in(line, palette).stylize("dim") for line in after),
    ]
    return Content("\n").join([heading, *rows])


def _holds(line: Line, source: Source) -> bool:
    rows = () if isinstance(line, Narration) else line.sources
    return any((row.file, row.line) == (source.file, source.line) for row in rows)


def _marked(row: Content, phrase: str) -> Content:
    start = row.plain.lower().rfind(phrase.lower())
    return row.stylize(_FOUND, start, start + len(phrase)) if start >= 0 else row
