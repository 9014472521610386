"""How each event is played: its directions and exchanges. `data/routines.toml` explains them."""

import re
import tomllib
from collections.abc import Collection
from functools import cache
from random import Random
from typing import NamedTuple

from mummery_engine.plays.cues import DATA, stand_ins
from mummery_engine.stories.plots import Step

MATE = "mate"
OTHER = "other"
OWN_DIRECTION = "*"
VISIT = "visit"
SOLITUDE = "solitude"
UNSTAGED = "unstaged"

_MOVE = re.compile(r"(^|[,;] )(\w+) ([^,;]+)")


class Intent(NamedTuple):
    """A job for a sentence, and the noun that it should name, if any."""

    name: str
    noun: str = ""


class Move(NamedTuple):
    """One speech: whose it is, and for each sentence the intents that would do, the best first."""

    role: str
    sentences: tuple[tuple[Intent, ...], ...]
    answers: bool = False


class Exchange(NamedTuple):
    """Speeches in a row."""

    moves: tuple[Move, ...]

    @property
    def roles(self) -> list[str]:
        """Those who take part, in order."""
        return list(dict.fromkeys(move.role for move in self.moves))

    def among(self, able: Collection[str]) -> "Exchange":
        """Leave out the moves of those who can't speak, and the answers to them."""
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


def routine_of(step: Step, rng: Random) -> Routine:
    """Return a way to play a step of a plot, with `OTHER` as the role that it stands for."""
    keys = (step.event.name, *step.event.gives, step.event.stage)
    routine = routine_named(next(key for key in keys if key in routines()), rng)
    other = next((figure.role for figure in step.people[1:]), OTHER)
    return [entry if isinstance(entry, str) else _with_other(entry, other) for entry in routine]


def routine_named(key: str, rng: Random) -> Routine:
    """Return a routine, with one way chosen for each entry."""
    return [rng.choice(ways) for ways in routines()[key]]


def _with_other(exchange: Exchange, other: str) -> Exchange:
    moves = (move._replace(role=other) if move.role == OTHER else move for move in exchange.moves)
    return exchange._replace(moves=tuple(moves))


@cache
def routines() -> dict[str, list[Routine]]:
    """Return the ways to play each entry of the routines, by event, fact or stage."""
    return {
        key: [[*map(_entry, text.split(" / "))] for text in own]
        for keys, own in _table().items()
        for key in keys.split(", ")
        if key != UNSTAGED
    }


@cache
def unstaged() -> frozenset[str]:
    """Return the names of the events that can be told, but hardly acted."""
    return frozenset(_table()[UNSTAGED])


@cache
def _table() -> dict[str, list[str]]:
    return tomllib.loads((DATA / "routines.toml").read_text("utf-8"))


def _entry(text: str) -> str | Exchange:
    if text == OWN_DIRECTION or text.endswith((".", '"')):
        return text
    return Exchange(tuple(_move(*parts) for parts in _MOVE.findall(text)))


def _move(joint: str, role: str, wanted: str) -> Move:
    return Move(role, tuple(map(_intents, wanted.split("+"))), answers=joint == ", ")


def _intents(sentence: str) -> tuple[Intent, ...]:
    own = [Intent(*choice.split(":")) for choice in sentence.split("|")]
    return (*own, *map(Intent, stand_ins(own[-1].name)))
