"""How each event is played: its directions and exchanges. `data/routines.toml` explains them."""

import re
import tomllib
from collections.abc import Collection
from functools import cache
from typing import NamedTuple

from mummery_engine.plays.cues import DATA, stand_ins
from mummery_engine.stories.plots import Step

MATE = "mate"
OTHER = "other"
OWN_DIRECTION = "*"
VISIT = "visit"
SOLITUDE = "solitude"

_MOVE = re.compile(r"(^|[,;] )(\w+) ([^,;]+)")


class Intent(NamedTuple):
    """A job for a sentence, and the noun that it should name, if any."""

    name: str
    noun: str = ""


class Move(NamedTuple):
    """One speech: whose it is, and for each sentence the intents that would do, the best first."""

    role: str
    sentences: tuple[tuple[Intent, ...], ...] = ()
    answers: bool = False


class Exchange(NamedTuple):
    """Speeches in a row."""

    moves: tuple[Move, ...]

    @property
    def is_free(self) -> bool:
        """Whether its roles talk as they like."""
        return not self.moves[0].sentences

    @property
    def roles(self) -> list[str]:
        """Those who take part, in order."""
        return list(dict.fromkeys(move.role for move in self.moves))

    def among(self, able: Collection[str]) -> "Exchange":
        """Leave out the moves of those who can't speak, and the answers to them."""
        if self.is_free:
            return self if all(role in able for role in self.roles) else Exchange(())
        kept, was_kept = [], True
        for move in self.moves:
            if was_kept := move.role in able and (was_kept or not move.answers):
                kept.append(move)
        return Exchange(tuple(kept))

    def hearers(self, place: int) -> list[str]:
        """Return the role that a move is said to, if that is clear."""
        move, later = self.moves[place], self.moves[place + 1 : place + 2]
        if move.answers:
            return [self.moves[place - 1].role]
        if later and later[0].answers:
            return [later[0].role]
        others = [role for role in dict.fromkeys([*self.roles, "hero"]) if role != move.role]
        return others if len(others) == 1 else []


Routine = list[str | Exchange]
"""Directions, with their slots unfilled, and exchanges."""


def routine_of(step: Step) -> Routine:
    """Return how a step of a plot is played, with `OTHER` as the role that it stands for."""
    keys = (step.event.name, *step.event.gives, step.event.stage)
    routine = next((routines()[key] for key in keys if key in routines()), [OWN_DIRECTION])
    other = next((figure.role for figure in step.people[1:]), OTHER)
    return [entry if isinstance(entry, str) else _with_other(entry, other) for entry in routine]


def _with_other(exchange: Exchange, other: str) -> Exchange:
    moves = (move._replace(role=other) if move.role == OTHER else move for move in exchange.moves)
    return exchange._replace(moves=tuple(moves))


@cache
def routines() -> dict[str, Routine]:
    """Return the routines by event, fact or stage."""
    table = tomllib.loads((DATA / "routines.toml").read_text("utf-8"))
    return {key: [*map(_entry, own)] for keys, own in table.items() for key in keys.split(", ")}


def _entry(text: str) -> str | Exchange:
    if text == OWN_DIRECTION or text.endswith((".", '"')):
        return text
    if " & " in text:
        return Exchange(tuple(map(Move, text.split(" & "))))
    return Exchange(tuple(_move(*parts) for parts in _MOVE.findall(text)))


def _move(joint: str, role: str, wanted: str) -> Move:
    return Move(role, tuple(map(_intents, wanted.split("+"))), answers=joint == ", ")


def _intents(sentence: str) -> tuple[Intent, ...]:
    own = [Intent(*choice.split(":")) for choice in sentence.split("|")]
    return (*own, *map(Intent, stand_ins(own[-1].name)))
