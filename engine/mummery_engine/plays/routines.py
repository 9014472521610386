"""Turns a plot's events into directions and exchanges. `data/routines.toml` explains them."""

import tomllib
from functools import cache
from typing import NamedTuple

from mummery_engine.plays.intents import DATA
from mummery_engine.stories.events import Event

MATE = "mate"
CHAT = "chat"


class Move(NamedTuple):
    """One speech: whose it is, and for each sentence the intents that would do, the best first."""

    role: str
    intents: tuple[tuple[str, ...], ...]


Exchange = tuple[Move, ...]
Entry = str | Exchange
"""A direction as it is written, with its slots, or an exchange."""

OWN_DIRECTION = "*"


def routine_of(event: Event) -> list[Entry]:
    """Return how an event is played."""
    known = routines()
    key = next((key for key in (event.name, *event.gives, event.stage) if key in known), None)
    return known[key] if key else [OWN_DIRECTION]


@cache
def routines() -> dict[str, list[Entry]]:
    """Return the routines by event, fact or stage."""
    table = tomllib.loads((DATA / "routines.toml").read_text("utf-8"))
    return {key: [*map(_entry, own)] for keys, own in table.items() for key in keys.split(", ")}


def _entry(text: str) -> Entry:
    if text == OWN_DIRECTION or text.endswith("."):
        return text
    moves = (move.split() for move in text.split(", "))
    return tuple(
        Move(role, tuple(tuple(sentence.split("|")) for sentence in wanted.split("+")))
        for role, wanted in moves
    )
