"""Plans a tale for a troupe, and gives each role that has lines to a player."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from random import Random

from msgspec.structs import replace

from mummery_engine.errors import WritingError
from mummery_engine.plays.routines import Exchange, routine_of, unstaged
from mummery_engine.requests import Ending
from mummery_engine.stories.casting import Figure, Player, gender_of
from mummery_engine.stories.lexicon import nouns_of
from mummery_engine.stories.lore import Lore
from mummery_engine.stories.plots import Plot, plots

_AUDITIONS = 25  # plots


def plot_for(
    lore: Lore,
    leads: Sequence[Player],
    spares: Sequence[Player],
    about: str,
    ending: Ending | None,
    rng: Random,
) -> Plot:
    """Return a plot with lines for all the `leads`. The `spares` play whoever else has lines."""
    offered = (plot for plot in plots(lore, rng, leads, about, ending) if _uses_all(plot, rng))
    best = _cast(next(offered), spares, rng)
    with suppress(WritingError):
        for plot in islice(offered, _AUDITIONS):
            if not best[0]:
                break
            best = min(best, _cast(plot, spares, rng), key=lambda own: own[0])
    return best[1]


def _uses_all(plot: Plot, rng: Random) -> bool:
    return {role for role, figure in plot.figures.items() if figure.name} <= {*_speaking(plot, rng)}


def _cast(plot: Plot, spares: Sequence[Player], rng: Random) -> tuple[int, Plot]:
    """Give the spares their roles, and price what would act badly."""
    faults = 3 * sum(step.event.name in unstaged() for step in plot.steps) + 100 * len(plot.notes)
    faults += plot.figures["hero"].like not in nouns_of("ADULT") and not plot.subjects
    faults += not spares and "foe" not in plot.figures  # a small cast needs its quarrel
    figures, idle = dict(plot.figures), list(spares)
    for role in _speaking(plot, rng):
        if idle and not figures[role].name:
            figures[role] = _played(figures[role], idle)
        faults += not figures[role].name
    pronouns = {player.name: player.pronoun for player in spares if player.pronoun != "they"}
    faults += sum(own.pronoun != pronouns.get(own.name, own.pronoun) for own in figures.values())
    if (dear := figures.get("dear")) and dear.name and not plot.subjects:
        figures["dear"] = replace(dear, noun="friend")  # the scripts have their own families
    return faults, replace(plot, figures=figures)


def _speaking(plot: Plot, rng: Random) -> list[str]:
    """Return the plot's roles that have lines, in order of appearance."""
    exchanges = (e for step in plot.steps for e in routine_of(step, rng) if isinstance(e, Exchange))
    roles = dict.fromkeys(role for exchange in exchanges for role in exchange.roles)
    return [role for role in roles if role in plot.figures]


def _played(figure: Figure, idle: list[Player]) -> Figure:
    """Take the first player who fits. If none does, a man plays the witch, as in a pantomime."""
    fixed = gender_of(figure.like)
    player = next((player for player in idle if not fixed or player.pronoun == fixed), idle[0])
    idle.remove(player)
    return replace(figure, name=player.name, pronoun=figure.pronoun if fixed else player.pronoun)
