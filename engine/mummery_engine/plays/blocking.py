"""Lays a scenario out as scenes: headings, directions, and the exchanges that go between them."""

import re
from collections.abc import Iterator
from itertools import groupby
from random import Random
from typing import NamedTuple

from mummery_engine.lines import Direction, Heading
from mummery_engine.plays.routines import MATE, OWN_DIRECTION, Exchange
from mummery_engine.plays.scenario import Business, Scenario
from mummery_engine.stories.english import article
from mummery_engine.stories.plots import Step
from mummery_engine.stories.wording import Wording

_ADJECTIVES = {"hero": "", "sage": "old", "friend": "talking"}
_POSSESSIVES = {"he": "his", "she": "her"}
_OWNERS = {"home": "hero", "lair": "foe"}
_TIMES = {
    "setting": ("MORNING", "EARLY MORNING"),
    "event": ("LATER", "AN HOUR LATER", "AFTERNOON"),
    "reaction": ("DAWN", "NEXT MORNING"),
    "attempt": ("DAY", "LATER"),
    "ending": ("EVENING", "SUNSET", "DUSK"),
}
_NIGHT = re.compile(r"\b(?:midnight|sleeping|asleep|(?:by|all|the) night)\b", re.IGNORECASE)


class Scene(NamedTuple):
    """One beat of the plot in one place. All who are in its exchanges can speak."""

    heading: Heading
    entries: list[Direction | Exchange]

    @property
    def exchanges(self) -> list[Exchange]:
        """Its entries that call for talk."""
        return [entry for entry in self.entries if isinstance(entry, Exchange)]


class Blocking:
    """Words a scenario's directions in order, and says who each player is when first named."""

    def __init__(self, scenario: Scenario, rng: Random) -> None:
        self._figures = scenario.plot.figures
        self._rng = rng
        self._wording = Wording(scenario.plot, rng)
        self.names = {role: figure.name for role, figure in self._figures.items() if figure.name}
        """The players' names, by role."""
        self.seen = ["hero"]
        """The roles that have been introduced, in order."""
        self._able = {"hero"}  # to speak
        self.scenes = [self._scene([*own]) for _, own in groupby(scenario.business, _setting)]
        """A scene for each beat, and another when a beat moves to a new place."""

    def described(self, role: str, heros: str) -> str:
        """Return who someone is: "a wicked witch", or with `heros` as "Orla’s", "Orla’s sister"."""
        figure = self._figures[role]
        if role == "dear":
            return f"{heros} {figure.noun}"
        words = f"{_ADJECTIVES.get(role, figure.adjective)} {figure.noun}".strip()
        return f"{heros if role == MATE else article(words)} {words}"

    def _scene(self, business: list[Business]) -> Scene:
        entries = [entry for own in business for entry in self._entries(own)]
        return Scene(self._heading(business[0].step, entries), entries)

    def _entries(self, business: Business) -> Iterator[Direction | Exchange]:
        step = business.step
        for entry in business.entries:
            if isinstance(entry, Exchange):
                if (exchange := entry.among(self._able)).moves:
                    yield exchange
            elif entry == OWN_DIRECTION:
                yield self._direction(step.event.show)
                self._able = {role for role in self._able if f"{role} is gone" not in step.world}
            else:
                yield self._direction(entry)

    def _direction(self, passage: str) -> Direction:
        text = " ".join(self._wording.sentences(passage))
        # The longest first, or TESMAN would be found in MISS TESMAN.
        names = "|".join(map(re.escape, sorted(self.names.values(), key=len, reverse=True)))
        return Direction(re.sub(rf"(called )?(?<!\w)({names})(?!\w)(’| ?)", self._introduced, text))

    def _introduced(self, mention: re.Match[str]) -> str:
        """Say who someone is after the first use of their name, unless the direction does."""
        is_explained, name, after = mention.groups()
        role = next(role for role, own in self.names.items() if own == name)
        if role in self.seen or after == "’":
            return mention[0]
        self.seen.append(role)
        self._able.add(role)
        if is_explained:
            return mention[0]
        return f"{name}, {self.described(role, self._heros(mention))}{', ' if after else ''}"

    def _heros(self, mention: re.Match[str]) -> str:
        """Return "Orla’s", or "her" in a direction that opens with her name."""
        hero = self._figures["hero"]
        opens = mention.start() > 0 and mention.string.startswith(hero.name)
        return (opens and _POSSESSIVES.get(hero.pronoun)) or f"{hero.name}’s"

    def _heading(self, step: Step, entries: list[Direction | Exchange]) -> Heading:
        place = self._figures["home"] if step.beat == "reaction" else step.place
        owner = self.names.get(_OWNERS.get(place.role, ""))
        whose = f"{owner}’S" if owner else "THE"
        side = "INT." if place.role in _OWNERS and not _is_at_door(step) else "EXT."
        is_night = any(_NIGHT.search(e.text) for e in entries if isinstance(e, Direction))
        time = "NIGHT" if is_night else self._rng.choice(_TIMES[step.beat])
        return Heading(f"{side} {whose} {place.noun.upper()} - {time}")


def _setting(business: Business) -> tuple[str, str, bool]:
    return business.step.beat, business.step.place.role, _is_at_door(business.step)


def _is_at_door(step: Step) -> bool:
    return step.event.stage in ("resolve", "arrival")
