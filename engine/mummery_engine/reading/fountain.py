"""Reads Fountain (fountain.io/syntax).

screenplain parses it too, but does not say which line an element came from.
"""

import re
from collections import Counter
from collections.abc import Iterator

from mummery_engine.reading.cues import could_be_name
from mummery_engine.reading.passages import RUNS_ON, Reading
from mummery_engine.reading.screenplay import Screenplay, is_transition, split_cue

_ESCAPABLE, _STAND_INS = "\\*_[]", "\x04\x05\x06\x07\x08"
_ESCAPED = re.compile(r"\\([\\*_\[\]])")
_UNESCAPE = str.maketrans(_STAND_INS, _ESCAPABLE)
_BONEYARD_MARK = re.compile(r"(/\*|\*/)")
_NOTE = re.compile(r"\[\[(?:[^\[\]]++|\[(?!\[)|\](?!\]))*+\]\]")
_STARRED = re.compile(r"\*(\*{0,2}+)(?! )(?P<words>[^*\n]++)(?<! )\*\1")
_UNDERLINED = re.compile(r"_(?![ _])(?P<words>[^_\n]++)(?<! )_")
_TITLE_KEYS = r"title|credit|authors?|source|notes|(?:draft )?date|contact|copyright|revision"
TITLE_PAGE = re.compile(rf"\n*+(?:{_TITLE_KEYS}):.*+(?:\n.++)*+", re.IGNORECASE)
_TITLE = re.compile(r"^title:[ \t]*+(?:\n[ \t]++)?(.*)", re.IGNORECASE | re.MULTILINE)
_HEADING = re.compile(r"\.(?![.\s])|(?=(?:int|ext|est|int\.?/ext|i\.?/e)[. ])", re.IGNORECASE)
_SCENE_NUMBER = re.compile(r" #[^#\s]++#$")
_CUE = re.compile(r"[^\W_][^(^:!?…]{0,300}+(?:\([^()]*+\) *+)*+\^?")
_PARENTHETICAL = re.compile(r"\((?:[^()]++|\([^()]*+\))*+\)")

Paragraph = tuple[int, list[str]]


def read_fountain(text: str) -> Reading:
    """Return the screenplay in a Fountain text."""
    play = Screenplay()
    text = _without_marks(text).replace("\t", "    ")
    if page := TITLE_PAGE.match(text):
        play.title = title[1].strip() if (title := _TITLE.search(page[0])) else ""
        play.left_out["front matter"] += page[0].count("\n") + 1
        text = "\n" * page[0].count("\n") + text[page.end() :]
    paragraphs = list(_paragraphs(text))
    cues = _cues(paragraphs)
    for row, lines in paragraphs:
        if len(lines) > 1 and lines[0] in cues:
            _add_speech(play, row, lines)
        else:
            _add_unspoken(play, row, lines)
    return play.reading("Fountain")


def _without_marks(text: str) -> str:
    """Drop the boneyard, notes and emphasis. Control characters hide escaped marks meanwhile."""
    text = _ESCAPED.sub(lambda escaped: _STAND_INS[_ESCAPABLE.index(escaped[1])], text)
    text = _NOTE.sub(lambda note: _blanked(note[0]), _without_boneyard(text))
    for emphasis in (_STARRED, _STARRED, _UNDERLINED):  # stars may be inside stars
        text = emphasis.sub(r"\g<words>", text)
    return text.translate(_UNESCAPE) if any(mark in text for mark in _STAND_INS) else text


def _blanked(text: str) -> str:
    """Return what keeps the rows of a cut in place, without ending the paragraph around it."""
    return f"\n{RUNS_ON}" * text.count("\n")


def _without_boneyard(text: str) -> str:
    kept: list[str] = []
    buried: list[str] = []
    depth = 0
    for piece in _BONEYARD_MARK.split(text):
        depth += piece == "/*"
        (buried if depth else kept).append(piece)
        if depth and piece == "*/":
            depth -= 1
            if not depth:
                kept.append("\n" * "".join(buried).count("\n"))
                buried = []
    return "".join(kept + buried)


def _paragraphs(text: str) -> Iterator[Paragraph]:
    """Yield each run of stripped lines. Inside a speech, two spaces stand for an empty line."""
    rows = [*text.split("\n"), ""]
    if text.count(" \n") == text.count("\n"):  # an editor has left spaces on every line
        rows = [row.rstrip(" ") for row in rows]
    lines: list[str] = []
    for row, line in enumerate(map(str.strip, rows)):
        if line or (lines and rows[row] and _is_held_open(rows[row], rows[row + 1], lines)):
            lines.append(line)
        elif lines:
            yield row - len(lines), lines
            lines = []


def _is_held_open(blank: str, below: str, lines: list[str]) -> bool:
    if blank[0] == RUNS_ON:
        return below[:1] == RUNS_ON
    return blank == "  " and len(lines) > 1 and not below.partition("(")[0].isupper()


def _cues(paragraphs: list[Paragraph]) -> set[str]:
    """Return the first lines that are cues: forced, in capitals, or plainly a speaker's name."""
    firsts = Counter([lines[0] for _, lines in paragraphs if len(lines) > 1])
    names = {
        line: split_cue(line)[0]
        for line in firsts
        if _CUE.fullmatch(line) and not _HEADING.match(line)
    }
    cast = {name for name in names.values() if name.isupper()}
    if not cast:
        likely = [line for line, name in names.items() if _is_name(name)]
        if any(firsts[line] > 1 for line in likely):
            cast = {names[line].upper() for line in likely}
    forced = {line for line in firsts if line[0] == "@"}
    return forced | {line for line, name in names.items() if name.upper() in cast}


def _is_name(name: str) -> bool:
    return name.count(" ") < 3 and name[-1].isalnum() and could_be_name(name)


def _add_speech(play: Screenplay, row: int, lines: list[str]) -> None:
    play.cue(row, lines[0].removeprefix("@"))
    for at, line in enumerate(lines[1:], row + 1):
        if line[:1] == "(" and _PARENTHETICAL.fullmatch(line):
            play.parenthetical(at, line)
        elif line:
            play.dialogue(at, line.removeprefix("~"))


def _add_unspoken(play: Screenplay, first: int, lines: list[str]) -> None:
    """Add a paragraph's heading and action, and count what only organises the script."""
    action: list[str] = []
    for row, line in enumerate(lines, first):
        if unprinted := _unprinted(line):
            play.left_out[unprinted] += 1
            line = ""
        elif row == first and (heading := _HEADING.match(line)):
            play.heading(row, _SCENE_NUMBER.sub("", line[heading.end() :]))
            line = ""
        action.append(_unforced(line))
    if any(action):
        play.action(first, "\n".join(action))


def _unforced(line: str) -> str:
    """Return action without the marks of `>centred text<`, `!forced action` or a `~lyric`."""
    if line.startswith(">"):
        return line[1:-1]
    return line[1:] if line.startswith(("!", "~")) else line


def _unprinted(line: str) -> str:
    """Return what a line is to be left out as, or nothing if it is kept."""
    if line.startswith(("#", "=")):
        return "outline"
    is_forced = line.startswith(">") and not line.endswith("<")
    return "transitions" if is_forced or (line[:1] != "!" and is_transition(line)) else ""
