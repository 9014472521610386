"""Cuts a transcript or a printed play into blocks, and says what each looks like."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import Literal

from msgspec import Struct

from mummery_engine.reading import labels
from mummery_engine.reading.cues import Convention, Cue, case_of
from mummery_engine.reading.passages import RUNS_ON

Look = Literal["speech", "heading", "bracketed", "bare", "cast", "apparatus", "note", "break"]

_BRACKETED = re.compile(r"(?:(?:\[[^\]]*+\]?|\((?:[^()]++|\([^()]*+\))*+\)?)[\s.]*+)++$")
_ONLY_ASIDES = re.compile(r"(?:\s*+(?:\[[^\]]*+\]|\([^)]*+\)))*+[\s.:]*+$")
_CUT_TO = re.compile(
    r"(?:[A-Z]+ )?(?:CUT|FADE|DISSOLVE) (?:BACK )?(?:TO|IN)(?: ?[:\-–—] *| (?=[IE]))"
)
_LABEL_STEMS = {"ACT", "Act", "SCE", "Sce", "INT", "EXT", "Ent", "Exi", "Exe", "Re-", "CUT", "FAD"}
_WIDEST_WRAP = 130
_LONGEST_LABEL = 120
_CUE_REACH = 20  # rows from a cue to its words
_SAMPLE = 3000  # rows


class Block(Struct, gc=False):
    """A paragraph, or in a text without blank lines, a line and those that carry it on."""

    look: Look
    row: int
    gap: int  # the blank lines above it
    text: str
    cue: str = ""


class Cutter:
    """Cuts one text into blocks. `lines` are its `rows`, stripped, and the last is blank."""

    def __init__(self, rows: list[str], lines: list[str], convention: Convention) -> None:
        self._rows = rows
        self._lines = lines
        self._convention = convention

    def blocks(self) -> list[Block]:
        """Return every block, in order."""
        blocks: list[Block] = []
        openings = [*self._openings(), (len(self._lines), 0, None)]
        for (row, gap, cue), (end, blank, _) in pairwise(openings):
            text = "\n".join(self._lines[row : end - blank])
            if cue:
                words = (cue["aside"] or "").lstrip(",") + text[cue.end() :]
                blocks.append(Block("speech", row, gap, words, cue["name"].strip()))
            else:
                self._add_uncued(blocks, _uncued(row, gap, text.rstrip()))
        return blocks

    def _openings(self) -> Iterator[tuple[int, int, Cue | None]]:
        """Yield each row that opens a block, with the gap above it and its cue."""
        cues, spaced = self._convention.cues, self._convention.spaced
        # Where blank lines part the speeches, few lines inside a paragraph need a closer look.
        stems = {cue["name"][:3] for cue in cues.values()} | _LABEL_STEMS
        gap, first, cue = 0, -1, None
        for row, line in enumerate(self._lines):
            if not line:
                gap += 1
                continue
            if gap or first < 0:
                found = cues.get(row)
                if not found or (not self._lines[row + 1] and found.end() == len(line)):
                    found = self._doubtful_cue(row)
            elif cue and spaced and line[:3] not in stems and ":" not in line:
                continue
            else:
                found = self._interruption(row, first, cue)
                if not found and self._carries_on(row, first, cue):
                    continue
            yield row, gap, found
            gap, first, cue = 0, row, found

    def _doubtful_cue(self, row: int) -> Cue | None:
        """Return the cue on a row that has a slip in it, or no words after it."""
        line, convention = self._lines[row], self._convention
        cue = convention.cues.get(row) or convention.match_slip(line)
        if not cue or self._lines[row + 1] or cue.end() < len(line):
            return cue
        if convention.apart:
            is_heading = line[:3].upper() in ("PRO", "EPI") and labels.HEADING.match(line)
            return None if is_heading else cue
        is_singer = (
            line.isupper()
            and line[-1] == "."
            and labels.PRONOUN.search("".join(self._lines[row + 2 : row + 3]))
        )
        is_cue = row in convention.cues and (convention.knows(cue["name"]) or is_singer)
        return cue if is_cue and not labels.HEADING.match(line) else None

    def _interruption(self, row: int, first: int, cue: Cue | None) -> Cue | None:
        """Return the cue on a row with no blank line above it, if it really is one."""
        convention, above = self._convention, self._lines[row - 1]
        found = (
            convention.match(self._lines[row]) if convention.spaced else convention.cues.get(row)
        )
        if not found or self._rows[row][0] == RUNS_ON:
            return None
        is_known = convention.knows(found["name"])
        awaits_words = self._awaits_words(row, first, cue)
        if convention.style == "colon" and (is_known or not awaits_words):
            is_likely = not convention.spaced or case_of(found["name"]) != "mixed"
            is_new = not self._wrapped or labels.ends_sentence(above) or found["name"].isupper()
            fits = not convention.alone or found.end() == len(self._lines[row])
            return found if is_known or (is_likely and is_new and fits) else None
        if awaits_words or (cue and self._hangs(row, first)):
            return None
        is_finished = labels.ends_sentence(above) or not cue
        if convention.spaced:
            is_plain = found["name"].isupper() or not cue
            is_cue = is_known and is_plain and is_finished and not labels.is_open(above)
            return found if is_cue else None
        is_likely = convention.distinctive or not self._wrapped
        return found if is_known or (is_finished and is_likely) else None

    def _carries_on(self, row: int, first: int, cue: Cue | None) -> bool:
        """Say whether a row without a cue belongs to the block that opened on row `first`."""
        line, above, spaced = self._lines[row], self._lines[row - 1], self._convention.spaced
        if self._rows[row][0] == RUNS_ON or (line[0].islower() and above[0] != "#"):
            return True
        if not cue and row == first + 1 and labels.HEADING.match(above):
            return labels.is_open(above) or (
                self._is_full(row - 1) and not labels.ends_sentence(above)
            )
        if not spaced or labels.ends_sentence(above):
            if labels.HEADING.match(line) or labels.ENTRANCE.match(line):
                return spaced and (not cue or self._is_full(row - 1))
            if labels.TRANSITION.match(line) or _CUT_TO.match(line):
                return not line.isupper() and self._is_full(row - 1)
        if spaced or labels.is_open(above) or self._awaits_words(row, first, cue):
            return True
        if line[0] in "[(" and _BRACKETED.match(line):
            return False
        is_below_cue = cue is not None and self._convention.alone
        is_verse = not cue and self._rows[row][0] == " " and not labels.ends_sentence(above)
        return is_below_cue or is_verse or self._hangs(row, first) or self._is_full(row - 1)

    def _add_uncued(self, blocks: list[Block], block: Block) -> None:
        """Add a block, or give it to a cue above whose speech is yet to come."""
        last = blocks[-1] if blocks else block
        is_below_cue = (
            last.cue and block.look in ("bare", "bracketed") and block.row < last.row + _CUE_REACH
        )
        if is_below_cue and (
            not last.text or (self._convention.apart and _ONLY_ASIDES.match(last.text))
        ):
            last.text += "\n" * (block.row - last.row - last.text.count("\n")) + block.text
        else:
            blocks.append(block)

    def _awaits_words(self, row: int, first: int, cue: Cue | None) -> bool:
        """Say whether the row above holds the block's cue and nothing else."""
        return cue is not None and row == first + 1 and cue.end() == len(self._lines[first])

    def _is_full(self, row: int) -> bool:
        """Say whether a row was broken because the next word would not fit."""
        following = self._lines[row + 1].partition(" ")[0]
        share = 0.88 if labels.ends_sentence(self._lines[row]) else 0.7
        return self._wrapped and len(self._rows[row]) + len(following) >= self._width * share

    def _hangs(self, row: int, first: int) -> bool:
        """Say whether a row is indented further than the first of its block."""
        indents = [len(self._rows[at]) - len(self._rows[at].lstrip()) for at in (row, first)]
        return indents[0] > indents[1]

    @cached_property
    def _width(self) -> int:
        lengths = sorted(map(len, self._rows[:_SAMPLE]))
        return lengths[len(lengths) * 99 // 100]

    @cached_property
    def _wrapped(self) -> bool:
        """Whether lines are broken at a margin, in mid-sentence."""
        return self._width <= _WIDEST_WRAP and any(
            line[:1].islower()
            and len(above) > self._width * 0.7
            and not self._convention.match(line)
            for above, line in pairwise(self._lines)
        )


def _uncued(row: int, gap: int, text: str) -> Block:
    """Make a block of text without a cue. `CUT TO: THE YARD` is a heading."""
    look = _look_of(text)
    if look == "bare" and (cut := _CUT_TO.match(text)) and (text := text[cut.end() :]):
        look = "heading" if text.isupper() else _look_of(text)
    return Block(look, row, gap, text)


def _look_of(text: str) -> Look:
    start = text[:_LONGEST_LABEL]
    if labels.CAST_LIST.match(start):
        return "cast"
    if start == text:
        if labels.APPARATUS.match(text):
            return "apparatus"
        if labels.RULE.match(text) or labels.TRANSITION.match(text):
            return "break"
    if labels.HEADING.match(text):
        return "heading"
    if labels.NOTE.match(text):
        return "note"
    return "bracketed" if _BRACKETED.match(text) else "bare"
