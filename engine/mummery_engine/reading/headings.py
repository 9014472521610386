"""Gives a transcript's headings their place, and parts them from the description of the set."""

import re
from collections.abc import Iterator

from mummery_engine.reading import labels
from mummery_engine.reading.blocks import Block
from mummery_engine.reading.cues import TITLES
from mummery_engine.reading.passages import Kind, Passage

_LONGEST_HEADING = 160
_FIRST_SENTENCE = re.compile(
    rf"(?:\b(?i:{TITLES}|[a-z])\.|\.\d|[^.;\[\]()]){{3,110}}+"
    r"(?:\.[\"”]?(?:--|—)?|(?=[\])]?\.?$))"
)
_PLACE = re.compile(
    r"\b(?:\w*room|hall|house|garden|study|library|street|kitchen|office|park|terrace|lawn|inn"
    r"|cottage|palace|castle|forest|wood|field|shop|apartment|flat|chamber|yard|studio|parlou?r"
    r"|square|estate|church|camp|deck|cabin|nursery|heath|plain|prison|court|shore|road|temple|tent)s?\b",
    re.IGNORECASE,
)
_ACTION = re.compile(r"\b(?:is|are|was|has|[Ee]nters?|sits?|stands?|comes?|discovered)\b")
_NO_WORDS = re.compile(r"[\W_]*+$")


def heading_passages(block: Block, above: Block | None) -> Iterator[Passage]:
    """Yield a heading, with any long description of the set as a direction."""
    text = block.text.lstrip("# ")
    label = labels.HEADING.match(text)
    is_opened = above is not None and lacks_place(above)
    if label and label["setting"] and is_opened:
        yield from _split("subheading", block.row, text, label.end())
    elif label and len(text) > _LONGEST_HEADING:
        yield from _split("heading", block.row, text, label.end())
    elif above and is_opened and label and label["scene"] and "SCENE" not in above.text.upper():
        yield Passage("subheading", block.row, text)
    else:
        yield Passage("heading", block.row, text)


def lacks_place(block: Block) -> bool:
    """Say whether a block is a heading such as `ACT II`, which says nothing of where it is."""
    label = labels.HEADING.match(block.text) if block.look == "heading" else None
    if not label or label["slug"]:
        return False
    rest = block.text[label.end() :].lstrip(".,:-— ")
    scene = labels.HEADING.match(rest) if label["act"] else None
    return bool(_NO_WORDS.match(rest, scene.end() if scene and scene["scene"] else 0))


def setting_passages(block: Block) -> Iterator[Passage]:
    """Yield the direction under a heading, giving the heading its first sentence if a place."""
    text = block.text
    sentence = _FIRST_SENTENCE.match(text, int(text[:1] in ("[", "(")))
    if sentence and _PLACE.search(sentence[0]) and not _ACTION.search(sentence[0]):
        yield from _split("subheading", block.row, text, sentence.start())
    else:
        yield Passage("direction", block.row, text)


def _split(kind: Kind, row: int, text: str, label_end: int) -> Iterator[Passage]:
    """Cut text after the first sentence that follows its label, or else after the label."""
    start = len(text) - len(text[label_end:].lstrip(".:-—– \n[("))
    bracket = "".join(mark for mark in text[:start] if mark in "[(")[:1]
    sentence = _FIRST_SENTENCE.match(text, start)
    end = sentence.end() if sentence else start
    first = start if kind == "subheading" else int(text[0] == bracket)
    yield Passage(kind, row + text.count("\n", 0, first), text[first:end].rstrip("-—:[( "))
    yield Passage("direction", row + text.count("\n", 0, end), bracket + text[end:].lstrip(" "))
