"""Tells a tale by the method that was asked for."""

import re
from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from mummery_engine.lines import Narration
from mummery_engine.pieces import Draft
from mummery_engine.requests import StoryRequest
from mummery_engine.stories.events import Event
from mummery_engine.stories.heroes import hero_called
from mummery_engine.stories.lore import Lore
from mummery_engine.stories.plots import Plot, plots
from mummery_engine.stories.wording import Wording

WORDS = range(200, 451)
_DECISIVE = ("showdown", "flight", "outcome")
_WORD = re.compile(r"\w+(?:’\w+)*")


def tell(lore: Lore, request: StoryRequest) -> Draft:
    """Return a tale. The same request and counts always give the same one."""
    rng = Random(request.seed)
    heroes = [hero_called(request.hero, lore.usage)] if request.hero.strip() else []
    if request.method == "classic":
        from mummery_engine.stories.classic import tell_classic

        return tell_classic(lore, rng, heroes, request.about, request.ending)
    attempts = plots(lore, rng, heroes, request.about, request.ending)
    draft = next(told for plot in attempts if (told := _draft(plot, rng)))
    if heroes and heroes[0].pronoun == "they" and "they" not in request.hero.lower():
        name = heroes[0].name
        hint = f"{name} is 'they' here. To choose, write '{name} (she)' or '{name} (he)'."
        return replace(draft, notes=(*draft.notes, hint))
    return draft


def choose_title(plot: Plot, wording: Wording, rng: Random) -> str:
    """Return the title of one of the plot's main events, naming the subject if one does."""
    titles = [wording.title(event.title) for event in _main_events(plot) if event.title]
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
    for text in wording.sentences(_last_word(plot, rng), opens_paragraph=False):
        yield Narration(text, "ending")


def _last_word(plot: Plot, rng: Random) -> str:
    """Look back on one of the main events, if any has a closing line. Later ones are likelier."""
    outcome = plot.steps[-1].event
    events = [outcome] if outcome.final else _main_events(plot)
    lines = [line for e in events if (line := e.coda if plot.ending == "happy" else e.lament)]
    return rng.choices(lines, range(1, len(lines) + 1))[0] if lines else ""


def _main_events(plot: Plot) -> list[Event]:
    """Leave out meetings on the road that only lead to other meetings."""
    events = [step.event for step in plot.steps]
    telling = {fact for event in events if event.stage in _DECISIVE for fact in event.needs}
    return [event for event in events if event.stage != "road" or telling & set(event.gives)]
