"""One web page that needs no other file, for the screen and for printing."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from string import Template

from mummery_engine.export.screenplay import body, marked_up, roles
from mummery_engine.pieces import Piece


def as_html(pieces: Sequence[Piece]) -> str:
    """Return a page with an article for each piece."""
    page = Template(Path(__file__).with_name("page.html").read_text("utf-8"))
    articles = "\n".join(line for piece in pieces for line in _article(piece))
    return page.substitute(title=marked_up(pieces[0].title if pieces else ""), articles=articles)


def _article(piece: Piece) -> Iterator[str]:
    yield f'<article class="{piece.kind}">'
    yield from _header(piece)
    for element, text in body(piece, as_markup=True):
        tag = "h2" if element == "heading" else "p"
        yield f'<{tag} class="{element}" dir="auto">{text}</{tag}>'
    yield "</article>"


def _header(piece: Piece) -> Iterator[str]:
    yield f"<header>\n<h1>{marked_up(piece.title)}</h1>"
    if piece.logline:
        yield f'<p class="logline">{marked_up(piece.logline)}</p>'
    if piece.cast:
        yield "<h2>Characters</h2>\n<ul>"
        yield from (f"<li>{marked_up(role)}</li>" for role in roles(piece))
        yield "</ul>"
    yield "</header>"
