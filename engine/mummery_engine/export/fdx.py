"""Final Draft's XML."""

from collections.abc import Iterator, Sequence
from html import escape

from mummery_engine.export.screenplay import Element, body, one_line, roles
from mummery_engine.pieces import Piece

_TYPES: dict[Element, str] = {
    "heading": "Scene Heading",
    "action": "Action",
    "character": "Character",
    "parenthetical": "Parenthetical",
    "dialogue": "Dialogue",
    "prose": "Action",
}
_CENTRED = 'Alignment="Center"'
_DOCUMENT = """\
<?xml version="1.0" encoding="UTF-8" standalone="no" ?>
<FinalDraft DocumentType="Script" Template="No" Version="1">
  <Content>
{content}
  </Content>
  <TitlePage>
    <Content>
{title_page}
    </Content>
  </TitlePage>
</FinalDraft>
"""


def as_fdx(pieces: Sequence[Piece]) -> str:
    """Return one screenplay. Each piece starts a page, and the title page names them all."""
    content = (line for index, piece in enumerate(pieces) for line in _content(piece, index > 0))
    fronts = dict.fromkeys(map(_front, pieces))
    centred = (f"      {_paragraph(text, _CENTRED)}" for front in fronts for text in front)
    return _DOCUMENT.format(content="\n".join(content), title_page="\n".join(centred))


def _content(piece: Piece, on_new_page: bool) -> Iterator[str]:
    start = ' StartsNewPage="Yes"' if on_new_page else ""
    for element, text in body(piece):
        yield "    " + _paragraph(text, f'Type="{_TYPES[element]}"{start}')
        start = ""


def _front(piece: Piece) -> tuple[str, ...]:
    logline = [one_line(piece.logline), ""] if piece.logline else []
    cast = ["CHARACTERS", *roles(piece), ""] if piece.cast else []
    return one_line(piece.title), "", *logline, *cast


def _paragraph(text: str, attributes: str) -> str:
    return f"<Paragraph {attributes}><Text>{escape(text, quote=False)}</Text></Paragraph>"
