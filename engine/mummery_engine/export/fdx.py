"""Final Draft's XML."""

from collections.abc import Sequence

from mummery_engine.export.screenplay import Element, body, marked_up, roles
from mummery_engine.pieces import Piece

_TYPES: dict[Element, str] = {
    "heading": "Scene Heading",
    "action": "Action",
    "character": "Character",
    "parenthetical": "Parenthetical",
    "dialogue": "Dialogue",
    "prose": "Action",
}
_OPENING = b"""\
<?xml version="1.0" encoding="UTF-8" standalone="no" ?>
<FinalDraft DocumentType="Script" Template="No" Version="1">
<Content>
"""
_TITLE_PAGE = b"</Content>\n<TitlePage>\n<Content>\n"
_CLOSING = b"</Content>\n</TitlePage>\n</FinalDraft>\n"


def as_fdx(pieces: Sequence[Piece]) -> bytes:
    """Return one screenplay. Each piece starts a page, and the title page names them all."""
    content = [_content(piece, on_new_page=index > 0) for index, piece in enumerate(pieces)]
    fronts = dict.fromkeys(map(_front, pieces))
    return b"".join([_OPENING, *content, _TITLE_PAGE, *fronts, _CLOSING])


def _content(piece: Piece, on_new_page: bool) -> bytes:
    xml = [
        f'  <Paragraph Type="{_TYPES[element]}"><Text>{text}</Text></Paragraph>\n'
        for element, text in body(piece, as_markup=True)
    ]
    if xml and on_new_page:
        xml[0] = xml[0].replace(">", ' StartsNewPage="Yes">', 1)
    return "".join(xml).encode()


def _front(piece: Piece) -> bytes:
    logline = [piece.logline, ""] if piece.logline else []
    cast = ["CHARACTERS", *roles(piece), ""] if piece.cast else []
    return "".join(
        f'  <Paragraph Alignment="Center"><Text>{marked_up(text)}</Text></Paragraph>\n'
        for text in (piece.title, "", *logline, *cast)
    ).encode()
