"""Reads screenplays whose elements are told apart by how far they are indented."""

import re
from collections import Counter
from itertools import chain, pairwise

from msgspec import Struct

from mummery_engine.reading import labels
from mummery_engine.reading.cues import could_be_name
from mummery_engine.reading.passages import RUNS_ON, Reading
from mummery_engine.reading.screenplay import Screenplay, is_transition, split_cue

_FURNITURE = re.compile(
    rf"(?:\d+[A-Z]? ++)?\(?(?:MORE|CONTINUED)\)?:?(?: *+\(\d+\))?(?: ++\d+[A-Z]?\.?)?$|\*$"
    rf"|(?i:{labels.PAGE_NUMBER.pattern})|.*\d/\d.*   \d{{1,3}}[A-Z]?\.$"
)
_TIME_OF_DAY = re.compile(r"[-–—] (?:DAY|NIGHT|DAWN|DUSK|MORNING|EVENING|LATER|CONTINUOUS)$")
_COLUMNS = re.compile(r"(\S.{0,40}?) {6,}+(\S.{0,40})")
_SLACK = 3  # columns by which lines of one kind may differ
_SAMPLE = 3000  # rows
_LONGEST_TITLE_PAGE = 80  # lines
_FULL_LINE = 45  # characters, past which a line of action may have been wrapped
_CUE_INSET, _SPEECH_INSET = 20, 10  # columns from the margin


class _Line(Struct, gc=False):
    row: int
    indent: int
    text: str
    has_gap: bool  # there is a blank line above


def read_indented(text: str) -> Reading | None:
    """Return the screenplay in a text, or None if the text is not laid out as one."""
    if (text.count("\n    ") + text.count("\n\t")) * 8 <= text.count("\n"):
        return None
    rows = text.expandtabs().split("\n")
    columns = _columns(_lines(rows[:_SAMPLE], Counter()))
    if columns is None:
        return None
    play = Screenplay()
    lines = _one_column(_lines(rows, play.left_out), columns[0])
    _Walk(play, *columns).take(lines)
    return play.reading("screenplay", literal=False)


def _lines(rows: list[str], left_out: Counter[str]) -> list[_Line]:
    """Return the lines that have text, less page numbers, `(MORE)` and revision marks."""
    lines: list[_Line] = []
    has_gap = True
    for row, raw in enumerate(rows):
        text = raw.strip()
        if not text:
            has_gap = True
        elif raw[0] == RUNS_ON and lines:
            lines.append(_Line(row, lines[-1].indent, text, False))
        elif text[-1] in ".:)*0123456789D" and _is_furniture(raw, has_gap, lines):
            left_out["page numbers and headers"] += 1
        else:
            indent = len(raw) - len(raw.lstrip())
            lines.append(_Line(row, indent, text.removesuffix(" *").rstrip(), has_gap))
            has_gap = False
    return lines


def _is_furniture(row: str, has_gap: bool, above: list[_Line]) -> bool:
    text = row.strip()
    if len(text) > 90 or (len(text) > 24 and "   " not in text) or not _FURNITURE.match(text):
        return False
    may_be_spoken = not has_gap or (bool(above) and above[-1].text.isupper())  # as "42." is
    return len(row) > 50 or not (may_be_spoken and labels.PAGE_NUMBER.match(text))


def _columns(lines: list[_Line]) -> tuple[int, int] | None:
    """Return the indents of action and of dialogue, if most cues stand over indented speech."""
    below = Counter(
        following.indent
        for line, following in pairwise([line for line in lines if line.text[0] != "("])
        if line.indent > following.indent + 1 and _is_name(line.text)
    )
    if not below:
        return None
    speech, count = below.most_common(1)[0]
    indents = Counter(line.indent for line in lines if not labels.NUMBERED_SCENE.match(line.text))
    left = [indent for indent, _ in indents.most_common() if indent < speech - _SLACK]
    has_slugs = any(labels.heading_kind(line.text) == "slug" for line in lines)
    margin = left[0] if left else min(speech - _SLACK - 1, 0)
    is_inset = speech - margin > _SLACK * 2 or (has_slugs and bool(left))
    is_talk = count * 25 > len(lines) and indents[speech] * 8 > len(lines)
    return (margin, speech) if is_inset and (is_talk or (has_slugs and count > 1)) else None


def _is_name(text: str) -> bool:
    if len(text) > 70 or text[-1] in "!?,-…" or text[0] in "(#":
        return False
    name = split_cue(text)[0].rstrip(":.")
    if ")" in name:
        return False
    return (name.isupper() or (name.count(" ") < 4 and text[-1] != ".")) and could_be_name(name)


def _one_column(lines: list[_Line], margin: int) -> list[_Line]:
    """Put speeches that are printed side by side one under the other."""
    ordered: list[_Line] = []
    right: list[_Line] = []
    cut = 0
    for line in lines:
        if line.has_gap:
            ordered += right
            right, cut = [], _second_column(line) if "      " in line.text else 0
        if cut:
            whole = " " * line.indent + line.text
            at = whole.rfind("  ", 0, cut) + 1 or len(whole)
            for column, text in ((ordered, whole[:at].strip()), (right, whole[at:].strip())):
                if text:
                    indent = margin + (_CUE_INSET if line.has_gap else _SPEECH_INSET)
                    column.append(_Line(line.row, indent, text, line.has_gap))
        else:
            ordered.append(line)
    return ordered + right


