"""The values that go in and out of the store."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from mummery_engine.errors import StoreError
from mummery_engine.pieces import Piece

LOCAL = 0
"""The audience and the voter at the terminal. Any other is a Discord id."""

SCORES = range(1, 6)

PieceRoute = Literal["tui", "discord"]
VoteRoute = Literal["tui", "reaction", "button"]


class Kept(Struct, frozen=True):
    """A stored piece. While it is `blind`, `piece` holds only what a rater may see."""

    id: int
    piece: Piece
    blind: bool
    edited: bool
    created: datetime
    votes: int = 0
    mean: float | None = None
    score: int | None = None  # the vote cast at the terminal


class Ballot(Struct, frozen=True):
    """The Discord message on which a piece is rated. `guild` is 0 in a direct message."""

    message: int
    channel: int
    guild: int
    piece: int


class Reaction(Struct, frozen=True):
    """A score that someone shows on a ballot. A super reaction is a `burst`."""

    voter: int
    score: int
    burst: bool = False


class Server(Struct, frozen=True):
    """What a Discord server's manager has chosen."""

    guild: int
    corpus: str | None = None
    daily_channel: int | None = None
    daily_minute: int = 0  # counted from midnight, UTC


def check_score(score: int) -> None:
    """Refuse anything but a whole number from 1 to 5."""
    if type(score) is not int or score not in SCORES:
        raise StoreError(f"A score is a whole number from 1 to 5, not {score!r}.")
