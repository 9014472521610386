"""A piece on the page, with lines that can be selected."""

from collections.abc import Collection, Iterator

from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from mummery_engine.lines import Line, Narration, Speech
from mummery_engine.pieces import Piece
from mummery_tui.app.widgets.typesetting import Typeset, blocks, front_matter, run_in
from mummery_tui.palette import Palette


class Script(OptionList):
    """A line's option has its index as id. Blank rows and front matter are disabled options."""

    def __init__(self, selectable: bool = True) -> None:
        super().__init__(markup=False, compact=True)
        self._selectable = selectable
        self._following = True
        self._tight = False
        self.palette = Palette()
        self.lines: list[Line] = []

    @property
    def selected(self) -> int | None:
        """The index of the selected line."""
        option = self.highlighted_option
        return int(option.id) if option and option.id else None

    @property
    def speakers(self) -> list[str]:
        """Who has spoken, in order of appearance."""
        return list(dict.fromkeys(line.speaker for line in self.lines if isinstance(line, Speech)))

    def select(self, index: int | None) -> None:
        """Select a line, the last if the index is past it, or none."""
        if index is None or not self.lines:
            self.highlighted = None
        else:
            self.highlighted = self.get_option_index(str(min(index, len(self.lines) - 1)))

    def open(self, piece: Piece, tight: bool = False) -> None:
        """Show another piece from its top. If `tight`, speeches take as few rows as they can."""
        self._tight = tight
        self.palette = Palette()
        self._lay_out(piece, ())
        self.scroll_home(animate=False, immediate=True)
        self._following = len(piece.lines) <= 1  # more is on its way
        self.refresh()

    def revise(self, piece: Piece, locked: Collection[int] = ()) -> None:
        """Show a new version, keeping the reader's place."""
        selected, top = self.selected, self.scroll_y
        self._lay_out(piece, locked)
        self.scroll_to(y=top, animate=False, immediate=True)
        self.select(selected)

    def append(self, line: Line) -> None:
        """Add a line, and follow it unless the reader has scrolled up or selected one."""
        self.add_options(self._options_for(line, locked=False))
        if self.highlighted is None:
            self._keep_place()

    def follow(self) -> None:
        """Bring the last line into view."""
        self.scroll_end(animate=False, immediate=True)
        self._following = True

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self._following = new_value >= self.max_scroll_y

    def on_resize(self) -> None:
        self.call_after_refresh(self._keep_place)

    def action_cursor_down(self) -> None:
        self._step(+1)

    def action_cursor_up(self) -> None:
        self._step(-1)

    def action_page_down(self) -> None:
        self._turn(+1)

    def action_page_up(self) -> None:
        self._turn(-1)

    def action_first(self) -> None:
        self._turn(-self.virtual_size.height)

    def action_last(self) -> None:
        self._turn(self.virtual_size.height)

    def on_option_list_option_highlighted(self) -> None:
        if self.selected == 0:  # show the front matter too
            self.scroll_home(animate=False, immediate=True)
            self.scroll_to_highlight()

    def _keep_place(self) -> None:
        if self.highlighted is not None:
            self.scroll_to_highlight()
        elif self._following:
            self.follow()

    def _step(self, by: int) -> None:
        if not self._selectable:
            self.scroll_relative(y=3 * by, animate=False)
        elif self.selected is not None:
            self.select(max(self.selected + by, 0))
        elif in_view := self._in_view():
            self.select(in_view[0 if by > 0 else -1])

    def _turn(self, pages: int) -> None:
        """Scroll, and take the selection along if there is one."""
        self.scroll_relative(y=pages * self.size.height, animate=False, immediate=True)
        if self.selected is not None:
            self.select(self._in_view()[-1 if pages > 0 else 0])

    def _in_view(self) -> list[int]:
        rows = (self.render_line(y) for y in range(self.scrollable_content_region.height))
        places = (part.style.meta.get("option") for row in rows for part in row if part.style)
        ids = (self.options[place].id for place in places if place is not None)
        return [int(id) for id in ids if id] or list(range(len(self.lines)))

    def _lay_out(self, piece: Piece, locked: Collection[int]) -> None:
        self.lines = []
        options = [_blank()]
        if front := front_matter(piece, self.palette):
            options += [Option(Typeset(front), disabled=True), _blank()]
        for index, line in enumerate(piece.lines):
            options += self._options_for(line, index in locked)
        self.set_options(options)

    def _options_for(self, line: Line, locked: bool) -> Iterator[Option]:
        previous = self.lines[-1] if self.lines else None
        if self._tight and isinstance(line, Speech):
            laid = run_in(line, self.palette)
        else:
            laid = blocks(line, self.palette, previous)
            if previous and (not isinstance(line, Narration) or line.opens_paragraph):
                yield _blank()
        typeset = Typeset(laid, locked)
        yield Option(typeset, id=str(len(self.lines)), disabled=not self._selectable)
        self.lines.append(line)


def provenance(piece: Piece) -> Content:
    """Return what is needed to write a piece again, as far as it is known."""
    seed = [] if piece.seed is None else [f"seed {piece.seed}"]
    return Content(" · ".join([*seed, piece.method, piece.corpus]))


def _blank() -> Option:
    return Option(" ", disabled=True)
