"""The tables. A change here needs a migration, and its revision added to `REVISIONS`."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    Date,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    SmallInteger,
    Table,
    Text,
    UniqueConstraint,
)

REVISIONS = ("0001",)
VERSION_TABLE = "mummery_version"

metadata = MetaData()

_Serial = BigInteger().with_variant(Integer, "sqlite")  # SQLite only counts up an INTEGER


def _piece_id() -> ForeignKey:
    return ForeignKey("pieces.id", ondelete="CASCADE")


pieces = Table(
    "pieces",
    metadata,
    Column("id", _Serial, primary_key=True),
    Column("audience", BigInteger, nullable=False),
    Column("route", Text, nullable=False),
    Column("created", Double, nullable=False),  # Unix time
    Column("kind", Text, nullable=False),
    Column("corpus", Text, nullable=False),
    Column("method", Text, nullable=False),
    Column("settings", Text, nullable=False),  # JSON: those that set one arm apart from another
    Column("seed", BigInteger),
    Column("length", Integer, nullable=False),  # in lines
    Column("blind", Boolean, nullable=False),
    Column("edited", Boolean, nullable=False),
    Column("taken_down", Boolean, nullable=False, default=False),
    Column("queued_as", Text),
    Column("searchable", Text, nullable=False),
    Column("body", Text, nullable=False),  # last, so that SQLite need not read past it
    Index("pieces_by_audience", "audience", "id"),
    Index("pieces_from_queue", "queued_as", "audience"),
    sqlite_autoincrement=True,  # an old button must never find a new piece
)

votes = Table(
    "votes",
    metadata,
    Column("piece", _Serial, _piece_id(), primary_key=True),
    Column("voter", Text, primary_key=True),
    Column("score", SmallInteger, CheckConstraint("score BETWEEN 1 AND 5"), nullable=False),
    Column("route", Text, nullable=False),
    Column("blind", Boolean, nullable=False),
    Index("votes_by_voter", "voter"),
)

ballots = Table(
    "ballots",
    metadata,
    Column("message", BigInteger, primary_key=True, autoincrement=False),
    Column("channel", BigInteger, nullable=False),
    Column("guild", BigInteger, nullable=False),
    Column("piece", _Serial, _piece_id(), nullable=False, index=True),
    Column("opened", Double, nullable=False, index=True),
)

reactions = Table(
    "reactions",
    metadata,
    Column("id", _Serial, primary_key=True),  # the highest is the latest
    Column("piece", _Serial, _piece_id(), nullable=False),
    Column("voter", Text, nullable=False),
    Column("score", SmallInteger, nullable=False),
    Column("burst", Boolean, nullable=False),
    Column("seen", Double, nullable=False),
    UniqueConstraint("piece", "voter", "score", "burst"),
)

forgotten = Table(
    "forgotten",
    metadata,
    Column("voter", Text, primary_key=True),
    Column("last_piece", BigInteger, nullable=False),  # the newest piece when they asked
)

servers = Table(
    "servers",
    metadata,
    Column("guild", BigInteger, primary_key=True, autoincrement=False),
    Column("corpus", Text),
    Column("daily_channel", BigInteger),
    Column("daily_minute", SmallInteger, nullable=False, default=0),
    Column("daily_claimed", Date),
)

queue = Table(
    "queue",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("corpus", Text, nullable=False),
    Column("body", Text, nullable=False),
)

remembered = Table(
    "remembered",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)
