"""`mummery ratings`: what the votes show."""

from textwrap import shorten
from typing import TYPE_CHECKING

import click

from mummery_engine.plurals import counted
from mummery_engine.settings import Settings
from mummery_tui.cli import options
from mummery_tui.cli.running import run
from mummery_tui.phrasing import harmless

if TYPE_CHECKING:
    from rich.table import Table

    from mummery_engine.ratings.records import Kept
    from mummery_engine.ratings.report import Report

_EXAMPLES = """\b
Examples:
  mummery ratings
  mummery ratings --format csv > ratings.csv
  mummery ratings --format json --best 20
"""

_KEY = (
    "Mean and CI (confidence interval) are over pieces. Blind counts blind votes. p tests those "
    "against the control, with 10,000 permutations and Holm's correction."
)
_NARROWEST = 72  # columns that the table needs
_PIPE_WIDTH = 120


@click.command(epilog=_EXAMPLES)
@options.printed_as(
    "json", "csv", help="CSV holds the table; JSON also holds the findings and the best pieces."
)
@click.option(
    "--best",
    type=click.IntRange(0, 1000),
    default=5,
    show_default=True,
    metavar="N",
    help="How many of the best-rated pieces to list.",
)
@click.pass_obj
def ratings(settings: Settings, format: str, best: int) -> None:
    """Report the votes, and test each method against the control."""
    from mummery_engine.ratings.report import build_report
    from mummery_engine.ratings.tables import as_csv, as_json

    report = run(settings, lambda engine: build_report(engine.store, best=best))
    render = {"text": _as_text, "json": as_json, "csv": as_csv}[format]
    click.echo(render(report), nl=False)


def _as_text(report: "Report") -> bytes:
    from rich.console import Console

    console = Console(markup=False, emoji=False, highlight=False)
    console.width = max(console.width, _NARROWEST) if console.is_terminal else _PIPE_WIDTH
    with console.capture() as text:
        if report.rows:
            console.print(_table(report))
            console.print(_KEY, style="dim", end="\n\n")
        console.print(*report.findings, sep="\n", soft_wrap=not console.is_terminal)
        if report.best:
            console.print("\nBest-rated pieces (more votes weigh more)", style="bold")
            console.print(*map(_entry, report.best), sep="\n")
    return text.get().encode(console.encoding if console.is_terminal else "utf-8", "replace")


def _table(report: "Report") -> "Table":
    from rich import box
    from rich.table import Column, Table

    from mummery_engine.ratings.tables import HEADINGS, cells

    figures = (Column(heading, justify="right", no_wrap=True) for heading in HEADINGS[1:])
    table = Table(Column(HEADINGS[0], overflow="fold"), *figures, box=box.SIMPLE_HEAD)
    table.show_edge = table.pad_edge = False
    table.padding = (0, 0, 0, 1)
    for row in report.rows:
        table.add_row(*cells(row), style="bold" if row.significant else None)
    return table


def _entry(kept: "Kept") -> str:
    piece = kept.piece
    title, facts = piece.title, [piece.corpus]
    if kept.blind:
        title += f": “{shorten(piece.lines[0].text, 40, placeholder='…')}”"
    else:
        facts += ["edited"] if kept.edited else [piece.method, f"seed {piece.seed}"]
    about = harmless(f"{title} ({', '.join(facts)})").replace("\n", " ")
    return f"{kept.mean:.2f} {counted(kept.votes, 'vote'):>10}  {about}"
