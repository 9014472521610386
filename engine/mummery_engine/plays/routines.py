"""Reads how events are played, from `data/routines.toml`, and how people behave in them, from
`data/tempers.toml`. The files explain their notation."""

import re
import tomllib
from collections.abc import Collection
from functools import cache
from typing import Any, NamedTuple

from mummery_engine.plays.cues import DATA, stand_ins
from mummery_engine.stories.plots import Step

MATE = "mate"
OTHER = "other"
OWN_DIRECTION = "*"
VISIT = "visit"
SOLITUDE = "solitude"

_BIT = "&"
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

    def at(self, step: Step) -> "Exchange":
        """Give the moves of `OTHER` to whoever a step brings on."""
        other = next((figure.role for figure in step.people[1:]), OTHER)
        moves = (move._replace(role=other) if move.role == OTHER else move for move in self.moves)
        return Exchange(tuple(moves))

    def hearers(self, place: int) -> list[str]:
        """Return the role that a move is said to, if that is clear."""
        move, later = self.moves[place], self.moves[place + 1 : place + 2]
        if move.answers:
            return [self.moves[place - 1].role]
        if later and later[0].answers:
            return [later[0].role]
        others = [role for role in dict.fromkeys([*self.roles, "hero"]) if role != move.role]
        return others if len(others) == 1 else []


class Bit(NamedTuple):
    """A place in a routine for something that a player's temper decides."""

    name: str


Routine = list[list[str | Exchange | Bit]]
"""The ways to play each entry. A string is a direction, with its slots unfilled."""
Temper = dict[str, Routine]
"""The routine for each bit."""


def routine_of(step: Step) -> Routine:
    """Return the routine for a step's event, or else for a fact that it gives, or for its stage."""
    keys = (step.event.name, *step.event.gives, step.event.stage)
    return next(routines()[key] for key in keys if key in routines())


def speakers_in(step: Step) -> list[str]:
    """Return the roles that have lines in a step, whatever their tempers, in order."""
    entries = (entry for ways in routine_of(step) for entry in ways)
    return [role for e in entries if isinstance(e, Exchange) for role in e.at(step).roles]


@cache
def routines() -> dict[str, Routine]:
    """Return the routines, by event, fact or stage."""
    written = _table("routines")["routines"].items()
    return {key: _routine(entries) for keys, entries in written for key in keys.split(", ")}


@cache
def tempers() -> dict[str, dict[str, Temper]]:
    """Return the tempers that each role may have, by name."""
    return {
        role: {name: {bit: _routine(own[bit]) for bit in own} for name, own in kinds.items()}
        for role, kinds in _table("tempers").items()
    }


@cache
def unstaged() -> frozenset[str]:
    """Return the names of the events that can be told, but hardly acted."""
    return frozenset(_table("routines")["unstaged"])


@cache
def _table(name: str) -> dict[str, Any]:
    return tomllib.loads((DATA / f"{name}.toml").read_text("utf-8"))


def _routine(entries: list[str]) -> Routine:
    return [[_entry(way) for way in text.split(" / ")] for text in entries]


def _entry(text: str) -> str | Exchange | Bit:
    if text.startswith(_BIT):
        return Bit(text.removeprefix(_BIT))
    if text == OWN_DIRECTION or text.endswith((".", '"')):
        return text
    return Exchange(tuple(_move(*parts) for parts in _MOVE.findall(text)))


def _move(joint: str, role: str, wanted: str) -> Move:
    return Move(role, tuple(map(_intents, wanted.split("+"))), answers=joint == ", ")


def _intents(sentence: str) -> tuple[Intent, ...]:
    own = [Intent(*choice.split(":")) for choice in sentence.split("|")]
    return (*own, *map(Intent, stand_ins(own[-1].name)))
