"""Reads Final Draft's XML."""

from collections.abc import Iterator

from mummery_engine.reading.decoding import clean_line
from mummery_engine.reading.markup import Element, parse_xml, row_of
from mummery_engine.reading.passages import Reading
from mummery_engine.reading.screenplay import Screenplay, is_transition

_UNPRINTED = ("outline", "note", "summary", "sequence", "cast list", "end of act")


def read_fdx(text: str, name: str) -> Reading:
    """Return the screenplay in a Final Draft file."""
    root = parse_xml(text, name)
    play = Screenplay()
    titles = (_text(paragraph)[1] for paragraph in root.iterfind("TitlePage/Content/Paragraph"))
    play.title = " ".join(next(filter(None, titles), "").split())
    adders = {
        "character": play.cue,
        "dialogue": play.dialogue,
        "lyrics": play.dialogue,
        "singing": play.dialogue,
        "parenthetical": play.parenthetical,
        "scene heading": play.heading,
        "new act": play.heading,
    }
    for paragraph in _paragraphs(root):
        kind, (row, words) = paragraph.get("Type", "").lower(), _text(paragraph)
        if not words:
            continue
        if kind in adders:
            adders[kind](row, words)
        elif kind == "transition" or is_transition(words):
            play.left_out["transitions"] += 1
        elif kind.startswith(_UNPRINTED):
            play.left_out["outline"] += 1
        else:
            play.action(row, words)
    return play.reading("Final Draft")


def _paragraphs(root: Element) -> Iterator[Element]:
    for paragraph in root.iterfind("Content/Paragraph"):
        yield paragraph
        if "Type" not in paragraph.attrib or paragraph.get("Type") == "General":
            yield from paragraph.iterfind("DualDialogue/Paragraph")


def _text(paragraph: Element) -> tuple[int, str]:
    """Return a paragraph's row and words, which are split into runs by style."""
    runs = [child for child in paragraph if child.tag == "Text"]
    words = clean_line("".join([run.text or "" for run in runs])).strip()
    return row_of(runs[0]) if runs else 0, words
