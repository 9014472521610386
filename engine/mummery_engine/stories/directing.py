"""Words a plot for the stage: a title, and a logline in the present tense."""

from random import Random

from msgspec import Struct

from mummery_engine.stories.plots import Plot
from mummery_engine.stories.telling import choose_title
from mummery_engine.stories.wording import Wording


class Treatment(Struct, frozen=True):
    """A plot as a playwright needs it."""

    title: str
    logline: str


def treatment(plot: Plot, rng: Random) -> Treatment:
    """Return the wording that announces a plot."""
    pitch = next(step.event.logline for step in plot.steps if step.event.logline)
    logline = " ".join(Wording(plot, rng).sentences(pitch))
    return Treatment(choose_title(plot, Wording(plot, rng), rng), logline)
