"""What every format is first read into: passages of text, sorted by kind but not yet tidied."""

import sys
from collections import Counter
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct, field

Kind = Literal["heading", "direction", "speech", "more"]
"""`more` carries on the last speech."""

ASIDE_OPENS, ASIDE_CLOSES = "\x02", "\x03"


class Passage(Struct, gc=False):
    """Text that starts on row `row`, counted from 0. Each newline in it moves on by one row."""

    kind: Kind
    row: int
    text: str
    cue: str = ""


class Manuscript(Struct):
    """The passages of one work. Without a title, it takes its file's name."""

    title: str
    passages: list[Passage]


class Reading(Struct):
    """What one file holds."""

    format: str
    manuscripts: list[Manuscript]
    left_out: Counter[str] = field(default_factory=Counter)
    notes: list[str] = []
    numbers: Sequence[int] = range(1, sys.maxsize)  # each row's line in the file
    literal: bool = False  # the format marks its directions, so brackets in a speech are spoken


def aside(text: str) -> str:
    """Mark text as a direction within a speech, in a way that no file can imitate."""
    return f"{ASIDE_OPENS}{text}{ASIDE_CLOSES}"
