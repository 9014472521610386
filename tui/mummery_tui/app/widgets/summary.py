"""Puts what was understood in a corpus into words and bars."""

from collections.abc import Mapping, Sequence

from textual.content import Content

from mummery_engine.library.contents import ScriptSummary, Summary
from mummery_engine.plurals import counted
from mummery_tui.app.widgets.gauges import bar
from mummery_tui.app.widgets.typesetting import speaker_name
from mummery_tui.palette import Palette
from mummery_tui.phrasing import abridged

_TITLES = 20
_NAME_WIDTH = 16
_BAR_WIDTH = 18


def describe(summary: Summary, parts: int = 12, brief: bool = False) -> Content:
    """Return its size, its largest parts, any warnings and, unless `brief`, its titles."""
    if isinstance(summary, ScriptSummary):
        sizes = [
            counted(summary.speeches, "speech", "speeches"),
            counted(len(summary.speakers), "speaker"),
        ]
        cast = [_cast(summary.speakers, parts)]
    else:
        sizes, cast = [counted(summary.tales, "tale")], []
    sections = [
        Content.styled(" · ".join([counted(summary.words, "word"), *sizes]), "bold"),
        *cast,
        *(Content.styled(note, "$text-warning") for note in summary.notes[: 1 if brief else None]),
        *([] if brief else [titles(summary.titles)]),
    ]
    return Content("\n\n").join(sections)


def titles(names: Sequence[str]) -> Content:
    """Return the first titles, one a row."""
    return Content.styled("\n".join(abridged(names, _TITLES)), "$foreground-muted")


def _cast(speakers: Mapping[str, int], parts: int) -> Content:
    palette, most = Palette(), max(speakers.values(), default=1)
    rows = (
        Content.assemble(
            speaker_name(name, palette).truncate(_NAME_WIDTH, ellipsis=True, pad=True),
            " ",
            bar(speeches / most, _BAR_WIDTH, palette.colour(name)),
            f" {speeches:>6,}",
        )
        for name, speeches in list(speakers.items())[:parts]
    )
    return Content("\n").join(rows)
