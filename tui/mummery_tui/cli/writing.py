"""What `scene`, `story` and `play` share: from options to pieces at their destination."""

from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from mummery_engine import background
from mummery_engine.engine import Engine
from mummery_engine.errors import SettingsError
from mummery_engine.export.formats import Format
from mummery_engine.performance import Performance
from mummery_engine.pieces import Piece
from mummery_engine.requests import MAX_SEED, Request, checked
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
    try:
        request = checked(replace(defaults, **given))
    except SettingsError as error:
        raise click.UsageError(str(error)) from error
    if (request.seed or 0) + count - 1 > MAX_SEED:
        raise click.UsageError(f"The last seed would pass {MAX_SEED}. Lower --seed or --count.")
    return request


async def _write(engine: Engine, request: Request, count: int, destination: Destination) -> None:
    told: set[str] = set()
    held: list[Piece] = []
    for _ in range(count):
        with progress_bar() as progress:
            performance = await engine.stream(request, progress)
            piece = await _finished(performance)
        tell(*(note for note in performance.notes if note not in told))
        told.update(performance.notes)
        assert piece.seed is not None
        request = replace(request, seed=piece.seed + 1)
        if destination.streams:
            await destination.send(engine, [piece])
            if destination.format == "text":
                tell(f"Seed {piece.seed}")
        else:
            held.append(piece)
    if held:
        await destination.send(engine, held)
        tell(f"Seed {held[0].seed}" if count == 1 else f"Seeds {held[0].seed} to {held[-1].seed}")


async def _finished(performance: Performance) -> Piece:
    """Make every line in one visit to a thread, which is quicker than a visit for each."""
    return await background.run(lambda report: performance.finish(lambda: report("", 0, 0)))
