"""Chooses the next passages for characters who talk with each other in the corpus."""

from math import inf

from mummery_engine.scenes.passages import shortlist
from mummery_engine.scenes.planning import Planner
from mummery_engine.scenes.stage import Stage
from mummery_engine.scenes.voicing import Voiced, voice

_TOLERANCE = 0.5  # by which a plan may cost more than was thought, and still stand
_PATIENCE = 6  # passages to reword before that has grown fourfold
_REACHES = (1, 4, 64)


def continuations(stage: Stage, speeches: int, count: int = 1) -> list[tuple[list[Voiced], float]]:
    """Return up to `count` plans with their costs, best first, each with its own first passage."""
    for reach in _REACHES:
        if found := _search(stage, speeches, count, reach):
            return found
    return []


def _search(
    stage: Stage, speeches: int, count: int, reach: int
) -> list[tuple[list[Voiced], float]]:
    """Reword only what the best plan needs, correct its cost, and plan again until it stands."""
    listed = shortlist(stage, speeches, reach)
    planner = Planner(stage, listed, speeches)
    voiced: dict[int, Voiced] = {}
    found: list[tuple[list[Voiced], float]] = []
    while len(found) < count and (plans := planner.plans()):
        steps, cost = plans[0]
        needed = steps if count == 1 else steps[:1]
        surprise = 0.0
        for step in (step for step in needed if step not in voiced):
            voiced[step] = voice(stage, listed.passages[step])
            planner.own[step] += voiced[step].surprise
            surprise += voiced[step].surprise
        if surprise < _TOLERANCE * (1 + len(voiced) / _PATIENCE) ** 2:
            found.append((_distinct([voiced[step] for step in needed]), cost + surprise))
            planner.own[steps[0]] = inf
    return found


def _distinct(plan: list[Voiced]) -> list[Voiced]:
    """Cut a plan short of a passage that would repeat a line of an earlier one."""
    said: set[tuple[str, ...]] = set()
    for place, own in enumerate(plan):
        lines = {wording.words for wording in own.wordings}
        if lines & said:
            return plan[:place]
        said |= lines
    return plan
