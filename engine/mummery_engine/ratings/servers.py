"""Each Discord server's settings, and whose turn it is to post its daily scene."""

from datetime import UTC, date, datetime

from sqlalchemy import ColumnElement, delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from mummery_engine.ratings.database import Database
from mummery_engine.ratings.records import Server
from mummery_engine.ratings.schema import pieces, servers

_SELECT = select(*servers.c[Server.__struct_fields__])


class Servers:
    """Days and times of day are in UTC."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, guild: int) -> Server:
        """Return a server's settings, which are the defaults until a manager changes them."""
        found = await self._database.rows(_SELECT.where(servers.c.guild == guild))
        return Server(*found[0]) if found else Server(guild)

    async def set_corpus(self, guild: int, corpus: str | None) -> None:
        """Choose the default corpus, or with None go back to the bot's."""
        await self._set(guild, corpus=corpus)

    async def set_daily(self, guild: int, channel: int | None, minute: int = 0) -> None:
        """Choose where the daily scene goes and at which minute of the day, or stop it."""
        await self._set(guild, daily_channel=channel, daily_minute=minute)

    async def due(self, now: datetime) -> list[Server]:
        """Return the servers whose time for today's scene has come, if it is unclaimed."""
        now = now.astimezone(UTC)
        arrived = servers.c.daily_minute <= now.hour * 60 + now.minute
        found = await self._database.rows(_SELECT.where(arrived, _unclaimed(now)))
        return [Server(*row) for row in found]

    async def claim_daily(self, guild: int, now: datetime) -> bool:
        """Return True to one caller a day, of all the processes that ask."""
        claim = update(servers).where(servers.c.guild == guild, _unclaimed(now))
        return await self._database.execute(claim.values(daily_claimed=_day(now))) == 1

    async def release_daily(self, guild: int, now: datetime) -> None:
        """Give back today's claim, when it is certain that nothing was posted."""
        claimed = (servers.c.guild == guild) & (servers.c.daily_claimed == _day(now))
        await self._database.execute(update(servers).where(claimed).values(daily_claimed=None))

    async def erase(self, guild: int) -> None:
        """Delete a server's settings, pieces, ballots and votes."""

        async def erase(connection: AsyncConnection) -> None:
            await connection.execute(delete(servers).where(servers.c.guild == guild))
            posted = (pieces.c.audience == guild) & (pieces.c.route == "discord")
            await connection.execute(delete(pieces).where(posted))

        await self._database.write(erase)

    async def _set(self, guild: int, **values: object) -> None:
        statement = self._database.upsert(servers, *values)
        await self._database.execute(statement.values(guild=guild, **values))


def _day(now: datetime) -> date:
    return now.astimezone(UTC).date()


def _unclaimed(now: datetime) -> ColumnElement[bool]:
    claimed = servers.c.daily_claimed
    return servers.c.daily_channel.is_not(None) & (claimed.is_(None) | (claimed < _day(now)))
