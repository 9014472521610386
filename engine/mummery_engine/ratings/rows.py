"""Turns pieces into rows of the database, and back."""

import time
from datetime import UTC, datetime
from typing import Any

import msgspec
from sqlalchemy import ColumnElement, Row, Select, func, select

from mummery_engine.errors import StoreError
from mummery_engine.lines import Speech
from mummery_engine.pieces import Piece
from mummery_engine.ratings.arms import variant_of
from mummery_engine.ratings.blinding import masked
from mummery_engine.ratings.records import Kept
from mummery_engine.ratings.schema import pieces, votes

_FOLDED = str.maketrans("‘’“”\0", "''\"\" ")  # PostgreSQL's text can't hold a NUL
_LONGEST_SEARCH = 500  # characters; SQLite limits how many conditions a query has


def encode(piece: Piece) -> str:
    """Return a whole piece as JSON."""
    try:
        return msgspec.json.encode(piece).decode()
    except UnicodeEncodeError as error:
        raise StoreError(
            "Can't store a piece whose text or file names aren't valid Unicode. Rename the files."
        ) from error


def decode(body: str) -> Piece:
    """Return the piece that `encode` was given."""
    try:
        return msgspec.json.decode(body, type=Piece)
    except msgspec.DecodeError as error:
        raise StoreError(
            f"A stored piece is damaged ({error}). Restore the database, or move it aside."
        ) from error


def columns(piece: Piece, blind: bool) -> dict[str, Any]:
    """Return the values of a new row that come from the piece itself."""
    return {
        "created": time.time(),
        "kind": piece.kind,
        "corpus": piece.corpus,
        "method": piece.method,
        "settings": variant_of(piece.request).encode(),
        "seed": piece.seed,
        "length": len(piece.lines),
        "blind": blind,
        "searchable": searchable(masked(piece) if blind else piece),
        "body": encode(piece),
    }


def searchable(piece: Piece) -> str:
    """Return the text in which a search looks."""
    seed = "" if piece.seed is None else str(piece.seed)
    parts = [piece.title, piece.kind, piece.corpus, piece.method, seed, piece.logline]
    for line in piece.lines:
        parts += [line.speaker, line.parenthetical] if isinstance(line, Speech) else []
        parts.append(line.text)
    return _fold(" ".join(filter(None, parts)))


def matching(search: str) -> list[ColumnElement[bool]]:
    """Return the conditions under which a piece holds every word of a search, in any case."""
    words = dict.fromkeys(_fold(search[:_LONGEST_SEARCH]).split())
    return [pieces.c.searchable.contains(word, autoescape=True) for word in words]


def select_kept(local_voter: str) -> Select[*tuple[Any, ...]]:
    """Return a query whose rows `to_kept` reads."""

    def of_votes(value: ColumnElement[Any], *conditions: ColumnElement[bool]) -> Any:
        query = select(value).where(votes.c.piece == pieces.c.id, *conditions)
        return query.correlate(pieces).scalar_subquery()

    return select(
        *pieces.c["id", "body", "blind", "edited", "created"],
        of_votes(func.count(votes.c.score)).label("votes"),
        of_votes(func.avg(votes.c.score)).label("mean"),
        of_votes(votes.c.score, votes.c.voter == local_voter).label("score"),
    )


def to_kept(row: Row[*tuple[Any, ...]]) -> Kept:
    """Return a stored piece, masked if it is a blind trial."""
    piece = decode(row.body)
    return Kept(
        id=row.id,
        piece=masked(piece) if row.blind else piece,
        blind=row.blind,
        edited=row.edited,
        created=datetime.fromtimestamp(row.created, UTC),
        votes=row.votes,
        mean=None if row.mean is None else float(row.mean),
        score=row.score,
    )


def _fold(text: str) -> str:
    return text.translate(_FOLDED).casefold().encode(errors="replace").decode()
