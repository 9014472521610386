"""What `scene`, `story` and `play` share: from options to pieces at their destination."""

from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from mummery_engine import background
from mummery_engine.background import Progress
from mummery_engine.engine import Engine
from mummery_engine.export.formats import Format
from mummery_engine.pieces import Piece
from mummery_engine.requests import MAX_SEED, Request
from mummery_engine.settings import Settings
from mummery_tui.cli.destination import Destination
from mummery_tui.cli.progress import progress_bar
from mummery_tui.cli.running import run, tell


def write(
    settings: Settings,
    defaults: Request,
    /,
    count: int,
    output: Path | None,
    format: Format | None,
    **chosen: Any,
) -> None:
    """Write `count` pieces. Options that were left out keep their value in `defaults`."""
    request = _request(defaults, chosen, count)
    corpora = [request.corpus] if isinstance(request.corpus, str) else request.corpus
    destination = Destination(output, format, corpora)
    run(settings, lambda engine: _write(engine, request, count, destination))


def _request(defaults: Request, chosen: dict[str, Any], count: int) -> Request:
    given = {field: value for field, value in chosen.items() if value not in (None, ())}
    request = replace(defaults, **given)
    if (request.seed or 0) + count - 1 > MAX_SEED:
        raise click.UsageError(f"The last seed would pass {MAX_SEED}. Lower --seed or --count.")
    return request


async def _write(engine: Engine, request: Request, count: int, destination: Destination) -> None:
    maker = _Maker(engine, request)
    if destination.streams:
        for _ in range(count):
            with progress_bar() as progress:
                piece = await maker.next(progress)
            maker.tell_notes()
            await destination.send(engine, [piece])
            if destination.format == "text":
                tell(f"Seed {piece.seed}")
        return
    pieces = []
    with progress_bar() as progress:
        for done in range(count):
            pieces.append(await maker.next(progress))
            progress("Writing" if count > 1 else "", done + 1, count)
    maker.tell_notes()
    await destination.send(engine, pieces)
    tell(f"Seed {pieces[0].seed}" if count == 1 else f"Seeds {pieces[0].seed} to {pieces[-1].seed}")


class _Maker:
    """Makes pieces with seeds that count up, and gathers their notes to be told once each."""

    def __init__(self, engine: Engine, request: Request) -> None:
        self._engine = engine
        self._request = request
        self._is_told: dict[str, bool] = {}

    async def next(self, progress: Progress) -> Piece:
        performance = await self._engine.stream(self._request, progress)
        # One visit to a thread for all the lines is quicker than a visit for each.
        piece = await background.run(lambda report: performance.finish(lambda: report("", 0, 0)))
        assert piece.seed is not None
        self._request = replace(self._request, seed=piece.seed + 1)
        self._is_told = dict.fromkeys(performance.notes, False) | self._is_told
        return piece

    def tell_notes(self) -> None:
        tell(*(note for note, is_told in self._is_told.items() if not is_told))
        self._is_told = dict.fromkeys(self._is_told, True)