def _second_column(line: _Line) -> int:
    """Return the column at which the second of two cues starts, or 0 if there are not two."""
    pair = _COLUMNS.fullmatch(line.text)
    is_dual = pair and line.text.isupper() and _is_name(pair[1]) and _is_name(pair[2])
    return line.indent + pair.start(2) if pair and is_dual else 0


class _Walk:
    """Sorts lines into a screenplay's elements."""

    def __init__(self, play: Screenplay, margin: int, speech: int) -> None:
        self._play = play
        self._margin = margin
        self._speech = speech
        self._speaker = ""  # whose speech the last element was

    def take(self, lines: list[_Line]) -> None:
        """Add all the lines that follow the title page."""
        at = self._skip_title_page(lines)
        while at < len(lines):
            if self._is_cue(lines, at):
                at = self._take_speech(lines, at)
            else:
                at = self._take_paragraph(lines, at)

    def _skip_title_page(self, lines: list[_Line]) -> int:
        """Return the index of the first heading, or else of the first action or speech."""
        top = range(min(len(lines), _LONGEST_TITLE_PAGE))
        talk = next((at for at in top if self._is_cue(lines, at)), len(top))
        texts = (labels.without_scene_number(line.text) for line in lines[:talk])
        headings = (at for at, text in enumerate(texts) if labels.heading_kind(text))
        actions = (at for at in range(talk) if self._is_action(lines[at]))
        start = next(chain(headings, actions), talk)
        if start:
            self._play.title = "" if is_transition(lines[0].text) else lines[0].text.strip('#"“” ')
            self._play.left_out["front matter"] += start
        return start

    def _is_action(self, line: _Line) -> bool:
        is_sentence = not line.text.isupper() and labels.ends_sentence(line.text)
        return line.indent <= self._margin + _SLACK and (is_sentence or len(line.text) > _FULL_LINE)

    def _is_cue(self, lines: list[_Line], at: int) -> bool:
        line = lines[at]
        if line.indent <= self._margin + _SLACK or at + 1 == len(lines) or not _is_name(line.text):
            return False
        below = lines[at + 1]
        if below.text[0] == "(":
            return line.indent > self._speech + 1 or (line.has_gap and not below.has_gap)
        if abs(below.indent - self._speech) <= _SLACK:
            return line.indent > below.indent + 1
        is_under = self._margin < below.indent < line.indent and not below.has_gap
        return (
            is_under and split_cue(line.text)[0].isupper() and not labels.CREDIT.match(below.text)
        )

    def _take_speech(self, lines: list[_Line], at: int) -> int:
        cue, end = lines[at], at + 2
        while end < len(lines) and self._is_speech(lines, end):
            end += 1
        name = split_cue(cue.text)[0]
        if name != self._speaker or "CONT" not in cue.text.upper().removeprefix(name):
            self._play.cue(cue.row, cue.text)
        self._speaker = name
        if lines[at + 1].text[0] == "(":
            self._play.drop_manner()
        self._play.dialogue(lines[at + 1].row, _joined(lines[at + 1 : end]))
        return end

    def _is_speech(self, lines: list[_Line], at: int) -> bool:
        line = lines[at]
        if abs(line.indent - self._speech) <= 1:
            return not (line.has_gap and (is_transition(line.text) or self._is_cue(lines, at)))
        if line.indent <= self._margin or self._is_cue(lines, at) or is_transition(line.text):
            return False
        return not line.has_gap or (line.text[0] == "(" and line.indent > self._speech)

    def _take_paragraph(self, lines: list[_Line], at: int) -> int:
        first, end = lines[at], at + 1
        text = labels.without_scene_number(first.text)
        is_heading = labels.HEADING.match(text) or (text.isupper() and _TIME_OF_DAY.search(text))
        is_cut = len(text) < 40 and labels.TRANSITION.match(text)
        while end < len(lines) and not (lines[end].has_gap or is_cut or self._is_cue(lines, end)):
            following = lines[end].text
            is_wrapped = len(text) > _FULL_LINE and text.isupper() == following.isupper()
            if (is_heading and not is_wrapped) or labels.heading_kind(following) == "slug":
                break
            end += 1
        words = text + _joined(lines[at:end])[len(first.text) :]
        self._speaker = ""
        if is_heading:
            self._play.heading(first.row, words.lstrip("# "))
        elif is_cut or (text.isupper() and (first.indent > self._speech + 20 or text == "THE END")):
            self._play.left_out["transitions"] += 1
        else:
            self._play.action(first.row, words)
        return end


def _joined(lines: list[_Line]) -> str:
    """Join lines so that each stays on its row."""
    if len(lines) == 1:
        return lines[0].text
    rest = ["\n" * (line.row - above.row) + line.text for above, line in pairwise(lines)]
    return lines[0].text + "".join(rest)
