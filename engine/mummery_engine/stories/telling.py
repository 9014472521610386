"""Tells a tale by the method that was asked for."""

import re
from collections.abc import Iterator
from random import Random

from mummery_engine.lines import Narration
from mummery_engine.pieces import Draft
from mummery_engine.requests import StoryRequest
from mummery_engine.stories.english import plural
from mummery_engine.stories.lore import Lore
from mummery_engine.stories.plots import Plot, plots
from mummery_engine.stories.steering import hero_called
from mummery_engine.stories.wording import Wording

WORDS = range(200, 451)
_WORD = re.compile(r"\w+(?:’\w+)*")


def tell(lore: Lore, request: StoryRequest) -> Draft:
    """Return a tale. The same request and counts always give the same one."""
    rng = Random(request.seed)
    heroes = [hero_called(request.hero, lore.usage)] if request.hero.strip() else []
    if request.method == "classic":
        from mummery_engine.stories.classic import tell_classic

        return tell_classic(lore, rng, heroes, request.about, request.ending)
    attempts = plots(lore, rng, heroes, request.about, request.ending)
    return next(filter(None, (_draft(plot, rng) for plot in attempts)))


def choose_title(plot: Plot, wording: Wording, rng: Random) -> str:
    """Return a title that one of the plot's events suggests, naming the subject if one does."""
    titles = [wording.title(step.event.title) for step in plot.steps if step.event.title]
    apt = [title for title in titles if any(s.word in title.lower() for s in plot.subjects)]
    return rng.choice(apt or titles)


def _draft(plot: Plot, rng: Random) -> Draft | None:
    """Word a plot, unless it comes out too long or too short, or passes over its subject."""
    wording = Wording(plot, rng)
    lines = list(_narration(plot, wording, rng))
    text = " ".join(line.text for line in lines)
    nouns = [subject.word for subject in plot.subjects if subject.like]
    if len(_WORD.findall(text)) not in WORDS or not all(_names(noun, text) for noun in nouns):
        return None
    return Draft(choose_title(plot, wording, rng), iter(lines), notes=plot.notes)


def _names(noun: str, text: str) -> bool:
    return bool(re.search(rf"\b(?:{re.escape(noun)}|{re.escape(plural(noun))})\b", text))


def _narration(plot: Plot, wording: Wording, rng: Random) -> Iterator[Narration]:
    for step in plot.steps:
        opens = not step.event.runs_on
        for place, text in enumerate(wording.sentences(rng.choice(step.event.tell), opens)):
            yield Narration(text, step.beat, opens and place == 0)
    for text in wording.sentences(_last_word(plot, rng), opens_paragraph=False):
        yield Narration(text, "ending")


def _last_word(plot: Plot, rng: Random) -> str:
    """Close on something that happened earlier, the later events being the likelier."""
    events = [step.event for step in plot.steps]
    closings = [text for e in events if (text := e.coda if plot.ending == "happy" else e.lament)]
    return rng.choices(closings, range(1, len(closings) + 1))[0] if closings else ""
