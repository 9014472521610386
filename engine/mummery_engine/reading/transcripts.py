"""Reads transcripts and printed plays, whatever they were wrapped in."""

import re
from collections import Counter
from collections.abc import Iterator

from mummery_engine.reading import labels
from mummery_engine.reading.blocks import Block, Cutter
from mummery_engine.reading.cues import Convention, find_convention
from mummery_engine.reading.headings import heading_passages, lacks_place, setting_passages
from mummery_engine.reading.long_cues import mend_long_cues
from mummery_engine.reading.passages import Manuscript, Passage, Reading
from mummery_engine.reading.typography import without_typography
from mummery_engine.reading.uncued import Verdict, judge_uncued
from mummery_engine.reading.works import find_works

_SONG = re.compile(r"(?:THE )?(?:SONG|AIR)\.?(?=\n|$)", re.IGNORECASE)
_QUOTATION_MARK = re.compile('["“”]')
_LOCATION = re.compile(r"\[[^\W\d][^\[\].?!\n]{0,50}\]$")


def read_transcript(text: str) -> Reading:
    """Return the works in a text. There are none if it is prose, or has no speakers."""
    rows = without_typography(text).split("\n")
    lines = list(map(str.strip, rows))
    convention = find_convention(lines)
    blocks = Cutter(rows, lines, convention).blocks() if convention else []
    if not convention or not _is_dialogue(blocks, convention):
        return Reading("transcript", [])
    reading = Reading("play" if convention.style in ("stop", "break") else "transcript", [])
    if convention.style == "colon":
        _mark_locations(blocks)
        _unquote(blocks)
    elif convention.style == "stop":
        mend_long_cues(blocks, alone=convention.alone)
    for work in find_works(blocks, reading.left_out):
        passages = list(_passages(work.blocks, reading))
        reading.manuscripts.append(Manuscript(work.title, passages, work.cast_list))
    return reading


def _is_dialogue(blocks: list[Block], convention: Convention) -> bool:
    """Tell a script from prose in which a few paragraphs happen to start like cues."""
    cast = Counter([block.cue.upper() for block in blocks if block.cue and block.text])
    prose = sum([block.look == "bare" for block in blocks])
    recurring = [count for count in cast.values() if count > 1]
    if len(recurring) > 1 and sum(recurring) * 4 >= max(prose, cast.total()):
        return True
    return cast.total() >= max(prose, 1) and (convention.distinctive or bool(recurring))


def _mark_locations(blocks: list[Block]) -> None:
    """Read `[Bridge]` as a heading in a text whose directions are in round brackets."""
    square = [block for block in blocks if block.look == "bracketed" and block.text[0] == "["]
    places = [block for block in square if _LOCATION.match(block.text) and block.text[1].isupper()]
    rounded = sum(block.text.startswith("(") or "\n(" in block.text for block in blocks)
    if len(places) > max(2, len(square) * 0.9) and rounded * 3 > len(square):
        for block in places:
            block.look = "heading"


def _unquote(blocks: list[Block]) -> None:
    """Take the quotation marks off, in a text that puts them round every speech."""
    speeches = [block for block in blocks if block.cue]
    quoted = [block for block in speeches if block.text.rstrip().endswith(('"', "”"))]
    if len(quoted) > len(speeches) * 0.8:
        for block in quoted:
            block.text = _QUOTATION_MARK.sub("", block.text)


def _passages(blocks: list[Block], reading: Reading) -> Iterator[Passage]:
    verdicts = judge_uncued(blocks)
    has_speaker, above = False, None
    for index, block in enumerate(blocks):
        if block.cue:
            has_speaker = True
            yield Passage("speech", block.row, block.text, block.cue)
        elif block.look == "heading":
            has_speaker = False
            yield from heading_passages(block, above)
        elif block.look in ("note", "break"):
            reading.left_out["transitions" if block.look == "break" else "footnotes"] += 1
            continue
        elif above and reading.format == "play" and not has_speaker and _awaits_place(above):
            yield from setting_passages(block)
        else:
            yield from _uncued(block, verdicts.get(index), has_speaker, reading.left_out)
        above = block


def _awaits_place(block: Block) -> bool:
    return lacks_place(block) and labels.heading_kind(block.text) != "part"


def _uncued(
    block: Block, verdict: Verdict | None, has_speaker: bool, left_out: Counter[str]
) -> Iterator[Passage]:
    song = _SONG.match(block.text)
    words = block.text[song.end() :] if song else block.text
    if labels.PAGE_NUMBER.match(words):
        left_out["page numbers and headers"] += 1
    elif verdict == "verse" and not has_speaker and labels.PRONOUN.search(words):
        left_out["verse without a speaker"] += words.count("\n") + 1
    elif verdict in ("more", "verse") and has_speaker:
        yield Passage("more", block.row, words)
    else:
        yield Passage("direction", block.row, words)
