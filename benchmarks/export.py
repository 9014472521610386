"""Each export through `Engine.export`, beside screenplain writing the same screenplay."""

import asyncio
import io
from collections.abc import Sequence
from functools import partial
from itertools import accumulate

from screenplain.export import fdx, html, pdf
from screenplain.parsers import fountain

from benchmarks.harness import best_of, compare, gutenberg_files, report, scratch_home
from mummery_engine import Engine, Piece
from mummery_engine.export.formats import SUFFIXES, Format

PEERS = {
    "fdx": lambda screenplay: fdx.to_fdx(screenplay, utf8_file()),
    "html": lambda screenplay: html.convert(screenplay, utf8_file()),
    "pdf": lambda screenplay: pdf.to_pdf(screenplay, io.BytesIO()),
}


def utf8_file() -> io.TextIOWrapper:
    return io.TextIOWrapper(io.BytesIO(), "utf-8")


def words_in(piece: Piece) -> int:
    return sum(len(line.text.split()) for line in piece.lines)


def exporting(runner: asyncio.Runner, engine: Engine, pieces: Sequence[Piece]) -> None:
    """Screenplain starts from its own parsed form, so neither side is timed reading."""

    def ours(format: Format) -> bytes:
        # Runner.run would also take the repr of the result, which costs more than the export.
        return runner.get_loop().run_until_complete(engine.export(pieces, format))

    words = sum(map(words_in, pieces))
    runs = 15 if words < 100_000 else 3
    screenplay = fountain.parse(io.StringIO(ours("fountain").decode()))
    for format in SUFFIXES:
        label, time = f"{format}, {words:,} words", best_of(runs, partial(ours, format))
        if format in PEERS:
            compare(label, time, best_of(runs, partial(PEERS[format], screenplay)), 2)
        else:
            report(label, time * 1e3, "ms")


def main() -> None:
    with scratch_home(), asyncio.Runner() as runner:
        engine = Engine()
        plays = gutenberg_files("wilde", "shaw", "chekhov", "ibsen", "shakespeare")
        scenes = [piece for play in plays for piece in runner.run(engine.library.export(str(play)))]
        totals = accumulate(map(words_in, scenes))
        few = next(count for count, total in enumerate(totals, 1) if total >= 20_000)
        for pieces in (scenes[:few], scenes):
            exporting(runner, engine, pieces)


if __name__ == "__main__":
    main()
