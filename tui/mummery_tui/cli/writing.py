"""What `scene`, `story` and `play` share: from options to pieces at their destination."""

from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from mummery_engine.background import Progress
from mummery_engine.engine import Engine
from mummery_engine.export.formats import Format
from mummery_engine.pieces import Piece
from mummery_engine.requests import MAX_SEED, Request
from mummery_engine.settings import Settings
from mummery_tui.cli import options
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
    request = replace(defaults, **options.given(chosen))
    if (request.seed or 0) + count - 1 > MAX_SEED:
        raise click.UsageError(f"The last seed would pass {MAX_SEED}. Lower --seed or --count.")
    corpora = [request.corpus] if isinstance(request.corpus, str) else request.corpus
    destination = Destination(output, format, corpora)
    send = _send_each if destination.streams else _send_together
    run(settings, lambda engine: send(_Batch(engine, request), count, destination))


class _Batch:
    """Makes pieces with seeds that count up, and gathers their notes to be told once each."""

    def __init__(self, engine: Engine, request: Request) -> None:
        self.engine = engine
        self._request = request
        self._notes: dict[str, None] = {}
        self._told = 0

    async def next(self, progress: Progress) -> Piece:
        performance = await self.engine.stream(self._request, progress)
        piece = await performance.finished()
        assert piece.seed is not None
        self._request = replace(self._request, seed=piece.seed + 1)
        self._notes |= dict.fromkeys(performance.notes)
        return piece

    def tell_notes(self) -> None:
        tell(*list(self._notes)[self._told :])
        self._told = len(self._notes)


async def _send_each(batch: _Batch, count: int, destination: Destination) -> None:
    for _ in range(count):
        with progress_bar() as progress:
            piece = await batch.next(progress)
        batch.tell_notes()
        await destination.send(batch.engine, [piece])
        if destination.format == "text":
            tell(f"Seed {piece.seed}")


async def _send_together(batch: _Batch, count: int, destination: Destination) -> None:
    pieces = []
    with progress_bar() as progress:
        for _ in range(count):
            pieces.append(await batch.next(progress))
            if count > 1:
                progress("Writing", len(pieces), count)
    batch.tell_notes()
    await destination.send(batch.engine, pieces)
    tell(f"Seed {pieces[0].seed}" if count == 1 else f"Seeds {pieces[0].seed} to {pieces[-1].seed}")
