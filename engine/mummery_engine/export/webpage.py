"""One web page that needs no other file, for the screen and for printing."""

from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path
from string import Template

from mummery_engine.export.screenplay import body, one_line, roles
from mummery_engine.pieces import Piece


def as_html(pieces: Sequence[Piece]) -> str:
    """Return a page with an article for each piece."""
    page = Template(Path(__file__).with_name("page.html").read_text("utf-8"))
    articles = "\n".join(line for piece in pieces for line in _article(piece))
    return page.substitute(title=_text(pieces[0].title if pieces else ""), articles=articles)


def _article(piece: Piece) -> Iterator[str]:
    yield f'<article class="{piece.kind}">'
    yield from _header(piece)
    for element, text in body(piece):
        tag = "h2" if element == "heading" else "p"
        yield f'<{tag} class="{element}" dir="auto">{escape(text, quote=False)}</{tag}>'
    yield "</article>"


def _header(piece: Piece) -> Iterator[str]:
    yield f"<header>\n<h1>{_text(piece.title)}</h1>"
    if piece.logline:
        yield f'<p class="logline">{_text(piece.logline)}</p>'
    if piece.cast:
        yield "<h2>Characters</h2>\n<ul>"
        yield from (f"<li>{_text(role)}</li>" for role in roles(piece))
        yield "</ul>"
    yield "</header>"


def _text(text: str) -> str:
    return escape(one_line(text), quote=False)
