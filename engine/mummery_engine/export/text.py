"""Plain text: a script as a transcript that Mummery can read again, and a tale as prose."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal

from mummery_engine.lines import Direction, Heading, Line, Narration, Speech
from mummery_engine.pieces import Piece

Part = Literal["title", "heading", "direction", "speaker", "parenthetical", "words"]
Run = tuple[Part, str]
"""A stretch of the text with what it is, so that a terminal can style it."""

_IN_BRACKETS = re.compile(r"\([^()]*\)")  # such as the script paper's (END SCENE)


def as_text(piece: Piece) -> str:
    """Return a whole piece, ending in a line break."""
    return "".join(text for _, text in runs(piece))


def runs(piece: Piece) -> Iterator[Run]:
    """Yield the text of a piece in order."""
    yield from _front_matter(piece)
    if piece.kind == "story":
        yield "words", "\n\n".join(paragraphs(piece.lines)) + "\n"
        return
    previous: Line | None = None
    for line in piece.lines:
        if previous and Heading in (type(previous), type(line)):
            yield "words", "\n"
        yield from _line(line)
        previous = line


def paragraphs(lines: Iterable[Line]) -> list[str]:
    """Join a tale's sentences into its paragraphs."""
    found: list[list[str]] = []
    for line in lines:
        if not found or (isinstance(line, Narration) and line.opens_paragraph):
            found.append([])
        found[-1].append(line.text)
    return [" ".join(sentences) for sentences in found]


def _front_matter(piece: Piece) -> Iterator[Run]:
    if piece.title:
        yield "title", f"{piece.title}\n\n"
    if piece.logline:
        yield "direction", f"{piece.logline}\n\n"
    if piece.cast:
        yield "heading", "CHARACTERS\n\n"
        for role in piece.cast:
            yield "speaker", role.name
            yield "words", f", {role.description}\n"
        yield "words", "\n"


def _line(line: Line) -> Iterator[Run]:
    if isinstance(line, Speech):
        yield "speaker", line.speaker
        yield "words", ": "
        if line.parenthetical:
            yield "parenthetical", f"({line.parenthetical}) "
        yield "words", f"{line.text}\n"
    elif isinstance(line, Direction):
        bracketed = line.text if _IN_BRACKETS.fullmatch(line.text) else f"[{line.text}]"
        yield "direction", f"{bracketed}\n"
    else:
        yield "heading", f"{line.text}\n"
