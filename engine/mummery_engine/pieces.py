"""A finished piece, and one that is still being written."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from mummery_engine.lines import Line
from mummery_engine.requests import Request

Kind = Literal["scene", "story", "play"]


class Role(Struct, frozen=True):
    """One entry in a play's cast list."""

    name: str
    description: str


class Piece(Struct, frozen=True, omit_defaults=True):
    """A scene, tale or play. Its JSON is what `--format json` prints."""

    kind: Kind
    title: str
    seed: int | None  # None for an excerpt of a corpus
    corpus: str
    method: str
    lines: tuple[Line, ...]
    logline: str = ""
    cast: tuple[Role, ...] = ()
    request: Request | None = None  # with its seed, so that it replays the piece


class Draft(Struct, frozen=True):
    """What a generator returns: the front matter at once, and lines as they are asked for."""

    title: str
    lines: Iterator[Line]
    logline: str = ""
    cast: tuple[Role, ...] = ()
    notes: tuple[str, ...] = ()  # things the user should be told beside the piece
