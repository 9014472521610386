"""Pieces that wait to be rated blind. Each audience is served each of them once."""

import hashlib
from collections.abc import Iterable

from sqlalchemy import ColumnElement, exists, func, select

from mummery_engine.pieces import Piece
from mummery_engine.ratings import rows
from mummery_engine.ratings.blinding import speeches
from mummery_engine.ratings.database import Database
from mummery_engine.ratings.records import LOCAL
from mummery_engine.ratings.schema import pieces, queue


class Queue:
    """Filled by `mummery experiment`, and drawn on by `Engine.trial`."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, scenes: Iterable[Piece]) -> None:
        """Queue scenes, except those that were queued before or in which nobody speaks."""
        new = [_row(scene) for scene in scenes if speeches(scene)]
        if new:
            statement = self._database.upsert(queue)
            await self._database.write(lambda connection: connection.execute(statement, new))

    async def waiting(self, audience: int = LOCAL) -> int:
        """Return how many scenes an audience has yet to be served."""
        query = select(func.count()).select_from(queue).where(_unseen_by(audience))
        return int((await self._database.rows(query))[0][0])

    async def draw(self, audience: int, corpus: str | None) -> tuple[str, Piece] | None:
        """Return a waiting scene at random, with the name to keep it `queued_as` once served."""
        query = select(queue).where(_unseen_by(audience)).order_by(func.random()).limit(1)
        if corpus is not None:
            query = query.where(queue.c.corpus == corpus)
        found = await self._database.rows(query)
        return (found[0].digest, rows.decode(found[0].body)) if found else None


def _row(scene: Piece) -> dict[str, str]:
    body = rows.encode(scene)
    digest = hashlib.blake2b(body.encode(), digest_size=16).hexdigest()
    return {"digest": digest, "corpus": scene.corpus, "body": body}


def _unseen_by(audience: int) -> ColumnElement[bool]:
    return ~exists().where(pieces.c.queued_as == queue.c.digest, pieces.c.audience == audience)
