"""A plot: a plan with its roles filled, ready to be told as a tale or staged as a play."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from mummery_engine.decency import masked
from mummery_engine.errors import WritingError
from mummery_engine.lines import Beat
from mummery_engine.requests import Ending
from mummery_engine.stories.casting import Figure, Player, cast, is_being, is_place
from mummery_engine.stories.english import listed
from mummery_engine.stories.events import STAGES, Event, choose, themes_of
from mummery_engine.stories.lexicon import lexicon
from mummery_engine.stories.lore import Lore
from mummery_engine.stories.planning import Plan, allowed, plan
from mummery_engine.stories.subjects import Subject, subjects_of
from mummery_engine.stories.vocabulary import Vocabulary
from mummery_engine.stories.world import World, whereabouts

_SAD_SHARE = 0.2  # of tales whose ending is left open
_TRIES = 600
_TRIES_PER_ROLE = 25  # before a subject may take the next smaller one
_SPEAKING = ("hero", "foe", "dear", "love", "guest", "friend", "sage", "judge", "trader")


class Step(Struct, frozen=True):
    """One event of a plot, with who is there and where it happens."""

    event: Event
    beat: Beat
    people: tuple[Figure, ...]
    place: Figure
    world: World  # as the event leaves it


class Plot(Struct, frozen=True):
    """What happens in a tale, apart from the wording."""

    steps: tuple[Step, ...]
    figures: dict[str, Figure]  # by role
    details: dict[str, str]  # such as the riddle that is asked, or the secret that is overheard
    ending: Ending
    vocabulary: Vocabulary
    subjects: tuple[Subject, ...] = ()
    notes: tuple[str, ...] = ()


def plots(
    lore: Lore,
    rng: Random,
    players: Sequence[Player] = (),
    about: str = "",
    ending: Ending | None = None,
) -> Iterator[Plot]:
    """Yield plots until the caller is content. The first player is the hero.

    If the subjects of `about` won't go into one plot, some are left out, with a note.
    """
    subjects, unused = subjects_of(about, lore)
    for kept in _selections(subjects):
        left_out = [f"'{word}'" for word in unused + [s.word for s in subjects if s not in kept]]
        notes = (f"The tale has no place for {masked(listed(left_out))}.",) if left_out else ()
        for tried in range(_TRIES // max(len(kept), 1)):
            mood = ending or ("sad" if rng.random() < _SAD_SHARE else "happy")
            if plot := _plot(lore, rng, players, _parts(kept, tried, rng), kept, mood):
                yield replace(plot, notes=notes)
    raise WritingError(
        "No plot fits all that was asked. Leave the ending open, or ask for another subject."
    )


def _selections(subjects: list[Subject]) -> Iterator[tuple[Subject, ...]]:
    """Yield the first subject with two others, then with one, and then alone."""
    for size in (2, 1, 0):
        for others in combinations(subjects[1:4], size):
            yield (*subjects[:1], *others)


def _parts(subjects: Sequence[Subject], tried: int, rng: Random) -> dict[str, Subject]:
    """Give each noun a role: the largest it could play at first, and lesser ones as tries fail."""
    parts: dict[str, Subject] = {}
    for subject in subjects:
        roles = [r for r in lexicon().roles if subject.like in allowed(r) and r not in parts]
        if roles:
            parts[rng.choice(roles[: 1 + tried // _TRIES_PER_ROLE])] = subject
    return parts


def _plot(
    lore: Lore,
    rng: Random,
    players: Sequence[Player],
    parts: dict[str, Subject],
    subjects: Sequence[Subject],
    ending: Ending,
) -> Plot | None:
    found = plan(ending, {role: frozenset([part.like]) for role, part in parts.items()}, rng)
    if found is None:
        return None
    present = {role for event in found.events for role in event.present}
    roles = found.roles
    people = [role for role in _SPEAKING if role in present]
    covered = {parts[role].word for role in roles & parts.keys()} | themes_of(found.events)
    if len(people) < len(players) or any(each.word not in covered for each in subjects):
        return None
    vocabulary = Vocabulary(lore, rng)
    figures = cast(found, dict(zip(people, players, strict=False)), vocabulary, rng)
    if figures is None:
        return None
    figures |= {role: _as_asked(figures[role], parts[role]) for role in parts if role in roles}
    steps = (_step(*each, figures) for each in zip(found.events, found.worlds, strict=True))
    return Plot(tuple(steps), figures, _details(found, rng), ending, vocabulary, tuple(subjects))


def _details(found: Plan, rng: Random) -> dict[str, str]:
    rows = [rng.choice(event.words) for event in found.events]
    return {key: choose(text, rng) for row in rows for key, text in row.items()}


def _as_asked(figure: Figure, subject: Subject) -> Figure:
    usual = figure.adjective if subject.word == subject.like else ""
    return replace(figure, noun=subject.word, adjective=subject.adjective or usual)


def _step(event: Event, world: World, figures: dict[str, Figure]) -> Step:
    people = tuple(figures[role] for role in event.present if is_being(role))
    place = next(filter(is_place, event.present), whereabouts(world, "hero"))
    return Step(event, STAGES[event.stage], people, figures[place], world)
