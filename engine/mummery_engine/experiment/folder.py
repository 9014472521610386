"""The folder that holds an experiment's scripts, from which an interrupted run resumes."""

from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

import msgspec
import xxhash
from msgspec import Struct

from mummery_engine.corpus.text import Text
from mummery_engine.errors import ExportError
from mummery_engine.experiment.grid import Cell, Plan
from mummery_engine.export.saving import save
from mummery_engine.export.text import as_text
from mummery_engine.pieces import Piece

_RECORD = "experiment.json"


class _Record(Struct, frozen=True):
    """Everything that decides the scripts."""

    plan: Plan
    text: str  # a digest of the corpus as it was read
    mummery: str


class Folder(Struct, frozen=True):
    """Each file in it is written whole or not at all."""

    path: Path

    def claim(self, plan: Plan, text: Text) -> None:
        """Make the folder ready, unless it holds anything but this same experiment."""
        record = _Record(plan, _digest(text), version("mummery"))
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            if any(self.path.glob("[!.]*")) and (obstacle := self._obstacle(record)):
                raise ExportError(f"{self.path} {obstacle}. Choose a new or empty folder.")
            save(self.path / _RECORD, msgspec.json.encode(record))
            (self.path / "scripts").mkdir(exist_ok=True)
        except OSError as error:
            message = f"Can't use the folder {self.path}: {error.strerror}. Choose another."
            raise ExportError(message) from error
        except UnicodeEncodeError as error:
            message = "The corpus's path has letters that this locale lacks. Rename it."
            raise ExportError(message) from error

    def scripts(self, cell: Cell) -> list[Piece]:
        """Return a cell's scripts, or none if their file is missing or damaged."""
        try:
            return msgspec.json.Decoder(Piece).decode_lines(self._file(cell, "jsonl").read_bytes())
        except (OSError, ValueError):
            return []

    def keep(self, cell: Cell, scripts: Sequence[Piece]) -> None:
        """Save a cell's scripts to be read, and then as JSON, which marks the cell as done."""
        save(self._file(cell, "txt"), "\n\n".join(map(as_text, scripts)).encode())
        save(self._file(cell, "jsonl"), msgspec.json.Encoder().encode_lines(scripts))

    def _file(self, cell: Cell, suffix: str) -> Path:
        return self.path / "scripts" / f"{cell.name}.{suffix}"

    def _obstacle(self, wanted: _Record) -> str | None:
        try:
            found = msgspec.json.decode((self.path / _RECORD).read_bytes(), type=_Record)
        except (FileNotFoundError, ValueError):
            return "already has other files in it"
        if (plan := found.plan) != wanted.plan:
            return (
                f"holds another experiment: {' + '.join(plan.corpus)}, with seed {plan.seed} "
                f"and {plan.scripts} scripts for each setting"
            )
        if found.mummery != wanted.mummery:
            return f"holds an experiment made by Mummery {found.mummery}"
        return "holds an experiment from before the corpus changed" if found != wanted else None


def _digest(text: Text) -> str:
    digest = xxhash.xxh3_128("\n".join([text.spellings, *text.names, *text.files]).encode())
    for array in (text.tokens, text.line_starts, text.kinds, text.speakers, text.row_numbers):
        digest.update(array.tobytes())
    return digest.hexdigest()
