"""Charts of the votes, drawn in text."""

from typing import TYPE_CHECKING

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

if TYPE_CHECKING:
    from mummery_engine.ratings.results import Row

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_COLUMN_ROWS = 5
_COLUMN_WIDTH = 4


class Means(Widget):
    """Each method's mean on the scale from 1 to 5, inside its 95% interval."""

    BORDER_TITLE = "Mean and 95% interval"

    rows: reactive[tuple["Row", ...]] = reactive((), layout=True)

    def render(self) -> Content:
        longest = max((len(row.label) for row in self.rows), default=0)
        label = min(longest, self.size.width // 2) + 1
        step = max((self.size.width - label - 1) // 4, 1)  # cells to a point
        plotted = (
            Content(row.label).truncate(label - 1, ellipsis=True, pad=True)
            + " "
            + _track(row, step)
            for row in self.rows
        )
        axis = " " * label + "".join(str(score).ljust(step) for score in range(1, 6)).rstrip()
        return Content("\n").join([*plotted, Content.styled(axis, "$foreground-muted")])


def _track(row: "Row", step: int) -> Content:
    scores = (row.mean, *(row.interval or (row.mean, row.mean)))
    mean, low, high = (round((min(max(score, 1), 5) - 1) * step) for score in scores)
    colour = "$text-secondary" if row.control else "$text-primary"
    return Content.assemble(
        *(
            ("●" if cell == mean else "━", colour)
            if low <= cell <= high or cell == mean
            else ("─" if cell % step else "┼", "$foreground 20%")
            for cell in range(4 * step + 1)
        )
    )


class Spread(Widget):
    """How many votes one method got of each score."""

    BORDER_TITLE = "Scores"

    row: reactive["Row | None"] = reactive(None, layout=True)

    def watch_row(self, row: "Row | None") -> None:
        self.border_subtitle = Content(row.label if row else "")

    def render(self) -> Content:
        counts = self.row.histogram if self.row else (0,) * 5
        tallest = max(*counts, 1)
        heights = [-(-count * 8 * _COLUMN_ROWS // tallest) for count in counts]  # in eighths
        columns = (
            "".join(f" {_EIGHTHS[min(max(height - 8 * level, 0), 8)] * 3}" for height in heights)
            for level in reversed(range(_COLUMN_ROWS))
        )
        axis = "".join(f"{score}★".rjust(_COLUMN_WIDTH) for score in range(1, 6))
        return Content.assemble(
            ("\n".join(columns), "$primary"), (f"\n{axis}", "$foreground-muted")
        )
