"""The pieces that were shown, and the votes on them."""

from datetime import UTC, datetime
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from mummery_engine.errors import StoreError
from mummery_engine.folders import Folders
from mummery_engine.pieces import Piece
from mummery_engine.ratings import rows
from mummery_engine.ratings.backends import choose_backend
from mummery_engine.ratings.ballots import Ballots
from mummery_engine.ratings.blinding import masked
from mummery_engine.ratings.database import Database
from mummery_engine.ratings.queue import Queue
from mummery_engine.ratings.records import LOCAL, Kept, PieceRoute, VoteRoute, check_score
from mummery_engine.ratings.schema import forgotten, pieces, reactions, remembered, votes
from mummery_engine.ratings.servers import Servers
from mummery_engine.settings import Settings

_MAX_ID = 2**63 - 1


class _Vote(NamedTuple):
    piece: int
    voter: int
    score: int
    route: VoteRoute


class Store:
    """A write returns once it is on disk. No audience is ever shown another's pieces."""

    def __init__(self, settings: Settings, folders: Folders) -> None:
        self.database = Database(choose_backend(settings, folders))
        self.ballots = Ballots(self.database)
        self.servers = Servers(self.database)
        self.queue = Queue(self.database)

    async def open(self) -> None:
        """Connect now, to learn of any trouble before the first piece."""
        await self.database.open()

    async def close(self) -> None:
        """Finish the writes that are waiting, and disconnect."""
        await self.database.close()

    async def keep(
        self,
        piece: Piece,
        route: PieceRoute,
        audience: int = LOCAL,
        *,
        edited: bool = False,
        blind: bool = False,
        queued_as: str | None = None,
    ) -> Kept:
        """Store a new piece. Votes on an edited one don't count toward its method."""
        row = rows.columns(piece, blind)
        row.update(route=route, audience=audience, edited=edited, queued_as=queued_as)
        id = await self.database.writes.submit(self._insert_pieces, row)
        created = datetime.fromtimestamp(row["created"], UTC)
        return Kept(id, masked(piece) if blind else piece, blind, edited, created)

    async def get(self, id: int, audience: int = LOCAL) -> Kept | None:
        """Return one of an audience's pieces."""
        return next(iter(await self.find(_is(id, audience))), None)

    async def discard(self, id: int, audience: int = LOCAL) -> None:
        """Delete a piece and its votes."""
        await self.database.execute(delete(pieces).where(_is(id, audience)))

    async def reveal(self, id: int, audience: int = LOCAL) -> Kept | None:
        """Return a blind trial unmasked. Votes cast on it from now on are not blind."""

        async def unmask(connection: AsyncConnection) -> None:
            if body := await connection.scalar(select(pieces.c.body).where(_is(id, audience))):
                known = {"blind": False, "searchable": rows.searchable(rows.decode(body))}
                await connection.execute(update(pieces).where(_is(id, audience)).values(known))

        await self.database.write(unmask)
        return await self.get(id, audience)

    async def history(
        self, search: str = "", before: int | None = None, limit: int = 50, audience: int = LOCAL
    ) -> list[Kept]:
        """Return a page of pieces, newest first. The next is `before` the id of its last."""
        earlier = pieces.c.id < (_MAX_ID if before is None else before)
        return await self.find(
            pieces.c.audience == audience, earlier, *rows.matching(search), limit=limit
        )

    async def count(self, search: str = "", audience: int = LOCAL) -> int:
        """Return how many pieces `history` holds in all."""
        query = select(func.count()).where(pieces.c.audience == audience, *rows.matching(search))
        return int((await self.database.rows(query))[0][0])

    async def find(self, *conditions: ColumnElement[bool], limit: int | None = None) -> list[Kept]:
        """Return the pieces that meet conditions on their table, newest first."""
        await self.open()
        query = rows.select_kept(self.database.hashed(LOCAL)).where(*conditions)
        found = await self.database.rows(query.order_by(pieces.c.id.desc()).limit(limit))
        return [rows.to_kept(row) for row in found]

    async def vote(self, id: int, score: int, route: VoteRoute = "tui", voter: int = LOCAL) -> None:
        """Record a score from 1 to 5, in place of the voter's earlier one."""
        check_score(score)
        if not await self.database.writes.submit(self._cast, _Vote(id, voter, score, route)):
            raise StoreError("That piece is no longer stored, so it can't be rated.")

    async def forget(self, voter: int) -> int:
        """Erase a voter's votes, and return their number. Reconciling won't bring them back."""

        async def erase(connection: AsyncConnection) -> int:
            name = self.database.hashed(voter)
            newest = await connection.scalar(select(func.max(pieces.c.id)))
            note = self.database.upsert(forgotten, "last_piece")
            await connection.execute(note, {"voter": name, "last_piece": newest or 0})
            await connection.execute(delete(reactions).where(reactions.c.voter == name))
            return (await connection.execute(delete(votes).where(votes.c.voter == name))).rowcount

        return await self.database.write(erase)

    async def remember(self, name: str, value: str) -> None:
        """Keep a small value for every process that uses this database."""
        statement = self.database.upsert(remembered, "value")
        await self.database.execute(statement.values(name=f"value:{name}", value=value))

    async def recall(self, name: str) -> str | None:
        """Return what was last remembered under a name."""
        query = select(remembered.c.value).where(remembered.c.name == f"value:{name}")
        return next((row.value for row in await self.database.rows(query)), None)

    async def _insert_pieces(self, new: list[dict[str, Any]]) -> list[int]:
        statement = insert(pieces).returning(pieces.c.id, sort_by_parameter_order=True)
        async with self.database.transaction() as connection:
            return list(await connection.scalars(statement, new))

    async def _cast(self, cast: list[_Vote]) -> list[bool]:
        """Store votes, and return for each whether its piece is still there."""
        ids = {_in_range(vote.piece) for vote in cast}
        async with self.database.transaction() as connection:
            found = await connection.execute(
                select(*pieces.c["id", "blind"]).where(pieces.c.id.in_(ids))
            )
            blind = {row.id: row.blind for row in found}
            hashed = self.database.hashed
            new = [
                vote._asdict() | {"voter": hashed(vote.voter), "blind": blind[vote.piece]}
                for vote in cast
                if vote.piece in blind
            ]
            if new:
                statement = self.database.upsert(votes, "score", "route", "blind")
                await connection.execute(statement, new)
        return [vote.piece in blind for vote in cast]


def _is(id: int, audience: int) -> ColumnElement[bool]:
    return (pieces.c.id == _in_range(id)) & (pieces.c.audience == audience)


def _in_range(id: int) -> int:
    """Turn an id that would overflow its column into one that no piece has."""
    return id if 0 < id <= _MAX_ID else 0
