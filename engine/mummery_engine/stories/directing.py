"""Words a plot for the stage: a title, a logline and directions in the present tense."""

from random import Random

from msgspec import Struct

from mummery_engine.stories.plots import Plot
from mummery_engine.stories.telling import choose_title
from mummery_engine.stories.wording import Wording


class Treatment(Struct, frozen=True):
    """A plot as a playwright needs it."""

    title: str
    logline: str
    directions: tuple[tuple[str, ...], ...]  # for each step of the plot, its sentences


def treatment(plot: Plot, rng: Random) -> Treatment:
    """Return the wording that carries a plot on stage."""
    pitch = next(step.event.logline for step in plot.steps if step.event.logline)
    logline = " ".join(Wording(plot, rng).sentences(pitch))
    wording = Wording(plot, rng)
    directions = tuple(tuple(wording.sentences(step.event.show)) for step in plot.steps)
    return Treatment(choose_title(plot, wording, rng), logline, directions)
