"""Plans a tale for a troupe, about what was asked."""

from collections.abc import Sequence
from itertools import islice
from random import Random
from typing import NamedTuple

from mummery_engine.corpus.compiled import Corpus
from mummery_engine.corpus.words import words_of
from mummery_engine.errors import WritingError
from mummery_engine.plays.props import furnished, is_prop
from mummery_engine.requests import PlayRequest
from mummery_engine.scenes.steering import Subject, find_subject
from mummery_engine.stories.casting import Player
from mummery_engine.stories.lore import Lore
from mummery_engine.stories.plots import Plot, plots
from mummery_engine.stories.steering import subjects_of

_OPTIONS = 3
_STAND_IN = "goblet"  # a subject that can only be a prize


class Brief(NamedTuple):
    """What the plot and the talk can each make of `--about`."""

    plotted: str = ""
    prize: str = ""
    spoken: Subject | None = None
    notes: tuple[str, ...] = ()


def brief_for(corpus: Corpus, lore: Lore, about: str) -> Brief:
    """Give a subject to the plot and the talk, or to the one that knows it."""
    if not about.strip():
        return Brief()
    try:
        spoken = find_subject(corpus, about)
    except WritingError as unspoken:
        try:
            subjects_of(about, lore)
        except WritingError as untold:
            raise WritingError(f"{unspoken} {untold}") from None
        return Brief(about)
    try:
        subjects_of(about, lore)
    except WritingError:
        if prize := next((word for word in words_of(about) if is_prop(corpus, word)), ""):
            return Brief(_STAND_IN, prize, spoken)
        note = f"No plot turns on {about!r}, so the characters only talk of it."
        return Brief(spoken=spoken, notes=(note,))
    return Brief(about, spoken=spoken)


def plot_for(
    corpus: Corpus,
    lore: Lore,
    players: Sequence[Player],
    brief: Brief,
    request: PlayRequest,
    rng: Random,
) -> Plot:
    """Return the plot, among a few, that leaves the fewest people without a player."""
    options = islice(plots(lore, rng, players, brief.plotted, request.ending), _OPTIONS)
    return furnished(min(options, key=_mutes), corpus, rng, brief.prize)


def _mutes(plot: Plot) -> int:
    return len({figure.role for step in plot.steps for figure in step.people if not figure.name})
