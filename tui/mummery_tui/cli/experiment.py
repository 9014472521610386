"""`mummery experiment`."""

import asyncio
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from msgspec.structs import replace

from mummery_engine.engine import Engine
from mummery_engine.experiment.grid import GRID, Plan
from mummery_engine.settings import Settings
from mummery_tui.cli import options
from mummery_tui.cli.completion import complete_path
from mummery_tui.cli.progress import progress_bar
from mummery_tui.cli.running import run, tell

if TYPE_CHECKING:
    from mummery_engine.experiment.report import Outcome

_EXAMPLES = """\b
Examples:
  mummery experiment --corpus shaw --output shaw-study
  mummery experiment --corpus shaw --output shaw-study --queue
  mummery experiment --output quick-look --scripts 5
"""


@click.command(epilog=_EXAMPLES)
@options.scripts
@click.option(
    "-o",
    "--output",
    required=True,
    type=options.any_path,
    shell_complete=complete_path,
    metavar="DIR",
    help="A new folder for the results, or an earlier run's to resume it.",
)
@options.number(Plan, "scripts", "Scripts for each setting.")
@options.number(Plan, "seed", "The seed of the first script.")
@click.option(
    "--workers",
    type=click.IntRange(1, len(GRID)),
    metavar="N",
    help="Processes to use.  [default: one for each core]",
)
@click.option("--queue", is_flag=True, help="Queue scripts of the ten best for blind rating.")
@click.pass_obj
def experiment(
    settings: Settings, /, output: Path, workers: int | None, queue: bool, **chosen: Any
) -> None:
    """Repeat the script paper's experiment, and report which of its findings hold."""
    plan = replace(Plan(corpus=settings.scene.corpus), **options.given(chosen))
    run(settings, lambda engine: _conduct(engine, plan, output, workers, queue))


async def _conduct(
    engine: Engine, plan: Plan, output: Path, workers: int | None, queue: bool
) -> None:
    try:
        with progress_bar() as progress:
            outcome = await engine.experiment(plan, output, workers, progress)
    except asyncio.CancelledError:
        tell("Run the same command again to resume.")
        raise
    try:
        _summarise(outcome)
    finally:  # even if the output is a pipe that has closed
        if queue:
            await engine.store.queue.add(outcome.samples)
            waiting = await engine.store.queue.waiting()
            tell(f"Scripts waiting to be rated blind in the app: {waiting}.")


def _summarise(outcome: "Outcome") -> None:
    for finding in outcome.findings:
        verdict = click.style(f"{finding.verdict}:", bold=True)
        click.echo(f"{verdict} {finding.claim}.\n  {finding.evidence}")
    click.echo(f"\nThe report is {click.format_filename(outcome.report)}")
