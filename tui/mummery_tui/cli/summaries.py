"""Corpora as tables and charts."""

from collections.abc import Iterable, Sequence

import click
from rich.console import Console
from rich.table import Table
from rich.text import Text

from mummery_engine.library.contents import ScriptSummary, Summary
from mummery_engine.library.listing import Entry
from mummery_engine.plurals import counted
from mummery_tui.cli.running import tell
from mummery_tui.palette import Palette
from mummery_tui.phrasing import abridged

_MOST_SPEAKERS = 15
_MOST_TOPICS = 8
_MOST_TITLES = 8
_LONGEST_BAR = 36
_PIPE_WIDTH = 100


def print_entries(entries: Sequence[Entry]) -> None:
    """Print the list of corpora."""
    table = Table("Name", "Kind", "State", "About", box=None, pad_edge=False)
    table.columns[0].no_wrap = True
    for entry in entries:
        cells = (entry.name, entry.kind or "", entry.state, entry.about)
        table.add_row(*map(Text, cells), style="" if entry.ready else "dim")
    _print(table)
    if any(entry.state == "fetchable" for entry in entries):
        tell("Get more with 'mummery corpus fetch NAME' or 'mummery corpus add NAME PATH'.")


def print_summary(summary: Summary, topics: list[list[str]]) -> None:
    """Print what was understood in a corpus, and what was not."""
    facts = Table.grid(padding=(0, 2))
    facts.add_column(style="bold", no_wrap=True)
    facts.add_column(overflow="fold")
    for label, fact in _facts(summary, topics):
        if fact:
            facts.add_row(label, Text(fact) if isinstance(fact, str) else fact)
    _print(facts)


def announce(done: str, summary: Summary) -> None:
    """Say what was stored, and how to use it."""
    command = "scene" if isinstance(summary, ScriptSummary) else "story"
    tell(
        *summary.notes,
        f"{done} {summary.name}: {_size(summary)}.",
        f"Try 'mummery {command} --corpus {summary.name}'.",
    )


def _facts(summary: Summary, topics: list[list[str]]) -> Iterable[tuple[str, str | Table]]:
    yield "Corpus", summary.name
    yield "Size", _size(summary)
    yield "Titles", "; ".join(abridged(summary.titles, _MOST_TITLES))
    if isinstance(summary, ScriptSummary):
        formats = summary.formats.items()
        yield "Format", ", ".join(f"{name} ({counted(n, 'file')})" for name, n in formats)
        yield "Cast", _chart(summary.speakers)
        yield "Aliases", ", ".join(f"{old} as {new}" for old, new in summary.aliases.items())
        listed = "\n".join(", ".join(topic) for topic in topics[:_MOST_TOPICS])
        yield "Topics", listed or "none: too little text"
        left_out = (f"{what} ({counted(n, 'line')})" for what, n in summary.left_out.items())
        yield "Left out", ", ".join(left_out) or "nothing"
    yield "Notes", "\n".join(summary.notes)


def _size(summary: Summary) -> str:
    counts = [counted(summary.words, "word")]
    if isinstance(summary, ScriptSummary):
        speeches = counted(summary.speeches, "speech", "speeches")
        counts += [f"{speeches} by {counted(len(summary.speakers), 'speaker')}"]
        counts += [counted(summary.directions, "direction"), counted(summary.headings, "heading")]
    else:
        counts += [counted(summary.tales, "tale")]
    return ", ".join(counts)


def _chart(speakers: dict[str, int]) -> Table:
    chart = Table.grid(padding=(0, 1))
    chart.add_column(no_wrap=True, max_width=22, overflow="crop")
    chart.add_column(justify="right", no_wrap=True)
    chart.add_column(overflow="crop")
    palette, largest = Palette(), max(speakers.values(), default=1)
    block = "#" if Console().options.ascii_only else "▇"
    for name, speeches in [*speakers.items()][:_MOST_SPEAKERS]:
        bar = block * max(1, round(_LONGEST_BAR * speeches / largest))
        chart.add_row(Text(name), f"{speeches:,}", Text(bar, palette.colour(name), no_wrap=True))
    if rest := [*speakers.values()][_MOST_SPEAKERS:]:
        chart.add_row(f"{len(rest):,} more", f"{sum(rest):,}")
    return chart


def _print(table: Table) -> None:
    console = Console(highlight=False)
    if not console.is_terminal:
        console.width = _PIPE_WIDTH
    with console.capture() as rendered:
        console.print(table)
    click.echo("\n".join(map(str.rstrip, rendered.get().splitlines())), color=console.is_terminal)
