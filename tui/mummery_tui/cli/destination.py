"""Where pieces go: a file, a pipe or the terminal."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from mummery_engine.engine import Engine
from mummery_engine.export.formats import SUFFIXES, Format, format_of
from mummery_engine.library.locating import existing
from mummery_engine.pieces import Piece
from mummery_tui.cli.running import tell

_STANDARD_OUTPUT = (Path("-"), Path("/dev/stdout"))


class Destination:
    """Checks `--output` and `--format` at once, so that no work is wasted on a bad pair."""

    def __init__(self, output: Path | None, format: Format | None, corpora: Sequence[str]) -> None:
        self._file = None if output in _STANDARD_OUTPUT else output
        self._started = False
        self.format = format or (_implied_format(self._file) if self._file else "text")
        self.streams = self._file is None and self.format in ("text", "json")
        """Whether pieces may be sent one by one, rather than all together."""
        if self._file:
            _check_file(self._file, corpora)
        elif self.format == "pdf" and sys.stdout.isatty():
            raise click.UsageError("A terminal can't show a PDF. Add --output FILE.pdf.")

    async def send(self, engine: Engine, pieces: Sequence[Piece]) -> None:
        """Write pieces. Files and pipes get UTF-8, whatever the locale."""
        if self._file:
            from mummery_engine.export.saving import save

            save(self._file, await engine.export(pieces, self.format))
            tell(f"Wrote {self._file}")
            return
        if self.format == "text" and self._started:
            click.echo()
        self._started = True
        if self.format == "text" and sys.stdout.isatty():
            from mummery_tui.cli.terminal import print_pieces

            print_pieces(pieces)
        else:
            click.echo(await engine.export(pieces, self.format), nl=False)


def _implied_format(file: Path) -> Format:
    if format := format_of(file):
        return format
    raise click.UsageError(
        f"Can't tell a format from {file.suffix!r}. "
        f"Use one of {', '.join(SUFFIXES.values())}, or add --format."
    )


def _check_file(file: Path, corpora: Sequence[str]) -> None:
    if not file.parent.is_dir():
        raise click.ClickException(f"There is no folder {file.parent}. Make it, or choose another.")
    place = file if file.exists() else file.parent
    if not os.access(place, os.W_OK):
        raise click.ClickException(f"Can't write to {place}. Choose another --output.")
    target = Path(os.path.realpath(file))
    sources = (path.resolve() for path in map(existing, corpora) if path)
    if target.is_file() and any(map(target.is_relative_to, sources)):
        raise click.ClickException(f"{file} is part of the corpus. Choose another --output.")
