"""Lays a plot out as scenes: headings, directions, and the exchanges that go between them."""

import re
from collections.abc import Iterator
from itertools import groupby
from random import Random
from typing import NamedTuple

from mummery_engine.lines import Direction, Heading
from mummery_engine.plays.routines import MATE, OWN_DIRECTION, Exchange, routine_of
from mummery_engine.stories.casting import Figure
from mummery_engine.stories.english import article
from mummery_engine.stories.plots import Plot, Step
from mummery_engine.stories.wording import Wording

MATE_IS = "neighbour"

_TIMES = {"setting": "MORNING", "event": "EVENING", "reaction": "DAWN", "ending": "EVENING"}
_NIGHT = re.compile(r"\b(?:midnight|night|sleeping)\b")


class Talk(NamedTuple):
    """An exchange between roles that have players and can still speak."""

    exchange: Exchange
    company: tuple[str, ...]  # the roles that could be spoken to
    thing: Figure | None


class Scene(NamedTuple):
    """One beat of the plot in one place."""

    heading: Heading
    entries: list[Direction | Talk]


def described(plot: Plot, role: str) -> str:
    """Return who someone is in the tale: "a wicked witch", or "Orla’s sister"."""
    figures = plot.figures
    if role in ("dear", MATE):
        return f"{figures['hero'].name}’s {figures[role].noun if role == 'dear' else MATE_IS}"
    words = f"{'old' if role == 'sage' else figures[role].adjective} {figures[role].noun}".strip()
    return f"{article(words)} {words}"


class Blocking:
    """Words a plot's directions in order, and says who each player is when first named."""

    def __init__(self, plot: Plot, names: dict[str, str], rng: Random) -> None:
        self._plot = plot
        self._names = names  # by role
        self._wording = Wording(plot, rng)
        self._strangers = [role for role in names if role != "hero"]

    def scenes(self) -> Iterator[Scene]:
        """Yield a scene for each beat, and another when a beat moves to a new place."""
        for _, group in groupby(self._plot.steps, lambda step: (step.beat, step.place.role)):
            steps = list(group)
            entries = [entry for step in steps for entry in self._entries(step)]
            yield Scene(self._heading(steps[0], entries), entries)

    def _entries(self, step: Step) -> Iterator[Direction | Talk]:
        others = [figure.role for figure in step.people[1:]]
        able = self._names.keys() - self._gone_before(step)
        thing = self._plot.figures.get("prize") or step.thing
        for entry in routine_of(step.event):
            if entry == OWN_DIRECTION:
                yield self._direction(step.event.show)
                able -= {role for role in able if f"{role} is gone" in step.world}
            elif isinstance(entry, str):
                if MATE in able or f"{{{MATE}}}" not in entry:
                    yield self._direction(entry)
            else:
                other = others[0] if others else ""
                moves = tuple(m._replace(role=other) if m.role == "other" else m for m in entry)
                if all(move.role in able and move.role not in self._strangers for move in moves):
                    company = (role for role in (MATE, *others) if role in able)
                    yield Talk(moves, tuple(company), step.thing or thing)

    def _gone_before(self, step: Step) -> set[str]:
        place = self._plot.steps.index(step)
        world = self._plot.steps[place - 1].world if place else frozenset()
        return {role for role in self._names if f"{role} is gone" in world}

    def _direction(self, passage: str) -> Direction:
        if f"{{{MATE}}}" in passage:
            text = passage.replace(f"{{{MATE}}}", self._names[MATE])
        else:
            text = " ".join(self._wording.sentences(passage))
        for role in [role for role in self._strangers if self._names[role] in text]:
            text = self._introduced(text, role)
        return Direction(text)

    def _introduced(self, text: str, role: str) -> str:
        name = self._names[role]
        found = re.search(rf"(?<!\w){re.escape(name)}(?![\w’])(\W?)", text)
        if not found:
            return text
        self._strangers.remove(role)
        if text[: found.start()].endswith("called "):
            return text
        mark = found[1] if found[1].strip() else ", "
        return f"{text[: found.start()]}{name}, {described(self._plot, role)}{mark}{text[found.end() :]}"

    def _heading(self, step: Step, entries: list[Direction | Talk]) -> Heading:
        place = step.place
        owner = self._names.get({"home": "hero", "lair": "foe"}.get(place.role, ""))
        side = "INT." if place.role in ("home", "lair") else "EXT."
        is_night = any(_NIGHT.search(e.text) for e in entries if isinstance(e, Direction))
        time = "NIGHT" if is_night else _TIMES.get(step.beat, "DAY")
        return Heading(f"{side} {f'{owner}’S' if owner else 'THE'} {place.noun.upper()} - {time}")
