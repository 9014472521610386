"""Runs an experiment from start to finish."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from mummery_engine.background import Progress
from mummery_engine.corpus.text import Text
from mummery_engine.experiment.cells import run_cell
from mummery_engine.experiment.folder import Folder
from mummery_engine.experiment.grid import GRID, Plan
from mummery_engine.experiment.workers import in_processes
from mummery_engine.folders import Folders
from mummery_engine.settings import CorporaSettings

if TYPE_CHECKING:
    from mummery_engine.experiment.report import Outcome


def run_experiment(
    plan: Plan,
    text: Text,
    output: Path,
    reading: CorporaSettings,
    folders: Folders,
    workers: int | None,
    progress: Progress,
) -> "Outcome":
    """Fill every cell that `output` lacks, and write the results up."""
    folder = Folder(output)
    folder.claim(plan, text)
    results = in_processes(
        partial(run_cell, plan, folder, reading, folders),
        GRID,
        workers,
        lambda done: progress("Writing scripts", done, len(GRID)),
    )
    progress("Writing the report", 0, 0)

    from mummery_engine.experiment.report import write_up

    progress("", 0, 0)  # that import is slow, so stop here if the run was cancelled meanwhile
    return write_up(plan, dict(zip(GRID, results, strict=True)), folder)
