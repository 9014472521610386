"""Tells a tale by the method that was asked for."""

import re
from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from mummery_engine.lines import Narration
from mummery_engine.pieces import Draft
from mummery_engine.requests import StoryRequest
from mummery_engine.stories.events import Event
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
    draft = next(filter(None, (_draft(plot, rng) for plot in attempts)))
    if heroes and heroes[0].pronoun == "they" and "they" not in request.hero.lower():
        name = heroes[0].name
        hint = f"{name} is 'they' here. To choose, write '{name} (she)' or '{name} (he)'."
        return replace(draft, notes=(*draft.notes, hint))
    return draft


def choose_title(plot: Plot, wording: Wording, rng: Random) -> str:
    """Return a title that one of the plot's events suggests, naming the subject if one does."""
    titles = [wording.title(step.event.title) for step in plot.steps if step.event.title]
    apt = [title for title in titles if any(s.word in title.lower() for s in plot.subjects)]
    return rng.choice(apt or titles)


def _draft(plot: Plot, rng: Random) -> Draft | None:
    """Word a plot, unless it is too long or short, passes over its subject or repeats itself."""
    wording = Wording(plot, rng)
    lines = list(_narration(plot, wording, rng))
    length = sum(len(_WORD.findall(line.text)) for line in lines)
    on_subject = all(each.word in wording.nouns for each in plot.subjects if each.like)
    openings = [tuple(line.text.split()[:2]) for line in lines if line.opens_paragraph]
    if length not in WORDS or not on_subject or len(set(openings)) < len(openings):
        return None
    return Draft(choose_title(plot, wording, rng), iter(lines), notes=plot.notes)


def _narration(plot: Plot, wording: Wording, rng: Random) -> Iterator[Narration]:
    for step in plot.steps:
        opens = not step.event.runs_on
        for place, text in enumerate(wording.sentences(rng.choice(step.event.tell), opens)):
            yield Narration(text, step.beat, opens and place == 0)
    if closer := _closer(plot, rng):
        opens = closer is not plot.steps[-1].event
        for text in wording.sentences(_last_word(closer, plot), opens):
            yield Narration(text, "ending", opens)


def _closer(plot: Plot, rng: Random) -> Event | None:
    """Choose the event that the tale looks back on as it ends. Later ones are likelier."""
    steps = plot.steps[-1:] if plot.steps[-1].event.final else plot.steps
    events = [step.event for step in steps if _last_word(step.event, plot)]
    return rng.choices(events, range(1, len(events) + 1))[0] if events else None


def _last_word(event: Event, plot: Plot) -> str:
    return event.coda if plot.ending == "happy" else event.lament
