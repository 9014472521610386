"""One worker's job: write a cell's scripts unless they are saved already, and measure them."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from mummery_engine.background import unreported
from mummery_engine.corpus.compiled import Corpus
from mummery_engine.errors import WritingError
from mummery_engine.experiment.folder import Folder
from mummery_engine.experiment.grid import Cell, Plan
from mummery_engine.experiment.measures import Result, measure
from mummery_engine.folders import Folders
from mummery_engine.performance import Performance
from mummery_engine.pieces import Piece
from mummery_engine.scenes.methods import write_scene
from mummery_engine.settings import CorporaSettings, Settings
from mummery_engine.shelf import Shelf


def run_cell(
    plan: Plan, folder: Folder, reading: CorporaSettings, folders: Folders, cell: Cell
) -> Result:
    """Return a cell's result. Its scripts are in `folder` afterwards."""
    corpus = _shelf(reading, folders).corpus(plan.corpus, unreported)
    scripts = folder.scripts(cell)
    if len(scripts) != plan.scripts:
        scripts = list(write_cell(corpus, plan, cell))
        folder.keep(cell, scripts)
    return measure(cell, scripts, corpus.originality)


def write_cell(corpus: Corpus, plan: Plan, cell: Cell) -> Iterator[Piece]:
    """Yield the scripts that `mummery scene` prints for the same settings and seeds."""
    for request in plan.requests(cell):
        # The default method refuses a corpus too small for new lines. The report says so.
        with suppress(WritingError):
            yield Performance(request, write_scene(corpus, request)).finish(lambda: None)


@cache
def _shelf(reading: CorporaSettings, folders: Folders) -> Shelf:
    return Shelf(Settings(corpora=reading), folders)
