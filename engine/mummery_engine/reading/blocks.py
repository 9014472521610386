"""Cuts a transcript or a printed play into blocks, and says what each looks like."""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import Literal

from msgspec import Struct

from mummery_engine.reading import labels
from mummery_engine.reading.cues import Convention, find_convention

Look = Literal["speech", "heading", "bracketed", "bare", "cast", "apparatus", "note", "break"]

_FINAL_MARKS = ".?!…])\"”’'»-—"
_BRACKETED = re.compile(r"(?:(?:\[[^\]]*+\]?|\((?:[^()]++|\([^()]*+\))*+\)?)[\s.]*+)++$")
_ONLY_ASIDES = re.compile(r"(?:\s*+(?:\[[^\]]*+\]|\([^)]*+\)))*+[\s.:]*+$")
_WIDEST_WRAP = 100
_LONGEST_LABEL = 120


class Block(Struct, gc=False):
    """A paragraph, or in a text without blank lines, a line and those that carry it on."""

    look: Look
    row: int
    gap: int  # the blank lines above it
    text: str
    cue: str = ""


class Page:
    """A text, and what its lines show of how it was typed."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.rows = text.split("\n")
        self.lines = [row.strip() for row in self.rows]
        ends = accumulate(len(row) + 1 for row in self.rows)
        self.starts = [
            end - 1 - len(row.lstrip()) for row, end in zip(self.rows, ends, strict=True)
        ]

    def convention(self) -> Convention | None:
        """Return the way the text cues its speeches."""
        starts = [start for start, line in zip(self.starts, self.lines, strict=True) if line]
        return find_convention(self.text, starts)


class Cutter:
    """Cuts one page into blocks, by its convention."""

    def __init__(self, page: Page, convention: Convention) -> None:
        self._page = page
        self._convention = convention
        self._width = max(map(len, page.rows))
        self._spaced, self._alone = self._layout()
        self._wrapped = self._width <= _WIDEST_WRAP and self._breaks_sentences()

    def blocks(self) -> list[Block]:
        """Return every block, in order."""
        text, starts = self._page.text, self._page.starts
        openings = list(self._openings())
        ends = [*(starts[row] for row, _, _ in openings[1:]), len(text)]
        blocks: list[Block] = []
        for (row, gap, cue), end in zip(openings, ends, strict=False):
            if cue:
                words = (cue["aside"] or "") + text[cue.end() : end].rstrip()
                blocks.append(Block("speech", row, gap, words, cue["name"].strip()))
                continue
            words = text[starts[row] : end].rstrip()
            look = _look_of(words)
            if look in ("bare", "bracketed") and blocks and self._awaits_words(blocks[-1], words):
                last = blocks[-1]
                last.text += "\n" * (row - last.row - last.text.count("\n")) + words
            else:
                blocks.append(Block(look, row, gap, words))
        return blocks

    def _openings(self) -> Iterator[tuple[int, int, re.Match[str] | None]]:
        """Yield each row that opens a block, with the gap above it and its cue."""
        text, starts, match = self._page.text, self._page.starts, self._convention.match
        gap, first, cue, cue_end = 1, 0, None, 0
        for row, line in enumerate(self._page.lines):
            if not line:
                gap += 1
                continue
            start = starts[row]
            if gap:
                found = self._opening_cue(row)
            elif start < cue_end:
                continue
            elif not (found := match(text, start)) or not self._interrupts(found, row, cue):
                if self._carries_on(row, first, cue):
                    continue
                found = None
            yield row, gap, found
            gap, first, cue, cue_end = 0, row, found, found.end() if found else 0

    def _opening_cue(self, row: int) -> re.Match[str] | None:
        text, start, convention = self._page.text, self._page.starts[row], self._convention
        cue = convention.match(text, start) or convention.match_slip(text, start)
        if not cue or self._page.lines[row + 1]:
            return cue
        is_alone = cue.end() >= start + len(self._page.lines[row])
        if is_alone and not convention.knows(cue["name"]) and not self._alone:
            return None
        return None if is_alone and labels.HEADING.match(text, start) else cue

    def _interrupts(self, found: re.Match[str], row: int, cue: re.Match[str] | None) -> bool:
        """Say whether what looks like a cue, with no blank line above it, really is one."""
        above, name = self._page.lines[row - 1], found["name"]
        if cue and cue.end() >= self._page.starts[row - 1] + len(above):
            return False
        is_known, is_finished = self._convention.knows(name), above[-1] in _FINAL_MARKS
        if not self._spaced:
            if self._convention.distinctive and not self._wrapped:
                return True
            return is_known or (is_finished and (self._convention.distinctive or not cue))
        is_plain = self._convention.style == "colon" or name.isupper()
        return is_known and is_plain and (is_finished or not cue) and not _is_open(above)

    def _carries_on(self, row: int, first: int, cue: re.Match[str] | None) -> bool:
        """Say whether a row without a cue belongs to the block that opened on row `first`."""
        lines = self._page.lines
        line, above = lines[row], lines[row - 1]
        if line[0].islower():
            return True
        if not cue and row == first + 1 and labels.HEADING.match(above):
            return self._is_full(row - 1) and above[-1] not in _FINAL_MARKS
        if not self._spaced or above[-1] in _FINAL_MARKS:
            if labels.HEADING.match(line) or (line[0] in "ER" and labels.ENTRANCE.match(line)):
                return self._spaced and (not cue or self._is_full(row - 1))
            if line.isupper() and labels.TRANSITION.match(line):
                return False
        if self._spaced or _is_open(above):
            return True
        if line[0] in "[(":
            return False
        is_hanging = self._indent(row) > self._indent(first)
        return is_hanging or self._is_full(row - 1) or (cue is not None and self._alone)

    def _awaits_words(self, block: Block, words: str) -> bool:
        """Say whether a block is a cue whose speech is yet to come."""
        if block.look != "speech" or len(block.text) > _LONGEST_LABEL:
            return False
        return not block.text or (self._alone and _ONLY_ASIDES.match(block.text) is not None)

    def _is_full(self, row: int) -> bool:
        """Say whether a row was broken because the next word would not fit."""
        following = self._page.lines[row + 1].partition(" ")[0]
        return self._wrapped and len(self._page.rows[row]) + len(following) >= self._width * 0.85

    def _indent(self, row: int) -> int:
        return len(self._page.rows[row]) - len(self._page.rows[row].lstrip())

    def _layout(self) -> tuple[bool, bool]:
        """Say whether most cues follow a blank line, and whether most have a line to themselves."""
        page, convention = self._page, self._convention
        count = spaced = alone = 0
        for row in range(1, len(page.lines), len(page.lines) // 1000 * 6 + 1):
            cue = convention.match(page.text, page.starts[row]) if page.lines[row] else None
            if cue and (convention.distinctive or convention.knows(cue["name"])):
                count += 1
                spaced += not page.lines[row - 1]
                alone += cue.end() >= page.starts[row] + len(page.lines[row])
        return spaced > count * 0.7, alone > count * 0.5

    def _breaks_sentences(self) -> bool:
        lines = self._page.lines
        return any(
            line[:1].islower()
            and len(above) > self._width * 0.7
            and not self._convention.pattern.match(f"{line}\n")
            for above, line in zip(lines, lines[1:], strict=False)
        )


def _is_open(line: str) -> bool:
    return line.rfind("[") > line.rfind("]") or line.rfind("(") > line.rfind(")")


def _look_of(words: str) -> Look:
    if labels.CAST_LIST.match(words):
        return "cast"
    if len(words) < _LONGEST_LABEL:
        if labels.APPARATUS.match(words):
            return "apparatus"
        if labels.RULE.match(words) or labels.TRANSITION.match(words):
            return "break"
    if labels.HEADING.match(words):
        return "heading"
    if labels.NOTE.match(words):
        return "note"
    return "bracketed" if _BRACKETED.match(words) else "bare"
