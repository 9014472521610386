"""Adds a companion to a plot, gives the players tempers, and settles how each step is played."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from mummery_engine.plays.routines import (
    MATE,
    SOLITUDE,
    VISIT,
    Bit,
    Exchange,
    Routine,
    Temper,
    routine_of,
    routines,
    tempers,
)
from mummery_engine.stories.casting import Figure, Player
from mummery_engine.stories.plots import Plot, Step

_MATES = ("neighbour", "cousin", "lodger", "partner", "old schoolfellow", "assistant")


class Business(NamedTuple):
    """A step of the plot, with its exchanges and its unworded directions."""

    step: Step
    entries: list[str | Exchange]


class Scenario(NamedTuple):
    """A play without its words."""

    plot: Plot
    business: list[Business]


def scenario_for(plot: Plot, mate: Player | None, rng: Random) -> Scenario:
    """Choose one way to play each entry of each step's routine."""
    bits: Temper = dict(rng.choice(list(tempers()["foe"].values())))
    if mate:
        temper, noun = rng.choice(list(tempers()[MATE])), rng.choice(_MATES)
        bits |= tempers()[MATE][temper]
        figure = Figure(MATE, noun, noun, temper, mate.pronoun, mate.name)
        plot = replace(plot, figures=plot.figures | {MATE: figure})
    played = [routine_of(step) for step in plot.steps]
    if not mate:
        played[0] = played[0] + routines()[VISIT if _foe_calls(plot) else SOLITUDE]
    steps = zip(plot.steps, played, strict=True)
    return Scenario(plot, [Business(s, [*_entries(own, s, bits, rng)]) for s, own in steps])


def _foe_calls(plot: Plot) -> bool:
    """Whether a player is about to make trouble, and so could visit a lone hero first."""
    callers = (figure for step in plot.steps if step.beat == "event" for figure in step.people)
    return any(figure.role == "foe" and figure.name for figure in callers)


def _entries(routine: Routine, step: Step, bits: Temper, rng: Random) -> Iterator[str | Exchange]:
    """Play each bit at its first chance only, by taking it out of `bits`."""
    for entry in map(rng.choice, routine):
        if isinstance(entry, Bit):
            yield from _entries(bits.pop(entry.name, []), step, bits, rng)
        else:
            yield entry.at(step) if isinstance(entry, Exchange) else entry
