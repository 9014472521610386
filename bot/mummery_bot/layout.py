"""How a piece looks in Discord."""

import re
from collections.abc import Iterator
from zlib import crc32

from mummery_bot.cards import Card, fitted
from mummery_bot.markdown import LONGEST_NAME, literal, plain
from mummery_engine import Heading, Line, Piece, Speech
from mummery_engine.export.text import as_text, paragraphs

# Coloured text doesn't show on phones, but these do.
_MARKS = "🔴🔵🟡🟣🟢🟠🟤🟥🟦🟨🟪🟩🟧🟫"
_HUES = 7  # the circles; squares repeat their colours when a piece has more speakers
_LONGEST_FILENAME = 60
_QUESTION = "How much sense does it make? React from 1 (none) to 5 (perfect)."


def piece_card(piece: Piece) -> Card:
    """Return a piece as it is posted."""
    if piece.kind == "story":
        blocks = [*map(literal, paragraphs(piece.lines))]
    else:
        blocks = [*_script(piece)]
    card = fitted(piece.title, blocks, filename(piece, ".txt"), as_text(piece))
    seed = "" if piece.seed is None else f" · seed {piece.seed}"
    card.embed.set_footer(text=f"{plain(piece.corpus, LONGEST_NAME)}{seed}\n{_QUESTION}")
    return card


def filename(piece: Piece, suffix: str) -> str:
    """Return a name for a piece's file, in the letters that Discord keeps."""
    words = re.findall(r"[a-z0-9]+", piece.title.lower())
    return ("-".join(words)[:_LONGEST_FILENAME] or piece.kind) + suffix


def _script(piece: Piece) -> Iterator[str]:
    marks = _marks(piece)
    if piece.logline:
        yield _styled(piece.logline, "*")
    if piece.cast:
        yield "\n".join(
            f"{marks[role.name]} {_styled(role.name, '**')}, {literal(role.description)}"
            for role in piece.cast
        )
    heading = ""  # stays with the next line, so that a cut never leaves it dangling
    for line in piece.lines:
        if isinstance(line, Heading):
            heading += f"__{_styled(line.text, '**')}__\n"
        else:
            yield heading + _line(line, marks)
            heading = ""


def _line(line: Line, marks: dict[str, str]) -> str:
    if not isinstance(line, Speech):
        return _styled(line.text, "*")
    manner = f" *({literal(line.parenthetical)})*" if line.parenthetical else ""
    return f"{marks[line.speaker]} {_styled(line.speaker, '**')}{manner}\n{literal(line.text)}"


def _styled(text: str, style: str) -> str:
    escaped = literal(text)
    return escaped and f"{style}{escaped}{style}"


def _marks(piece: Piece) -> dict[str, str]:
    """Give each name the colour that it has in every piece, unless another here has taken it."""
    speakers = [line.speaker for line in piece.lines if isinstance(line, Speech)]
    marks: dict[str, str] = {}
    for name in sorted({*speakers, *(role.name for role in piece.cast)}):
        own = crc32(name.encode(errors="replace")) % _HUES
        choices = _MARKS[own:_HUES] + _MARKS[:own] + _MARKS[_HUES:]
        taken = [*marks.values()]
        marks[name] = min(choices, key=taken.count)
    return marks
