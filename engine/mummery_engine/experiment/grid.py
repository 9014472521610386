"""The settings that the experiment compares, and the scripts that it asks of each."""

from itertools import product
from typing import Annotated

from msgspec import Meta, Struct

from mummery_engine.requests import MAX_SEED, Corpora, SceneMethod, SceneRequest

FILTERS: tuple[SceneMethod, ...] = ("byline", "scriptlist")
MATCHES = (1, 2, 3)
ATTEMPTS = (25, 50, 75)
ORDERS = (2, 3, 4)


class Cell(Struct, frozen=True):
    """A method with its settings. Those that it has no use for are None."""

    method: SceneMethod
    order: int | None = None
    matches: int | None = None
    attempts: int | None = None

    @property
    def settings(self) -> dict[str, int]:
        """The options of `mummery scene` that go with the method."""
        given = {"order": self.order, "matches": self.matches, "attempts": self.attempts}
        return {name: value for name, value in given.items() if value}

    @property
    def name(self) -> str:
        """The name of the cell's files, such as `byline-order2-matches1-attempts25`."""
        return "-".join([self.method, *(f"{name}{value}" for name, value in self.settings.items())])


COMBINATIONS = tuple(Cell(*values) for values in product(FILTERS, ORDERS, MATCHES, ATTEMPTS))
CONTROLS = tuple(Cell("plain", order) for order in ORDERS)
DEFAULT = Cell(SceneRequest().method)
GRID = (*COMBINATIONS, *CONTROLS, DEFAULT)


class Plan(Struct, frozen=True, kw_only=True):
    """An experiment to run. The same plan always gives the same results."""

    corpus: Corpora = SceneRequest().corpus
    scripts: Annotated[int, Meta(ge=1, le=200)] = 25  # for each cell
    seed: Annotated[int, Meta(ge=0, le=MAX_SEED // 2)] = 0

    def first_seed(self, cell: Cell) -> int:
        """Return where a cell's seeds start. No two scripts share one, so cells are independent."""
        return self.seed + GRID.index(cell) * self.scripts

    def requests(self, cell: Cell) -> list[SceneRequest]:
        """Return the request for each of a cell's scripts."""
        usual, first = SceneRequest(), self.first_seed(cell)
        return [
            SceneRequest(
                corpus=self.corpus,
                method=cell.method,
                order=cell.order or usual.order,
                matches=cell.matches or usual.matches,
                attempts=cell.attempts or usual.attempts,
                seed=seed,
            )
            for seed in range(first, first + self.scripts)
        ]
