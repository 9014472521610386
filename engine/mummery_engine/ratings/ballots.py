"""Voting by reaction: which message holds which piece, and what each voter shows on it."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable, Iterable
from datetime import timedelta
from typing import NamedTuple

from msgspec.structs import asdict
from sqlalchemy import delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from mummery_engine.ratings.database import Database
from mummery_engine.ratings.records import SCORES, Ballot, Reaction, check_score
from mummery_engine.ratings.schema import ballots, forgotten, pieces, reactions
from mummery_engine.ratings.tallying import Mark, marks_on, tally

_SELECT = select(*ballots.c[Ballot.__struct_fields__])


class _Event(NamedTuple):
    message: int
    reaction: Reaction
    shown: bool


class _News:
    """What happens on a message while its reactions are being listed, and so outdates the list."""

    def __init__(self, message: int, connected: float) -> None:
        self.message = message
        self.connected = connected
        self.changed: set[Reaction] = set()
        self.cleared: set[int] = set()


class Ballots:
    """A voter's vote is the latest reaction that they still show."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._listings: set[_News] = set()

    async def open(self, ballot: Ballot) -> None:
        """Begin counting the reactions on a message."""
        await self._database.writes.submit(self._open, ballot)

    async def add(self, message: int, reaction: Reaction) -> bool:
        """Count a reaction. Return False if the message is not a ballot."""
        return await self._submit(_Event(message, reaction, shown=True))

    async def remove(self, message: int, reaction: Reaction) -> bool:
        """Fall back to another reaction that the voter shows, or else withdraw their vote."""
        return await self._submit(_Event(message, reaction, shown=False))

    async def clear(self, message: int, score: int | None = None) -> None:
        """Remove everyone's reactions of one score, or of all."""
        scores = SCORES if score is None else [score]
        for news in self._news_of(message):
            news.cleared.update(scores)

        async def clear(connection: AsyncConnection) -> None:
            if piece := await _piece_on(connection, message):
                gone = [mark for mark in await marks_on(connection, piece) if mark.score in scores]
                await tally(self._database, connection, [], gone)

        await self._database.write(clear)

    async def close(self, *messages: int) -> None:
        """End the voting on deleted messages. Their votes stand, but their pieces aren't listed."""
        await asyncio.gather(*(self._database.writes.submit(self._close, id) for id in messages))

    async def recent(self, days: float) -> list[Ballot]:
        """Return the open ballots of the last days, newest first."""
        since = time.time() - timedelta(days).total_seconds()
        query = _SELECT.where(ballots.c.opened > since).order_by(ballots.c.opened.desc())
        return [Ballot(*row) for row in await self._database.rows(query)]

    async def on(self, ids: Iterable[int]) -> dict[int, Ballot]:
        """Return the open ballots on some pieces, by piece."""
        query = _SELECT.where(ballots.c.piece.in_(ids))
        return {row.piece: Ballot(*row) for row in await self._database.rows(query)}

    async def reconcile(
        self,
        message: int,
        fetch: Callable[[], Awaitable[Iterable[Reaction]]],
        connected: float | None = None,
    ) -> None:
        """Catch up with the reactions that `fetch` lists. Events that arrive meanwhile prevail.

        Missed reactions count as older than those seen since the Unix time `connected`.
        """
        news = _News(message, connected or time.time())
        self._listings.add(news)
        try:
            listed = set(await fetch())
            await self._database.write(lambda connection: self._catch_up(connection, listed, news))
        finally:
            self._listings.remove(news)

    def _news_of(self, message: int) -> list[_News]:
        return [news for news in self._listings if news.message == message]

    def _submit(self, event: _Event) -> Awaitable[bool]:
        check_score(event.reaction.score)
        for news in self._news_of(event.message):
            news.changed.add(event.reaction)
        return self._database.writes.submit(self._count, event)

    def _mark(self, piece: int, reaction: Reaction) -> Mark:
        return Mark(piece, self._database.hashed(reaction.voter), reaction.score, reaction.burst)

    async def _open(self, new: list[Ballot]) -> list[Ballot]:
        rows = [asdict(ballot) | {"opened": time.time()} for ballot in new]
        async with self._database.transaction() as connection:
            named = select(pieces.c.id).where(pieces.c.id.in_({ballot.piece for ballot in new}))
            stored = set(await connection.scalars(named))  # one erased piece mustn't fail the rest
            if rows := [row for row in rows if row["piece"] in stored]:
                await connection.execute(self._database.upsert(ballots), rows)
        return new

    async def _close(self, messages: list[int]) -> list[int]:
        async with self._database.transaction() as connection:
            if ids := list((await _pieces_on(connection, messages)).values()):
                await connection.execute(delete(ballots).where(ballots.c.message.in_(messages)))
                await connection.execute(delete(reactions).where(reactions.c.piece.in_(ids)))
                take_down = update(pieces).where(pieces.c.id.in_(ids)).values(taken_down=True)
                await connection.execute(take_down)
        return messages

    async def _count(self, events: list[_Event]) -> list[bool]:
        async with self._database.transaction() as connection:
            piece_on = await _pieces_on(connection, {event.message for event in events})
            shown: dict[Mark, bool] = {}
            for event in events:
                if event.message in piece_on:
                    mark = self._mark(piece_on[event.message], event.reaction)
                    shown.pop(mark, None)  # so that it takes the place of its latest event
                    shown[mark] = event.shown
            added = [mark for mark in shown if shown[mark]]
            await tally(self._database, connection, added, shown.keys() - added)
        return [event.message in piece_on for event in events]

    async def _catch_up(
        self, connection: AsyncConnection, listed: set[Reaction], news: _News
    ) -> None:
        if not (piece := await _piece_on(connection, news.message)):
            return
        known = await marks_on(connection, piece)
        showing = {self._mark(piece, reaction) for reaction in listed}
        live = {self._mark(piece, reaction) for reaction in news.changed}
        unwilling = await _forgotten_since(connection, piece)
        missed = [
            mark
            for mark in showing - known.keys() - live
            if mark.voter not in unwilling and mark.score not in news.cleared
        ]
        random.shuffle(missed)  # Discord doesn't say which came last, so favour no score
        gone = known.keys() - showing - live
        # These are stored again after the missed ones, so that they stay the latest.
        newer = [mark for mark in known if known[mark] >= news.connected and mark not in gone]
        await tally(self._database, connection, missed + newer, gone)


async def _forgotten_since(connection: AsyncConnection, piece: int) -> set[str]:
    """Return the voters who asked to be forgotten after a piece was stored."""
    query = select(forgotten.c.voter).where(forgotten.c.last_piece >= piece)
    return set(await connection.scalars(query))


async def _piece_on(connection: AsyncConnection, message: int) -> int | None:
    return (await _pieces_on(connection, [message])).get(message)


async def _pieces_on(connection: AsyncConnection, messages: Iterable[int]) -> dict[int, int]:
    query = select(*ballots.c["message", "piece"]).where(ballots.c.message.in_(messages))
    return {row.message: row.piece for row in await connection.execute(query)}
