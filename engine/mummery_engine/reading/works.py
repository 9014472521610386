"""Finds the works among a text's blocks, and leaves out what surrounds them."""

import re
from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from mummery_engine.reading import labels
from mummery_engine.reading.blocks import Block

_NEARBY = 6  # blocks
_LONGEST_TITLE = 90
_LONGEST_CLOSE = 2500  # characters of direction after the last speech
_SUBTITLE = re.compile(r"(?:an? )?(?:\w+ ){0,3}in \w+ (?:acts?|scenes)\b", re.IGNORECASE)
_SENTENCE_END = re.compile(r"[.?!…][\"”’')\]]*$")


class Stretch(Struct):
    """The blocks of one work."""

    title: str
    blocks: list[Block]


def find_works(blocks: list[Block], left_out: Counter[str]) -> list[Stretch]:
    """Return the works, adding the lines outside them to `left_out`."""
    cast = Counter(block.cue.upper() for block in blocks if block.cue)
    regulars = {name for name, count in cast.items() if count > 1}
    if sum(cast[name] for name in regulars) * 2 < cast.total():
        regulars = set(cast)
    works: list[Stretch] = []
    outside: list[Block] = []
    for part in _parts(blocks):
        start, end = _extent(part, regulars)
        outside += part[:start]
        if start < end:
            if not works or _opens_work(outside, part[start]):
                works.append(Stretch(_title(outside, is_first=not works), []))
            works[-1].blocks += part[start:end]
            _count(outside, "front matter", left_out)
            outside = part[end:]
    _count(outside, "end matter", left_out)
    return works


def _parts(blocks: list[Block]) -> Iterator[list[Block]]:
    """Split before each cast list, preface or set of notes, and where the acts start again."""
    start, has_acts = 0, False
    for index, block in enumerate(blocks):
        if block.look == "speech":
            continue
        is_first_act = block.look == "heading" and labels.FIRST_ACT.match(block.text)
        if is_first_act and has_acts and _restarts(block):
            yield blocks[start:index]
            start = index
        elif block.look in ("cast", "apparatus"):
            yield blocks[start:index]
            start, has_acts = index, False
        has_acts = has_acts or bool(is_first_act)
    yield blocks[start:]


def _restarts(first_act: Block) -> bool:
    """Tell `ACT I` and `ACT I, SCENE 1` from `ACT I, SCENE 2`."""
    return not re.search(r"(?i)scene (?!(?:i|1|one)\b)\w", first_act.text[:40])


def _extent(part: list[Block], regulars: set[str]) -> tuple[int, int]:
    """Return where the action of a part starts and ends: both at its end if it has none."""
    listed = _cast_list_end(part)
    spoken = [index for index in range(listed, len(part)) if part[index].cue.upper() in regulars]
    talk = [
        (this, following)
        for this, following in zip(spoken, spoken[1:], strict=False)
        if following - this <= _NEARBY
    ]
    is_aside = bool(part) and part[0].look == "apparatus"
    if not spoken or (is_aside and len(talk) < 2):
        return len(part), len(part)
    first, last = (talk[0][0], talk[-1][1]) if talk and is_aside else (spoken[0], spoken[-1])
    return _opening(part, listed, first), _close(part, last)


def _cast_list_end(part: list[Block]) -> int:
    """Return the index after a part's label, and after cast entries that look like speeches."""
    if not part or part[0].look not in ("cast", "apparatus"):
        return 0
    seen: set[str] = set()
    for index, block in enumerate(part[1:], 1):
        if part[0].look != "cast" or not block.cue or block.cue.upper() in seen:
            return index
        if labels.PERSONAL.search(block.text):
            return index
        seen.add(block.cue.upper())
    return len(part)


def _opening(part: list[Block], listed: int, first: int) -> int:
    """Return the index of the heading or direction that leads up to the first speech."""
    headings = [index for index in range(listed, first) if part[index].look == "heading"]
    kinds = {index: _heading_kind(part[index]) for index in headings}
    if acts := [index for index in headings if kinds[index] in ("act", "part")]:
        prologues = (at for at in acts[:-1] if kinds[at] == "part" and part[at + 1].cue)
        return next(prologues, acts[-1])
    if slugs := [index for index in headings if kinds[index] == "slug"]:
        return slugs[0]
    if scenes := [index for index in headings if kinds[index] or index > 0]:
        return scenes[-1]
    start = first
    while start > max(listed, first - _NEARBY) and _leads_in(part[start - 1], start == 1, listed):
        start -= 1
    return start


def _heading_kind(block: Block) -> str | None:
    heading = labels.HEADING.match(block.text)
    return heading.lastgroup if heading else None


def _leads_in(block: Block, is_top: bool, listed: int) -> bool:
    if block.look == "speech":
        return bool(block.text) and not (is_top and not _SENTENCE_END.search(block.text[-9:]))
    if block.look != "bare" or listed:
        return block.look == "bracketed"
    is_sentence = _SENTENCE_END.search(block.text[-9:]) and not block.text.isupper()
    return bool(is_sentence) and not labels.CREDIT.match(block.text)


def _close(part: list[Block], last: int) -> int:
    """Return the index after the last speech and the directions that follow it."""
    length = 0
    for index in range(last + 1, len(part)):
        block = part[index]
        length = 0 if block.look in ("speech", "heading") else length + len(block.text)
        is_title = block.gap > 1 and block.look == "bare" and _could_be_title(block)
        is_curtain = block.look == "break" and not block.text.endswith(":")
        if is_title or is_curtain or length > _LONGEST_CLOSE:
            return index
    return len(part)


def _opens_work(outside: list[Block], opening: Block) -> bool:
    is_first_act = opening.look == "heading" and labels.FIRST_ACT.match(opening.text)
    return bool(is_first_act) or any(block.look == "cast" for block in outside)


def _title(outside: list[Block], *, is_first: bool) -> str:
    """Return the title above a work's cast list or first act, or else at the top of the text."""
    end = next((at for at, block in enumerate(outside) if block.look == "cast"), len(outside))
    start = end
    while start > 0 and (_could_be_title(outside[start - 1]) or _is_byline(outside[start - 1])):
        start -= 1
    above = outside[start:end] if start or not is_first else outside[:1]
    titles = [block for block in above or outside[: int(is_first)] if _could_be_title(block)]
    if not titles:
        return ""
    block = max(titles, key=lambda block: block.gap)
    line = f"{block.cue}: {block.text}" if block.cue else block.text.partition("\n")[0]
    return " ".join(re.sub(r"(?i)^(?:#+ |title *:)", "", line).split()).rstrip(".:")


def _could_be_title(block: Block) -> bool:
    if block.text[:6].lower() == "title:":
        return True
    line = block.text.partition("\n")[0]
    if block.look == "heading":
        return _heading_kind(block) is None
    is_sentence = line.endswith(".") and not line.isupper()
    is_short = len(line) <= _LONGEST_TITLE and block.text.count("\n") < 3
    return block.look in ("bare", "speech") and is_short and not (is_sentence or _is_byline(block))


def _is_byline(block: Block) -> bool:
    return bool(labels.CREDIT.match(block.text) or _SUBTITLE.match(block.text))


def _count(blocks: list[Block], what: str, left_out: Counter[str]) -> None:
    if blocks:
        left_out[what] += sum(block.text.count("\n") + 1 for block in blocks)
