"""Lets the user rewrite a line."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.widgets import TextArea

from mummery_engine.errors import WritingError
from mummery_engine.lines import Line, Narration, Speech
from mummery_tui.app.dialogs.form import Form
from mummery_tui.app.typed import typed_text
from mummery_tui.app.widgets.completion import complete_name
from mummery_tui.app.widgets.fields import Entry, Field


class LineEditor(Form[Line]):
    """Gives the changed line. It keeps the sources of the phrases that are still in it."""

    AUTO_FOCUS = "TextArea"

    def __init__(self, line: Line, cast: Sequence[str]) -> None:
        super().__init__("Edit the line", "Keep")
        self._line = line
        self._words = TextArea(line.text, compact=True, highlight_cursor_line=False)
        self._speaker = Entry("speaker", complete=partial(complete_name, names=cast))
        self._manner = Entry("manner", placeholder="such as: whispering")

    def fields(self) -> ComposeResult:
        if isinstance(self._line, Speech):
            self._speaker.value, self._manner.value = self._line.speaker, self._line.parenthetical
            yield Field("Speaker", self._speaker)
            yield Field("Manner", self._manner)
        yield Field("Words", self._words)

    def on_mount(self) -> None:
        self._words.move_cursor(self._words.document.end)

    async def submit(self) -> Line:
        text = typed_text(self._words.text)
        if not text:
            raise WritingError("A line needs words. To take it out, cancel and delete it.")
        if isinstance(self._line, Narration):
            return replace(self._line, text=text)
        line = self._line
        if text != line.text:
            still_there = tuple(cited for cited in line.sources if cited.text in text)
            line = replace(line, text=text, sources=still_there)
        return self._attributed(line) if isinstance(line, Speech) else line

    def _attributed(self, speech: Speech) -> Speech:
        if not (speaker := typed_text(self._speaker.value).upper()):
            raise WritingError("A speech needs a speaker. Type a name.")
        manner = typed_text(self._manner.value).removeprefix("(").removesuffix(")")
        return replace(speech, speaker=speaker, parenthetical=manner)
