"""Finds the works among a text's blocks, and leaves out what surrounds them."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise

from msgspec import Struct

from mummery_engine.reading import labels
from mummery_engine.reading.blocks import Block

_NEARBY = 6  # blocks
_LONGEST_TITLE = 90
_LONGEST_ENTRY = 200  # characters in a cast list
_LONGEST_CLOSE = 2500  # characters of direction after the last speech
_SUBTITLE = re.compile(r"(?:an? )?(?:\w+ ){0,3}in \w+ (?:acts?|scenes)\b", re.IGNORECASE)
_TITLE_LABEL = re.compile(r"^(?:#+ |title *:)", re.IGNORECASE)


class Stretch(Struct):
    """The blocks of one work."""

    title: str
    cast_list: str
    blocks: list[Block]


def find_works(blocks: list[Block], left_out: Counter[str]) -> list[Stretch]:
    """Return the works, adding the lines outside them to `left_out`."""
    parts = list(_parts(blocks))
    works: list[Stretch] = []
    outside: list[Block] = []
    for part, is_action in zip(parts, _which_are_action(parts), strict=True):
        start, end = _extent(part) if is_action else (len(part), len(part))
        outside += part[:start]
        if start < end:
            if not works or _opens_work(outside, part[start]):
                works.append(Stretch(_title(outside, is_first=not works), _cast_list(outside), []))
            works[-1].blocks += part[start:end]
            _count(outside, "front matter", left_out)
            outside = part[end:]
    _count(outside, "end matter", left_out)
    return works


def _parts(blocks: list[Block]) -> Iterator[list[Block]]:
    """Split before each cast list, preface or set of notes, and where the acts start again."""
    start, has_acts, prologue = 0, False, 0
    for index, block in enumerate(blocks):
        if block.look in ("cast", "apparatus"):
            yield blocks[start:index]
            start, has_acts, prologue = index, False, 0
        elif block.look == "heading":
            if labels.FIRST_ACT.match(block.text):
                if has_acts:
                    yield blocks[start : prologue or index]
                    start = prologue or index
                has_acts = True
            prologue = index if _is_prologue(block) else 0
    yield blocks[start:]


def _which_are_action(parts: list[list[Block]]) -> list[bool]:
    """Tell the action from lists and essays that have the odd cue: in it, speakers return."""
    cues = [[block.cue.upper() for block in part if block.cue] for part in parts]
    returns = [_returns(order) for order in cues]
    most = max(returns)
    if most < 3:
        longest = max(map(len, cues))
        return [
            bool(order) and (count > 0 or (not most and len(order) == longest))
            for order, count in zip(cues, returns, strict=True)
        ]
    leads = {name for name, _ in Counter(cues[returns.index(most)]).most_common(5)}
    return [
        count > 0
        and count * 4 >= len(order)
        and (not _is_essay(part) or count * 10 > most or not leads.isdisjoint(order))
        for part, order, count in zip(parts, cues, returns, strict=True)
    ]


def _returns(cues: list[str]) -> int:
    """Count the times that a speaker comes back after another."""
    return sum(1 for _ in groupby(cues)) - len(set(cues))


def _is_essay(part: list[Block]) -> bool:
    return part[0].look == "apparatus" and not any(block.look == "heading" for block in part)


def _extent(part: list[Block]) -> tuple[int, int]:
    """Return where the action of a part starts and ends."""
    listed = _cast_list_end(part)
    cast = Counter([block.cue for block in part if block.cue])
    spoken = [index for index in range(listed, len(part)) if part[index].cue]
    if not spoken:
        return len(part), len(part)
    regular = [index for index in spoken if cast[part[index].cue] > 1]
    if len(regular) * 2 > len(spoken):
        talk = [pair for pair in pairwise(regular) if pair[1] - pair[0] <= _NEARBY]
        spoken = [talk[0][0], talk[-1][1]] if talk and part[0].look == "apparatus" else regular
    start = _first_act(part, listed)
    return _opening(part, listed, spoken[0]) if start is None else start, _close(part, spoken[-1])


def _first_act(part: list[Block], listed: int) -> int | None:
    """Return where the first act or its prologue starts, unless there is talk before it."""
    headings = [index for index in range(listed, len(part)) if part[index].look == "heading"]
    for at, index in enumerate(headings):
        if labels.FIRST_ACT.match(part[index].text):
            start = next((early for early in headings[:at] if _is_prologue(part[early])), index)
            before = [block for block in part[listed:start] if block.cue]
            return None if _returns([block.cue for block in before]) > 1 else start
    return None


def _is_prologue(block: Block) -> bool:
    return labels.heading_kind(block.text) == "part" and "EPI" not in block.text.upper()


def _cast_list_end(part: list[Block]) -> int:
    """Return the index after a part's label, and after cast entries that look like speeches."""
    if part[0].look != "cast":
        return int(part[0].look == "apparatus")
    seen: set[str] = set()
    end = 1
    for index, block in enumerate(part[1:], 1):
        is_talk = block.cue and (block.cue.upper() in seen or labels.PERSONAL.search(block.text))
        if is_talk or block.look in ("heading", "bracketed") or len(block.text) > _LONGEST_ENTRY:
            break
        if block.cue and index > end and not seen:
            break  # the entries above had no cues, so this is the first speech
        if block.cue:
            seen.add(block.cue.upper())
            end = index + 1
    return end


