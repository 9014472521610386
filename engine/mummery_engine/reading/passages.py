"""What every format is first read into: passages of text, sorted by kind but not yet tidied."""

import sys
from collections import Counter
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct, field

Kind = Literal["heading", "subheading", "direction", "speech", "more"]
"""`subheading` carries on a heading just above it, and `more` carries on the last speech."""

# Control characters are stripped on the way in, so no file can imitate these marks.
ASIDE_OPENS, ASIDE_CLOSES = "\x02", "\x03"
RUNS_ON = "\x1f"
"""Starts a row that only carries on the one above. To `str.strip` it is white space."""

_LINES = range(1, sys.maxsize)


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
    cast_list: str = ""


class Reading(Struct):
    """What one file holds."""

    format: str
    manuscripts: list[Manuscript]
    left_out: Counter[str] = field(default_factory=Counter)
    notes: list[str] = []
    numbers: Sequence[int] = _LINES  # each row's line in the file
    literal: bool = False  # the format marks its directions, so brackets in a speech are spoken

    @property
    def has_speeches(self) -> bool:
        """Whether anyone speaks."""
        return any(passage.cue for work in self.manuscripts for passage in work.passages)


class Unwrapped(Struct):
    """The plain text inside a document. Rows that were marked as headings start with `# `."""

    text: str
    numbers: Sequence[int] = _LINES
    title: str = ""


def aside(text: str) -> str:
    """Mark text as a direction within a speech."""
    return f"{ASIDE_OPENS}{text}{ASIDE_CLOSES}"
