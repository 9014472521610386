"""A corpus before and after reading: its files, and the works found in them."""

from pathlib import Path

from msgspec import Struct

from mummery_engine.lines import ScriptLine


class Origin(Struct, frozen=True):
    """The files of one corpus, and how to read them."""

    name: str
    files: dict[str, Path]  # by the label that sources cite, in reading order
    encoding: str | None = None
    aliases: dict[str, str] = {}  # a speaker's other name, to the one to use


class Work(Struct, frozen=True):
    """One play, episode or film, with a cast of its own.

    Every line has one source for each line of the file it spans. Joined by single spaces, their
    texts are the line's text.
    """

    title: str
    file: str
    format: str
    lines: tuple[ScriptLine, ...]


class Script(Struct, frozen=True):
    """Everything that was understood in a corpus, and what was not."""

    works: tuple[Work, ...]
    left_out: dict[str, int] = {}  # lines, by what they were: "licence", "preface"…
    notes: tuple[str, ...] = ()  # skipped files and guesses, for the user to see
    merges: tuple[str, ...] = ()  # notes on names, which matter only to one who inspects a corpus
