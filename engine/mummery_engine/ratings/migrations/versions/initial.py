"""Create the tables, and the key under which voters are hashed."""

import secrets
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_Serial = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    _create_pieces()
    _create_votes()
    _create_discord()
    op.create_table("queue", _key("digest", sa.Text), *_required(sa.Text, "corpus", "body"))
    remembered = op.create_table("remembered", _key("name", sa.Text), *_required(sa.Text, "value"))
    op.bulk_insert(remembered, [{"name": "voter key", "value": secrets.token_hex(32)}])


def _create_pieces() -> None:
    op.create_table(
        "pieces",
        sa.Column("id", _Serial, primary_key=True),
        *_required(sa.BigInteger, "audience"),
        *_required(sa.Double, "created"),
        *_required(sa.Text, "route", "kind", "corpus", "method", "settings"),
        sa.Column("seed", sa.BigInteger),
        *_required(sa.Integer, "length"),
        *_required(sa.Boolean, "blind", "edited", "taken_down"),
        sa.Column("queued_as", sa.Text),
        *_required(sa.Text, "searchable", "body"),
        sa.Index("pieces_by_audience", "audience", "id"),
        sa.Index("pieces_from_queue", "queued_as", "audience"),
        sqlite_autoincrement=True,
    )


def _create_votes() -> None:
    op.create_table(
        "votes",
        _piece(primary_key=True),
        _key("voter", sa.Text),
        *_required(sa.SmallInteger, "score"),
        *_required(sa.Text, "route"),
        *_required(sa.Boolean, "blind"),
        sa.CheckConstraint("score BETWEEN 1 AND 5"),
        sa.Index("votes_by_voter", "voter"),
    )
    op.create_table("forgotten", _key("voter", sa.Text), *_required(sa.BigInteger, "last_piece"))


def _create_discord() -> None:
    op.create_table(
        "ballots",
        _key("message", sa.BigInteger),
        *_required(sa.BigInteger, "channel", "guild"),
        _piece(index=True),
        sa.Column("opened", sa.Double, nullable=False, index=True),
    )
    op.create_table(
        "reactions",
        sa.Column("id", _Serial, primary_key=True),
        _piece(),
        *_required(sa.Text, "voter"),
        *_required(sa.SmallInteger, "score"),
        *_required(sa.Boolean, "burst"),
        *_required(sa.Double, "seen"),
        sa.UniqueConstraint("piece", "voter", "score", "burst"),
    )
    op.create_table(
        "servers",
        _key("guild", sa.BigInteger),
        sa.Column("corpus", sa.Text),
        sa.Column("daily_channel", sa.BigInteger),
        *_required(sa.SmallInteger, "daily_minute"),
        sa.Column("daily_claimed", sa.Date),
    )


def _key(name: str, kind: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, primary_key=True, autoincrement=False)


def _required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def _piece(**options: Any) -> sa.Column[Any]:
    target = sa.ForeignKey("pieces.id", ondelete="CASCADE")
    return sa.Column("piece", _Serial, target, nullable=False, **options)
