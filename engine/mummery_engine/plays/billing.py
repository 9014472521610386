"""Words what goes before a play: its title, logline and cast list."""

import re
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from mummery_engine.pieces import Role
from mummery_engine.plays.blocking import Blocking
from mummery_engine.stories.plots import Plot
from mummery_engine.stories.telling import choose_title
from mummery_engine.stories.wording import Wording

_SMALL_WORD = re.compile(r"(?<= )(?:Of|The|And|De|Von)\b|(?<=['’])S\b")
_NUMERAL = re.compile(r"(?<= )[IVX][ivx]+$")


class Billing(NamedTuple):
    """The wording that announces a plot."""

    title: str
    logline: str


def billing_for(plot: Plot, rng: Random) -> Billing:
    """Return a title, and a logline in the present tense."""
    figures = {role: replace(own, name=_in_prose(own.name)) for role, own in plot.figures.items()}
    plot = replace(plot, figures=figures)
    pitch = next(step.event.logline for step in plot.steps if step.event.logline)
    logline = " ".join(Wording(plot, rng).sentences(pitch))
    return Billing(choose_title(plot, Wording(plot, rng), rng), logline)


def cast_list(blocking: Blocking) -> tuple[Role, ...]:
    """Return the players and their roles, in order of appearance."""
    heros = f"{_in_prose(blocking.names['hero'])}’s"
    return tuple(
        Role(blocking.names[role], blocking.described(role, heros)) for role in blocking.seen
    )


def _in_prose(cue: str) -> str:
    """Return a cue as it is written in prose: "The King’s Fool", "Duke of York", "Henry IV"."""
    text = _SMALL_WORD.sub(lambda word: word[0].lower(), cue.title())
    return _NUMERAL.sub(lambda numeral: numeral[0].upper(), text)
