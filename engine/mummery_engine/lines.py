"""The lines that scripts and tales are made of, whether read or generated."""

from typing import Literal

from msgspec import Struct

Beat = Literal["setting", "event", "reaction", "attempt", "ending"]


class Source(Struct, frozen=True, gc=False):
    """A run of a line's words, and the line of the file they stand on, counted from 1."""

    text: str
    file: str
    line: int


class _Line(Struct, frozen=True, gc=False, tag_field="kind", omit_defaults=True):
    """What the kinds of line have in common: their JSON shape."""


class Heading(_Line, frozen=True, tag="heading"):
    """Opens a scene."""

    text: str
    sources: tuple[Source, ...] = ()


class Direction(_Line, frozen=True, tag="direction"):
    """A stage direction, without brackets."""

    text: str
    sources: tuple[Source, ...] = ()


class Speech(_Line, frozen=True, tag="dialogue"):
    """One turn of a speaker, named in capitals. `text` holds spoken words only."""

    speaker: str
    text: str
    parenthetical: str = ""
    sources: tuple[Source, ...] = ()


class Narration(_Line, frozen=True, tag="narration"):
    """One sentence of a tale."""

    text: str
    beat: Beat
    opens_paragraph: bool = False


ScriptLine = Heading | Direction | Speech
Line = ScriptLine | Narration
