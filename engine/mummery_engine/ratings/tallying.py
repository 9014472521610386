"""Keeps each vote equal to the latest reaction that its voter still shows."""

import time
from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import Text, bindparam, delete, insert, literal, select
from sqlalchemy.ext.asyncio import AsyncConnection

from mummery_engine.ratings.database import Database
from mummery_engine.ratings.schema import pieces, reactions, votes


class Mark(NamedTuple):
    """A reaction as it is stored: on a piece, by a hashed voter."""

    piece: int
    voter: str
    score: int
    burst: bool


_REMOVE = delete(reactions).where(*(reactions.c[name] == bindparam(name) for name in Mark._fields))
_WITHDRAW = delete(votes).where(
    votes.c.piece == bindparam("on"), votes.c.voter == bindparam("by"), votes.c.route == "reaction"
)
_LATEST = (
    select(*reactions.c["piece", "voter", "score"], literal("reaction", Text), pieces.c.blind)
    .join_from(reactions, pieces)
    .where(reactions.c.piece == bindparam("on"), reactions.c.voter == bindparam("by"))
    .order_by(reactions.c.id.desc())
    .limit(1)
)


async def marks_on(connection: AsyncConnection, piece: int) -> dict[Mark, float]:
    """Return the reactions that a piece is known to show, earliest first, and when each came."""
    query = select(*reactions.c[*Mark._fields, "seen"]).where(reactions.c.piece == piece)
    found = await connection.execute(query.order_by(reactions.c.id))
    return {Mark(*row[:-1]): row.seen for row in found}


async def tally(
    database: Database,
    connection: AsyncConnection,
    added: Sequence[Mark],
    removed: Collection[Mark],
) -> None:
    """Store reactions that came, earliest first, and that went. Recount their voters."""
    changed = [*added, *removed]
    if not changed:
        return
    await connection.execute(_REMOVE, [mark._asdict() for mark in changed])
    if added:
        statement = insert(reactions).values(seen=time.time())
        await connection.execute(statement, [mark._asdict() for mark in added])
    if removed:
        await connection.execute(_WITHDRAW, _voters(removed))
    recount = database.upsert(votes, "score", "route", "blind").from_select(votes.c, _LATEST)
    await connection.execute(recount, _voters(changed))


def _voters(marks: Collection[Mark]) -> list[dict[str, object]]:
    distinct = {(mark.piece, mark.voter) for mark in marks}
    return [{"on": piece, "by": voter} for piece, voter in distinct]
