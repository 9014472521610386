"""Plans a tale for a troupe, and gives each role that has lines to a player."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from mummery_engine.errors import WritingError
from mummery_engine.plays.routines import Exchange, routine_of
from mummery_engine.requests import Ending
from mummery_engine.stories.casting import Figure, Player
from mummery_engine.stories.lexicon import nouns_of
from mummery_engine.stories.lore import Lore
from mummery_engine.stories.plots import Plot, plots

_RETRIES = 5  # of a plot that has more speaking roles than there are players
_PRONOUNS_OF = {"MALE": "he", "FEMALE": "she"}


def plot_for(
    lore: Lore,
    leads: Sequence[Player],
    spares: Sequence[Player],
    about: str,
    ending: Ending | None,
    rng: Random,
) -> Plot:
    """Return a plot with lines for all the `leads`. The `spares` play whoever else has lines."""
    fitting = filter(_has_lines_for_all, plots(lore, rng, leads, about, ending))
    plot = next(fitting)
    with suppress(WritingError):
        for _ in range(_RETRIES):
            if len(_speaking(plot)) > len(leads) + len(spares):
                plot = next(fitting)
    figures, idle = dict(plot.figures), list(spares)
    for role in _speaking(plot):
        if idle and not figures[role].name:
            figures[role] = _played(figures[role], idle)
    return replace(plot, figures=figures)


def _has_lines_for_all(plot: Plot) -> bool:
    return {role for role, figure in plot.figures.items() if figure.name} <= {*_speaking(plot)}


def _speaking(plot: Plot) -> list[str]:
    """Return the plot's roles that have lines, in order of appearance."""
    exchanges = (e for step in plot.steps for e in routine_of(step) if isinstance(e, Exchange))
    roles = dict.fromkeys(role for exchange in exchanges for role in exchange.roles)
    return [role for role in roles if role in plot.figures]


def _played(figure: Figure, idle: list[Player]) -> Figure:
    """Take the first player who fits. If none does, a man plays the witch, as in a pantomime."""
    fixed = [own for kind, own in _PRONOUNS_OF.items() if figure.like in nouns_of(kind)]
    player = next((player for player in idle if not fixed or player.pronoun in fixed), idle[0])
    idle.remove(player)
    return replace(figure, name=player.name, pronoun=figure.pronoun if fixed else player.pronoun)
