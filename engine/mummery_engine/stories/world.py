"""The state of a tale's world: facts such as "hero has gift", "hero at lair" or "foe is gone"."""

from collections.abc import Iterable

from mummery_engine.stories.events import Event

World = frozenset[str]


def allows(world: World, event: Event) -> bool:
    """Say whether an event can happen: its needs are met, and nobody in it is dead or gone."""
    barred = [*event.unless, *(f"{role} is gone" for role in event.present)]
    return world.issuperset(event.needs) and world.isdisjoint(barred)


def after(world: World, event: Event) -> World:
    """Return the world as an event leaves it."""
    settled = {_question(fact) for fact in event.gives}
    kept = (fact for fact in world if fact not in event.ends and _question(fact) not in settled)
    return frozenset([*kept, *event.gives])


def replay(events: Iterable[Event]) -> list[World] | None:
    """Return the world after each event in turn, or None if one of them could not happen."""
    worlds = [World()]
    for event in events:
        if not allows(worlds[-1], event):
            return None
        worlds.append(after(worlds[-1], event))
    return worlds[1:]


def whereabouts(world: World, role: str) -> str:
    """Return the role of the place where someone is."""
    return next(fact.split()[2] for fact in world if fact.startswith(f"{role} at "))


def _question(fact: str) -> str:
    """Return what a fact settles: a thing has one holder, and a person is in one place."""
    match fact.split():
        case [_, "has", thing]:
            return f"who has {thing}"
        case [person, "at", _]:
            return f"where is {person}"
        case _:
            return fact
