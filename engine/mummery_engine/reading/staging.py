"""Turns passages into the lines of a script: spoken words apart from directions, with sources."""

import re
from collections.abc import Mapping

from mummery_engine.lines import Direction, Heading, ScriptLine, Source, Speech
from mummery_engine.reading import labels
from mummery_engine.reading.names import EXTENSION
from mummery_engine.reading.passages import ASIDE_CLOSES, ASIDE_OPENS, Passage, Reading

_MARKED = rf"{ASIDE_OPENS}[^{ASIDE_CLOSES}]*+{ASIDE_CLOSES}"
_LITERAL = re.compile(rf"({_MARKED})([.,:;]?)")
# Printers leave the bracket open on a direction that ends a speech, as in "[Exit."
_ASIDES = re.compile(
    rf"({_MARKED}|\[[^\[\]]*+\]|\[[^\[\]]*+|\((?:[^()]++|\([^()]*+\))*+\))((?:[.,:;](?!\.))?)"
)
_OUTER_BRACKETS = re.compile(r"\((?P<inside>(?:[^()]++|\([^()]*+\))*+)\)?(?P<stop>\.?)\s*+")
_BETWEEN_DIRECTIONS = re.compile(r"(?<=[\])])(?=[.\s]*+[\[(])")
_ACT_AND_SCENE = {("act", "scene"), ("part", "scene")}


class Stage:
    """Builds the lines of the works in one file."""

    def __init__(self, reading: Reading, file: str) -> None:
        self._file = file
        self._numbers = reading.numbers
        self._literal = reading.literal
        self._round_is_spoken = False

    def lines(self, passages: list[Passage], speakers: Mapping[str, str]) -> tuple[ScriptLine, ...]:
        """Return a work's lines. `speakers` gives the name for each cue."""
        self._round_is_spoken = _prefers_square_brackets(passages)
        carried = _carried_on(passages)
        lines: list[ScriptLine] = []
        for index, passage in enumerate(passages):
            if passage.kind == "speech":
                self._speak(lines, speakers[passage.cue], passage, carried.get(index))
            elif passage.kind == "direction":
                self._direct(lines, passage.text, passage.row)
            elif passage.kind == "heading":
                self._head(lines, passage)
        return tuple(lines)

    def _speak(
        self, lines: list[ScriptLine], speaker: str, speech: Passage, more: list[Passage] | None
    ) -> None:
        asides: list[Passage] = []
        words, parenthetical = self._spoken(speech, asides)
        sources = self._sources(words, speech.row)
        for passage in more or ():
            sources += self._sources(self._spoken(passage, asides)[0], passage.row)
        if sources:
            lines.append(Speech(speaker, _joined(sources), parenthetical, tuple(sources)))
        elif parenthetical:
            action = f"{speaker} {parenthetical[0].lower()}{parenthetical[1:]}"
            self._direct(lines, action, speech.row)
        for passage in asides:
            self._direct(lines, passage.text, passage.row)

    def _spoken(self, passage: Passage, asides: list[Passage]) -> tuple[str, str]:
        """Return the words spoken, on their own rows, and the parenthetical that leads them.

        Other directions among them are added to `asides`.
        """
        text = passage.text
        if "[" not in text and "(" not in text and "]" not in text and ASIDE_OPENS not in text:
            return text, ""
        first, *rest = (_LITERAL if self._literal else _ASIDES).split(text)
        kept, parenthetical, row = [first], "", passage.row + first.count("\n")
        before = first.rstrip()[-1:]
        for bracket, mark, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            inside = bracket[1:-1] if bracket[-1] in f"]){ASIDE_CLOSES}" else bracket[1:]
            if bracket[0] == "(" and before and self._is_spoken(inside, before):
                kept.append(bracket + mark)
            else:
                if mark and before.isalnum():
                    _append_mark(kept, mark)
                    before = mark
                kept.append(" " + "\n" * bracket.count("\n"))
                if EXTENSION.fullmatch(inside):
                    pass
                elif before or parenthetical or passage.kind == "more":
                    asides.append(Passage("direction", row, inside))
                else:
                    parenthetical = " ".join(inside.split())
            kept.append(after)
            before = after.rstrip()[-1:] or before
            row += bracket.count("\n") + after.count("\n")
        words = "".join(kept)
        return words if self._literal else words.replace("]", ""), parenthetical

    def _is_spoken(self, inside: str, before: str) -> bool:
        """Say whether words in round brackets, after the character `before`, are said aloud."""
        if before in ".?!" and inside[:1].isupper() and not self._round_is_spoken:
            return False
        if labels.PERSONAL.search(inside):
            return True
        return self._round_is_spoken and before not in ".?!"

    def _direct(self, lines: list[ScriptLine], text: str, row: int) -> None:
        is_bracketed = text.startswith(("[", "("))
        for piece in _BETWEEN_DIRECTIONS.split(text) if is_bracketed else [text]:
            words = piece if self._literal and not is_bracketed else _unbracketed(piece)
            sources = self._sources(words, row)
            if sources and _is_direction(words := _joined(sources)):
                lines.append(Direction(words, tuple(sources)))
            row += piece.count("\n")

    def _head(self, lines: list[ScriptLine], passage: Passage) -> None:
        """Add a heading. An act and the scene that opens it share one."""
        sources = self._sources(_unbracketed(passage.text), passage.row)
        if not sources:
            return
        last = lines[-1] if lines else None
        if isinstance(last, Heading) and not self._literal and _opens(last.text, sources[0].text):
            *start, end = last.sources
            stopped = Source(end.text.rstrip(".:") + ".", end.file, end.line)
            sources = [*start, stopped, *sources]
            lines.pop()
        lines.append(Heading(_joined(sources), tuple(sources)))

    def _sources(self, text: str, row: int) -> list[Source]:
        file, numbers = self._file, self._numbers
        if "  " in text:
            text = _SPACES.sub(" ", text)
        if "\n" not in text:
            return [Source(words, file, numbers[row])] if (words := text.strip()) else []
        return [
            Source(words, file, numbers[at])
            for at, line in enumerate(text.split("\n"), row)
            if (words := line.strip())
        ]


