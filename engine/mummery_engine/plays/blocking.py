"""Lays a plot out as scenes: headings, directions, and the exchanges that go between them."""

import re
from collections.abc import Iterator
from itertools import groupby
from random import Random
from typing import NamedTuple

from mummery_engine.lines import Direction, Heading
from mummery_engine.plays.routines import (
    MATE,
    OWN_DIRECTION,
    SOLITUDE,
    VISIT,
    Exchange,
    Routine,
    routine_named,
    routine_of,
)
from mummery_engine.stories.english import article
from mummery_engine.stories.plots import Plot, Step
from mummery_engine.stories.wording import Wording

_MATE_SLOT = f"{{{MATE}}}"
_MATE_MARK = "\uf8ff"  # stands for the name, which a tale knows nothing of
_MATES = ("neighbour", "next-door neighbour", "cousin", "lodger")
_ADJECTIVES = {"sage": "old", "friend": "talking"}
_TIMES = {"setting": "MORNING", "event": "LATER", "reaction": "DAWN", "ending": "EVENING"}
_NIGHT = re.compile(r"\b(?:midnight|sleeping|(?:by|all|spends the) night)\b", re.IGNORECASE)


class Scene(NamedTuple):
    """One beat of the plot in one place. All who are in its exchanges can speak."""

    heading: Heading
    entries: list[Direction | Exchange]

    @property
    def exchanges(self) -> list[Exchange]:
        """Its entries that call for talk."""
        return [entry for entry in self.entries if isinstance(entry, Exchange)]


class Blocking:
    """Words a plot's directions in order, and says who each player is when first named."""

    def __init__(self, plot: Plot, mate: str, rng: Random) -> None:
        self._plot = plot
        self._rng = rng
        self._wording = Wording(plot, rng)
        self._mate_is = rng.choice(_MATES)
        self.names = {role: figure.name for role, figure in plot.figures.items() if figure.name}
        """The players' names, by role."""
        if mate:
            self.names[MATE] = mate
        self.seen = ["hero"]
        """The roles that have been introduced, in order."""
        self._able = {"hero"}  # to speak

    def scenes(self) -> Iterator[Scene]:
        """Yield a scene for each beat, and another when a beat moves to a new place."""
        for _, group in groupby(self._plot.steps, lambda step: (step.beat, step.place.role)):
            steps = list(group)
            entries = [entry for step in steps for entry in self._entries(step)]
            yield Scene(self._heading(steps[0], entries), entries)

    def described(self, role: str, hero: str) -> str:
        """Return who someone is in the tale: "a wicked witch", or "Orla’s sister"."""
        if role == MATE:
            return f"{hero}’s {self._mate_is}"
        figure = self._plot.figures[role]
        if role == "dear":
            return f"{hero}’s {figure.noun}"
        words = f"{_ADJECTIVES.get(role, figure.adjective)} {figure.noun}".strip()
        return f"{article(words)} {words}"

    def _entries(self, step: Step) -> Iterator[Direction | Exchange]:
        for entry in routine_of(step, self._rng) + self._unaccompanied(step):
            if isinstance(entry, Exchange):
                if (exchange := entry.among(self._able)).moves:
                    yield exchange
            elif entry == OWN_DIRECTION:
                yield self._direction(step.event.show)
                self._able = {role for role in self._able if f"{role} is gone" not in step.world}
            elif MATE in self.names or _MATE_SLOT not in entry:
                yield self._direction(entry)

    def _unaccompanied(self, step: Step) -> Routine:
        """Give a hero with no companion something to say at the opening, to the foe if possible."""
        if MATE in self.names or step is not self._plot.steps[0]:
            return []
        callers = {f.role for s in self._plot.steps if s.beat == "event" for f in s.people}
        return routine_named(VISIT if "foe" in callers & self.names.keys() else SOLITUDE, self._rng)

    def _direction(self, passage: str) -> Direction:
        passage = passage.replace(_MATE_SLOT, _MATE_MARK)
        text = " ".join(self._wording.sentences(passage))
        text = text.replace(_MATE_MARK, self.names.get(MATE, ""))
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
        return f"{name}, {self.described(role, self.names['hero'])}{', ' if after else ''}"

    def _heading(self, step: Step, entries: list[Direction | Exchange]) -> Heading:
        sets_out = step.beat == "reaction"
        place = self._plot.figures["home"] if sets_out else step.place
        owner = self.names.get({"home": "hero", "lair": "foe"}.get(place.role, ""))
        whose = f"{owner}’S" if owner else "THE"
        side = "INT." if place.role in ("home", "lair") and not sets_out else "EXT."
        is_night = any(_NIGHT.search(e.text) for e in entries if isinstance(e, Direction))
        time = "NIGHT" if is_night else _TIMES.get(step.beat, "DAY")
        return Heading(f"{side} {whose} {place.noun.upper()} - {time}")
