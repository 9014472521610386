"""Plans a tale for a troupe, and gives each role that has lines to a player."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from mummery_engine.errors import WritingError
from mummery_engine.plays.routines import speakers_in, unstaged
from mummery_engine.requests import Ending
from mummery_engine.stories.casting import Figure, Player, gender_of
from mummery_engine.stories.lexicon import nouns_of
from mummery_engine.stories.lore import Lore
from mummery_engine.stories.plots import Plot, plots

_AUDITIONS = 25  # plots, after the first
_UNSTAGED_EVENT = 3  # faults
_LOST_SUBJECT = 100


def plot_for(
    lore: Lore,
    leads: Sequence[Player],
    spares: Sequence[Player],
    about: str,
    ending: Ending | None,
    rng: Random,
) -> Plot:
    """Return a plot with lines for all the `leads`. The `spares` play whoever else has lines."""
    planned = plots(lore, rng, leads, about, ending)
    offered = (_cast(plot, spares) for plot in planned if _uses_all(plot))
    tried = [next(offered)]
    with suppress(WritingError):  # the plots have run out, and the best so far will do
        while _faults(tried[-1], spares) and len(tried) <= _AUDITIONS:
            tried.append(next(offered))
    return min(tried, key=lambda plot: _faults(plot, spares))


def _uses_all(plot: Plot) -> bool:
    return {role for role, figure in plot.figures.items() if figure.name} <= {*_speaking(plot)}


def _cast(plot: Plot, spares: Sequence[Player]) -> Plot:
    figures, idle = dict(plot.figures), list(spares)
    for role in _speaking(plot):
        if idle and not figures[role].name:
            figures[role] = _played(figures[role], idle)
    if (dear := figures.get("dear")) and dear.name and not plot.subjects:
        figures["dear"] = replace(dear, noun="friend")  # the scripts have their own families
    return replace(plot, figures=figures)


def _faults(plot: Plot, spares: Sequence[Player]) -> int:
    """Count what would act badly."""
    figures = plot.figures
    pronouns = {player.name: player.pronoun for player in spares if player.pronoun != "they"}
    miscast = sum(own.pronoun != pronouns.get(own.name, own.pronoun) for own in figures.values())
    unplayed = sum(not figures[role].name for role in _speaking(plot))
    is_child = figures["hero"].like not in nouns_of("ADULT") and not plot.subjects
    lacks_quarrel = not spares and "foe" not in figures  # a small cast has nothing else
    told_only = sum(step.event.name in unstaged() for step in plot.steps)
    slight = miscast + unplayed + is_child + lacks_quarrel
    return slight + _UNSTAGED_EVENT * told_only + _LOST_SUBJECT * len(plot.notes)


def _speaking(plot: Plot) -> list[str]:
    """Return the plot's roles that have lines, in order of appearance."""
    roles = dict.fromkeys(role for step in plot.steps for role in speakers_in(step))
    return [role for role in roles if role in plot.figures]


def _played(figure: Figure, idle: list[Player]) -> Figure:
    """Take the first player who fits. If none does, a man plays the witch, as in a pantomime."""
    fixed = gender_of(figure.like)
    player = next((player for player in idle if fixed in (None, player.pronoun)), idle[0])
    idle.remove(player)
    return replace(figure, name=player.name, pronoun=fixed or player.pronoun)