def _opening(part: list[Block], listed: int, first: int) -> int:
    """Return the index of the heading or direction that leads up to the first speech."""
    headings = [index for index in range(listed, first) if part[index].look == "heading"]
    kinds = {index: labels.heading_kind(part[index].text) for index in headings}
    if acts := [index for index in headings if kinds[index] == "act" or _is_prologue(part[index])]:
        return acts[-1]
    if slugs := [index for index in headings if kinds[index] == "slug"]:
        return slugs[0]
    if scenes := [index for index in headings if index or not _is_titled(part[0])]:
        return scenes[-1]
    start = first
    while start > max(listed, first - _NEARBY) and _leads_in(part[start - 1], start == 1, listed):
        start -= 1
    return start


def _is_titled(top: Block) -> bool:
    """Say whether the heading at the top of a text names the work, and not its first scene."""
    kind = labels.heading_kind(top.text)
    return kind == "part" or (kind is None and top.text.startswith("#"))


def _leads_in(block: Block, is_top: bool, listed: int) -> bool:
    is_sentence = labels.ends_sentence(block.text)
    if block.look == "speech":
        return bool(block.text) and (is_sentence or not is_top)
    if block.look != "bare" or listed:
        return block.look == "bracketed"
    return is_sentence and not block.text.isupper() and not labels.CREDIT.match(block.text)


def _close(part: list[Block], last: int) -> int:
    """Return the index after the last speech and the directions that follow it."""
    length = 0
    for index in range(last + 1, len(part)):
        block = part[index]
        length = 0 if block.look in ("speech", "heading") else length + len(block.text)
        is_title = block.gap > 1 and block.look == "bare" and _could_be_title(block)
        is_curtain = block.look == "break" and not block.text.endswith(":")
        if is_curtain and any(later.look == "heading" for later in part[index + 1 : index + 2]):
            continue
        if is_title or is_curtain or length > _LONGEST_CLOSE:
            return index
    return len(part)


def _opens_work(outside: list[Block], opening: Block) -> bool:
    is_first_act = opening.look == "heading" and labels.FIRST_ACT.match(opening.text)
    return bool(is_first_act) or any(block.look == "cast" for block in outside)


def _cast_list(outside: list[Block]) -> str:
    start = next((at for at, block in enumerate(outside) if block.look == "cast"), len(outside))
    return "\n".join(f"{block.cue} {block.text}" for block in outside[start:])


def _title(outside: list[Block], *, is_first: bool) -> str:
    """Return the title above a work's cast list or first act, or else at the top of the text."""
    end = next((at for at, block in enumerate(outside) if block.look == "cast"), len(outside))
    start = end
    while start > 0 and (_could_be_title(outside[start - 1]) or _is_byline(outside[start - 1])):
        start -= 1
    is_at_top = is_first and start in (0, end)
    titles = list(filter(_could_be_title, outside[:1] if is_at_top else outside[start:end]))
    if not titles:
        return ""
    block = max(titles, key=lambda block: block.gap)
    line = f"{block.cue}: {block.text}" if block.cue else block.text
    return " ".join(_TITLE_LABEL.sub("", line.partition("\n")[0]).split()).rstrip(".:")


def _could_be_title(block: Block) -> bool:
    if block.text[:6].lower() == "title:":
        return True
    line = block.text.partition("\n")[0]
    if block.look == "heading":
        return labels.heading_kind(line) in (None, "part")
    is_sentence = line.endswith(".") and not line.isupper()
    is_short = len(line) <= _LONGEST_TITLE and block.text.count("\n") < 3
    return block.look in ("bare", "speech") and is_short and not (is_sentence or _is_byline(block))


def _is_byline(block: Block) -> bool:
    return bool(labels.CREDIT.match(block.text) or _SUBTITLE.match(block.text))


def _count(blocks: list[Block], what: str, left_out: Counter[str]) -> None:
    if blocks:
        left_out[what] += sum(block.text.count("\n") + 1 for block in blocks)
