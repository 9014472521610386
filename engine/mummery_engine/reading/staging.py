"""Turns passages into the lines of a script, each with its sources."""

import re
from collections.abc import Mapping

from mummery_engine.lines import Direction, Heading, ScriptLine, Source, Speech
from mummery_engine.reading import labels
from mummery_engine.reading.asides import LONGEST_PARENTHETICAL, Asides, has_brackets
from mummery_engine.reading.passages import Passage, Reading

_OUTER_BRACKETS = re.compile(r"[.\s]*+\((?P<inside>(?:[^()]++|\([^()]*+\))*+)\)?(?P<stop>\.?)\s*+")
_BETWEEN_DIRECTIONS = re.compile(r"(?<=[\])])(?=[.\s]*+[\[(])")
_VERB = re.compile(r"(?:\w+ly )?(?!(?i:his|this)\b)\w[a-z]+[a-rtv-z]s\b")
_MOST_HEADING_ROWS = 9
_LONGEST_TRANSITION = 40
_SPACES = re.compile("  +")


class Stage:
    """Builds the lines of one work. `speakers` gives the name for each cue."""

    def __init__(self, reading: Reading, file: str, speakers: Mapping[str, str]) -> None:
        self._file = file
        self._speakers = speakers
        self._numbers = reading.numbers
        self._literal = reading.literal
        self._lines: list[ScriptLine] = []

    def lines(self, passages: list[Passage]) -> tuple[ScriptLine, ...]:
        """Return the lines that the passages make."""
        asides = Asides(passages, literal=self._literal)
        carried = _carried_on(passages)
        for index, passage in enumerate(passages):
            if index in carried:
                self._speak_in_parts([passage, *carried[index]], asides)
            elif passage.kind == "speech":
                self._speak_whole(passage, asides)
            elif passage.kind == "direction":
                self._direct(passage.text, passage.row)
            elif passage.kind != "more":
                self._head(passage)
        return tuple(self._lines)

    def _speak_whole(self, speech: Passage, asides: Asides) -> None:
        """Add a speech of one passage, by a short cut if it has at most a parenthetical."""
        if not has_brackets(speech.text):
            self._speak(speech.cue, self._sources(speech.text, speech.row), "")
        elif simple := asides.split_simple(speech.text):
            parenthetical, words = simple
            self._speak(speech.cue, self._sources(words, speech.row), parenthetical)
        else:
            self._speak_in_parts([speech], asides)

    def _speak(self, cue: str, sources: list[Source], parenthetical: str) -> None:
        if sources:
            words = _joined(sources)
            self._lines.append(Speech(self._speakers[cue], words, parenthetical, tuple(sources)))

    def _speak_in_parts(self, parts: list[Passage], asides: Asides) -> None:
        """Add a speech with its parenthetical, and then the directions that stood inside it."""
        cue = parts[0].cue
        sources: list[Source] = []
        before: list[Passage] = []
        after: list[Passage] = []
        for part in parts:
            words, leading, inner = asides.split(part)
            (after if sources else before).extend(leading)
            after += inner
            sources += self._sources(words, part.row)
        parenthetical = self._open_speech(cue, before[0], has_words=bool(sources)) if before else ""
        self._speak(cue, sources, parenthetical)
        for direction in before[1:] + after:
            self._direct(direction.text, direction.row)

    def _open_speech(self, cue: str, opening: Passage, *, has_words: bool) -> str:
        """Return a speech's parenthetical, or add it as a direction if it is long or alone."""
        parenthetical = " ".join(opening.text.split())
        if not self._literal:
            parenthetical = parenthetical.rstrip(":, ")
        is_long = len(parenthetical) > LONGEST_PARENTHETICAL and not self._literal
        if not parenthetical or (has_words and not is_long):
            return parenthetical
        action = opening.text
        if _VERB.match(action) or (not has_words and action[0].islower()):
            action = f"{self._speakers[cue]} {action[0].lower()}{action[1:]}"
        self._direct(action, opening.row)
        return ""

    def _direct(self, text: str, row: int) -> None:
        if self._literal:
            if sources := self._sources(text, row):
                self._lines.append(Direction(_joined(sources), tuple(sources)))
            return
        for piece in _BETWEEN_DIRECTIONS.split(text) if text[:1] in "[(" else [text]:
            sources = self._sources(_unbracketed(piece), row)
            if sources and _is_direction(words := _joined(sources)):
                self._lines.append(Direction(words, tuple(sources)))
            row += piece.count("\n")

    def _head(self, passage: Passage) -> None:
        text = passage.text if self._literal else _unbracketed(passage.text)
        sources = self._sources(text, passage.row)
        if not sources:
            return
        last = self._lines[-1] if self._lines else None
        has_room = isinstance(last, Heading) and len(last.sources) < _MOST_HEADING_ROWS
        if passage.kind == "subheading" and has_room:
            *start, end = self._lines.pop().sources
            sources = [*start, Source(end.text.rstrip(".:") + ".", end.file, end.line), *sources]
        self._lines.append(Heading(_joined(sources), tuple(sources)))

    def _sources(self, text: str, row: int) -> list[Source]:
        file, numbers = self._file, self._numbers
        if "  " in text or "\t" in text:
            text = _SPACES.sub(" ", text.replace("\t", " "))
        if "\n" not in text:
            return [Source(words, file, numbers[row])] if (words := text.strip()) else []
        return [
            Source(words, file, numbers[at])
            for at, line in enumerate(text.split("\n"), row)
            if (words := line.strip())
        ]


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


def _unbracketed(text: str) -> str:
    if "(" in text and (outer := _OUTER_BRACKETS.fullmatch(text)):
        text = "\n" * text.count("\n", 0, outer.start("inside")) + outer["inside"]
    elif text.count(")") > text.count("("):
        text = "".join(text.rsplit(")", 1))
    if "[" in text or "]" in text:
        text = text.lstrip(". ").replace(".].", ".").replace("[", "").replace("]", "")
    return text


def _is_direction(words: str) -> bool:
    if not words[0].isalnum() and not any(map(str.isalnum, words)):
        return False
    return len(words) > _LONGEST_TRANSITION or not labels.TRANSITION.match(words)
