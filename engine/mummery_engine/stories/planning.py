"""Plans a plot: picks a trouble, then works back from the outcome to all that it needs.

Nothing joins a plan unless a later event needs it, so every helper, gift and trait matters.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from random import Random

from msgspec import Struct

from mummery_engine.requests import Ending
from mummery_engine.stories.events import STAGES, Event, all_events, causes
from mummery_engine.stories.lexicon import lexicon, nouns_of
from mummery_engine.stories.world import World, replay, whereabouts

Limits = dict[str, frozenset[str]]

GOALS: dict[Ending, str] = {"happy": "hero wins", "sad": "hero loses"}
_ONE_EACH = frozenset(["opening", "nature", "trouble", "resolve", "arrival", "outcome"])
_ORDER = {stage: place for place, stage in enumerate(STAGES)}


class Plan(Struct, frozen=True):
    """Events in the order they happen, the world after each, and the nouns each role allows."""

    events: tuple[Event, ...]
    worlds: tuple[World, ...]
    limits: Limits

    @property
    def roles(self) -> set[str]:
        """Every role that needs filling."""
        places = {whereabouts(world, "hero") for world in self.worlds}
        return places.union(*(event.mentioned for event in self.events))


class _Sketch(Struct, frozen=True):
    """A plan in the making."""

    limits: Limits
    chosen: tuple[Event, ...] = ()
    founded: tuple[Event, ...] = ()  # those whose needs are met, causes first

    def with_event(self, event: Event) -> "_Sketch | None":
        if any(_clash(event, other) for other in self.chosen):
            return None
        narrowed = {
            role: nouns & self.limits.get(role, allowed(role))
            for role, nouns in event.limits.items()
        }
        if not all(narrowed.values()):
            return None
        return _Sketch(self.limits | narrowed, (*self.chosen, event), self.founded)


def allowed(role: str) -> frozenset[str]:
    """Return the nouns that a role takes when no event is particular about it."""
    return nouns_of(lexicon().roles[role])


def plan(ending: Ending, limits: Limits, rng: Random) -> Plan | None:
    """Return a sound plan within the limits, or None if this try led nowhere."""
    troubles = [event for event in all_events() if event.stage == "trouble"]
    trouble = rng.choices(troubles, [event.weight for event in troubles])[0]
    begun = next(_add(trouble, _Sketch(limits), rng), None)
    sketch = begun and next(_achieve([GOALS[ending]], "outcome", begun, rng), None)
    if sketch is None:
        return None
    events = sorted(sketch.founded, key=lambda event: _ORDER[event.stage])
    worlds = replay(events)
    return Plan(tuple(events), tuple(worlds), sketch.limits) if worlds else None


def _achieve(facts: Sequence[str], by: str, sketch: _Sketch, rng: Random) -> Iterator[_Sketch]:
    """Yield each way to extend a sketch so that it brings all the facts about by some stage."""
    if not facts:
        yield sketch
        return
    timely = [event for event in causes(facts[0]) if _ORDER[event.stage] <= _ORDER[by]]
    if any(event in sketch.chosen for event in timely):
        yield from _achieve(facts[1:], by, sketch, rng)
        return
    possible = _following(sketch.chosen[0])
    for event in _shuffled([event for event in timely if event in possible], rng):
        for extended in _add(event, sketch, rng):
            yield from _achieve(facts[1:], by, extended, rng)


def _add(event: Event, sketch: _Sketch, rng: Random) -> Iterator[_Sketch]:
    if joined := sketch.with_event(event):
        for met in _achieve(event.needs, event.stage, joined, rng):
            yield _Sketch(met.limits, met.chosen, (*met.founded, event))


@cache
def _following(trouble: Event) -> frozenset[Event]:
    """Return the events that could share a plan with a trouble, if no fact were ever undone."""
    others = [event for event in all_events() if event.stage != "trouble"]
    found = {trouble}
    facts = set(trouble.gives)
    while fresh := [e for e in others if e not in found and facts.issuperset(e.needs)]:
        found.update(fresh)
        facts.update(fact for event in fresh for fact in event.gives)
    return frozenset(found)


def _clash(one: Event, other: Event) -> bool:
    return (
        one is other
        or (one.stage == other.stage and one.stage in _ONE_EACH)
        or not one.words[0].keys().isdisjoint(other.words[0])
        or any(fact in other.gives for fact in one.unless)
        or any(fact in one.gives for fact in other.unless)
    )


def _shuffled(events: Sequence[Event], rng: Random) -> list[Event]:
    """Shuffle, so that an event's chance of coming first is in proportion to its weight."""
    return sorted(events, key=lambda event: rng.expovariate(event.weight))