_SPACES = re.compile("  +")


def _joined(sources: list[Source]) -> str:
    return sources[0].text if len(sources) == 1 else " ".join([run.text for run in sources])


def _carried_on(passages: list[Passage]) -> dict[int, list[Passage]]:
    """Return the passages that carry on each speech, by the speech's index."""
    carried: dict[int, list[Passage]] = {}
    speech = -1
    for index, passage in enumerate(passages):
        if passage.kind == "speech":
            speech = index
        elif passage.kind == "more":
            carried.setdefault(speech, []).append(passage)
    return carried


def _prefers_square_brackets(passages: list[Passage]) -> bool:
    """Say whether directions come in square brackets alone, so that round ones are spoken."""
    openings = "".join([passage.text.lstrip()[:1] for passage in passages[:2000]])
    return openings.count("[") > 10 * openings.count("(") + 10


def _append_mark(kept: list[str], mark: str) -> None:
    """Put the punctuation that follows a direction on the word before it."""
    index = next(at for at in range(len(kept) - 1, -1, -1) if kept[at].strip())
    words = kept[index].rstrip()
    kept[index] = words + mark + kept[index][len(words) :]


def _unbracketed(text: str) -> str:
    if "(" in text and (outer := _OUTER_BRACKETS.fullmatch(text, text.index("("))):
        before, inside = text[: outer.start()], outer["inside"]
        if not before.strip(". \n"):
            text = before.replace(".", "") + inside
    if "[" in text or "]" in text:
        text = text.replace(".].", ".").replace("[", "").replace("]", "")
    return text


def _is_direction(words: str) -> bool:
    if not words[0].isalnum() and not any(map(str.isalnum, words)):
        return False
    return len(words) > 40 or not labels.TRANSITION.match(words)


def _opens(first: str, second: str) -> bool:
    headings = labels.HEADING.match(first), labels.HEADING.match(second)
    kinds = tuple(heading and heading.lastgroup for heading in headings)
    return kinds in _ACT_AND_SCENE and "SCENE" not in first.upper()
