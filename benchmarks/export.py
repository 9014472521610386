"""`Engine.export` beside screenplain, in each format that both can write."""

import asyncio
import io
from collections.abc import Sequence
from functools import partial
from itertools import accumulate

from screenplain.export import fdx, html, pdf
from screenplain.parsers import fountain

from benchmarks.harness import (
    PLAYWRIGHTS,
    best_of,
    compare,
    gutenberg_files,
    scratch_home,
    words_in,
)
from mummery_engine import Engine, Piece
from mummery_engine.export.formats import Format

PEERS = {
    "fdx": lambda screenplay: fdx.to_fdx(screenplay, utf8_file()),
    "html": lambda screenplay: html.convert(screenplay, utf8_file()),
    "pdf": lambda screenplay: pdf.to_pdf(screenplay, io.BytesIO()),
}


def utf8_file() -> io.TextIOWrapper:
    return io.TextIOWrapper(io.BytesIO(), "utf-8")


def exporting(runner: asyncio.Runner, engine: Engine, pieces: Sequence[Piece]) -> None:
    """Screenplain starts from its own parsed form, so neither side is timed reading."""

    def ours(format: Format) -> bytes:
        # Runner.run would also take the repr of the result, which costs more than the export.
        return runner.get_loop().run_until_complete(engine.export(pieces, format))

    words = sum(words_in(piece.lines) for piece in pieces)
    runs = 15 if words < 100_000 else 3
    screenplay = fountain.parse(io.StringIO(ours("fountain").decode()))
    for format, theirs in PEERS.items():
        times = best_of(runs, partial(ours, format)), best_of(runs, partial(theirs, screenplay))
        compare(f"{format}, {words:,} words", *times, 2)


def main() -> None:
    with scratch_home(), asyncio.Runner() as runner:
        engine = Engine()
        plays = gutenberg_files(*PLAYWRIGHTS)
        scenes = [piece for play in plays for piece in runner.run(engine.library.export(str(play)))]
        totals = accumulate(words_in(scene.lines) for scene in scenes)
        few = next(count for count, total in enumerate(totals, 1) if total >= 20_000)
        for pieces in (scenes[:few], scenes):
            exporting(runner, engine, pieces)


if __name__ == "__main__":
    main()
