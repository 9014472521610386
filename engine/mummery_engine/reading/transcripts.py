"""Reads transcripts and printed plays, whatever they were wrapped in."""

import re
from collections import Counter
from collections.abc import Iterator

from mummery_engine.reading import labels
from mummery_engine.reading.blocks import Block, Cutter, Page
from mummery_engine.reading.cues import Convention
from mummery_engine.reading.passages import Kind, Manuscript, Passage, Reading
from mummery_engine.reading.works import find_works

_FOOTNOTE_MARK = re.compile(r"[\[({](?<=[^\n ].)(?:\d{1,3}|[A-Za-z*])[\])}]")
_LINE_NUMBER = re.compile(r"   (?<=\S   ) *+\d{1,4} *(?=\n)")
_TIMESTAMP = re.compile(r"\n *+[\[(]?\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d+)?[\])]?(?: +(?:- )?|(?=\n))")
_BRACKETS = re.compile(r"\[[^\[\]]*+\]|\([^()]*+\)")
_QUOTED = re.compile(r"\"[^\"]{0,300}+\"|“[^”]{0,300}+”")
_SUBJECT = re.compile(r"(?:(?:Mrs?|Dr|MRS?|DR)\.? )?\w+(?: [A-Z]\w+){0,2}(?=,? [a-zа-я])")
_STAGE_TALK = re.compile(
    r"(?:He|She|They) (?:\w+ly )?(?:\w+s|all|both|go|sit)\b|(?:A )?(?:[Pp]ause|[Ss]ilence)\b"
)
_SONG = re.compile(r"(?:THE )?(?:SONG|AIR)\.?(?:\n|$)", re.IGNORECASE)
_LONGEST_HEADING = 160


def read_transcript(text: str) -> Reading:
    """Return the works in a text. There are none if it is prose, or has no speakers."""
    reading = Reading("transcript", [])
    page = Page(_without_typography(text))
    convention = page.convention()
    if convention is None:
        return reading
    blocks = Cutter(page, convention).blocks()
    if not _is_dialogue(blocks, convention):
        return reading
    if convention.style in ("stop", "break"):
        reading.format = "play"
    for work in find_works(blocks, reading.left_out):
        passages = list(_passages(work.blocks, reading.left_out))
        reading.manuscripts.append(Manuscript(work.title, passages))
    return reading


def _without_typography(text: str) -> str:
    """Drop italics, footnote marks, line numbers and timestamps, and end in a newline."""
    text = _FOOTNOTE_MARK.sub("", text.replace("\t", "    "))
    text = _TIMESTAMP.sub("\n", _LINE_NUMBER.sub("", f"\n{text}\n"))[1:]
    return re.sub(r"_(?:(?<![^\W_]_)|(?![^\W_]))", "", text)


def _is_dialogue(blocks: list[Block], convention: Convention) -> bool:
    """Tell a script from prose in which a few paragraphs happen to start like cues."""
    cast = Counter(block.cue.upper() for block in blocks if block.cue and block.text)
    prose = sum(block.look == "bare" for block in blocks)
    recurring = [count for count in cast.values() if count > 1]
    if len(recurring) > 1 and sum(recurring) * 4 >= max(prose, cast.total()):
        return True
    return cast.total() >= max(prose, 1) and (convention.distinctive or bool(recurring))


def _passages(blocks: list[Block], left_out: Counter[str]) -> Iterator[Passage]:
    bare = _bare_kinds(blocks)
    can_carry_on, follows_heading = False, False
    for index, block in enumerate(blocks):
        if block.look == "speech":
            can_carry_on = True
            yield Passage("speech", block.row, block.text, block.cue)
        elif block.look == "heading":
            can_carry_on = False
            yield from _heading(block, follows_heading)
        elif block.look == "bracketed":
            yield Passage("direction", block.row, block.text)
        elif block.look == "bare":
            song = _SONG.match(block.text)
            words = "\n" + block.text[song.end() :] if song else block.text
            yield Passage(bare[index] if can_carry_on else "direction", block.row, words)
        else:
            left_out["transitions" if block.look == "break" else "footnotes"] += 1
        follows_heading = block.look == "heading"


def _heading(block: Block, follows_heading: bool) -> Iterator[Passage]:
    """Yield a heading, with any long description of the set as a direction."""
    text = block.text.lstrip("# ")
    label = labels.HEADING.match(text)
    if label and label["setting"] and (follows_heading or len(text) > _LONGEST_HEADING):
        if not follows_heading:
            yield Passage("heading", block.row, "SCENE")
        bracket = text[0] if text[0] in "[(" else ""
        yield Passage("direction", block.row, bracket + text[label.end() :])
    elif label and len(text) > _LONGEST_HEADING:
        end = text.find(".", label.end() + 2, _LONGEST_HEADING) + 1 or label.end()
        yield Passage("heading", block.row, text[:end])
        yield Passage("direction", block.row + text.count("\n", 0, end), text[end:].lstrip(".:-— "))
    else:
        yield Passage("heading", block.row, text)


def _bare_kinds(blocks: list[Block]) -> dict[int, Kind]:
    """Decide which blocks with neither cue nor brackets are directions, and which are spoken.

    Those that give no sign go the way of most of those that do.
    """
    bare = [index for index, block in enumerate(blocks) if block.look == "bare"]
    if any(block.look == "heading" and _is_slug(block) for block in blocks):
        return {
            index: "direction" if blocks[index].gap else _sign(blocks[index], set()) or "direction"
            for index in bare
        }
    cues = {block.cue for block in blocks} if bare else set()
    names = {word for cue in cues for word in (cue.upper(), *cue.upper().split())} - {"THE", "A"}
    signs = {index: _sign(blocks[index], names) for index in bare}
    votes = Counter(signs.values())
    usual: Kind = "more" if votes["more"] > votes["direction"] else "direction"
    return {index: sign or usual for index, sign in signs.items()}


def _is_slug(block: Block) -> bool:
    heading = labels.HEADING.match(block.text)
    return bool(heading and heading["slug"])


def _sign(block: Block, names: set[str]) -> Kind | None:
    text = block.text[:2000]
    if labels.ENTRANCE.match(text) or (text.count("]") > text.count("[")):
        return "direction"
    words = _BRACKETS.sub("", text).strip()
    lines = words.split("\n")
    if len(lines) > 2 and not any(line.lstrip()[:1].islower() for line in lines):
        return "more"  # verse
    subject = _SUBJECT.match(words)
    is_named = subject is not None and subject[0].upper() in names
    if is_named and subject and (subject[0].isupper() or words[subject.end()] != ","):
        return "direction"
    personal = len(labels.PERSONAL.findall(_QUOTED.sub("", words)))
    if personal * 150 > len(words) or words.startswith(("“", '"', "'", "‘")):
        return "more"
    if _STAGE_TALK.match(words) or not names.isdisjoint(re.findall(r"\b[A-Z]{3,}\b", words)):
        return "direction"
    return None
