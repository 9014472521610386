"""Chooses the next passages for characters who talk with each other in the corpus."""

from math import inf

from mummery_engine.scenes.passages import shortlist
from mummery_engine.scenes.planning import Planner
from mummery_engine.scenes.stage import Stage
from mummery_engine.scenes.voicing import Voiced, voice

_PATIENCE = 8  # passages to reword before settling for the best plan among them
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
        if len(voiced) >= _PATIENCE + 2 * len(found):
            ready = {step for step, own in voiced.items() if own.is_whole}
            plans.sort(key=lambda plan: plan.cost + sum(step not in ready for step in plan.steps))
        steps, cost = plans[0]
        needed = steps if count == 1 else steps[:1]
        unready = [step for step in needed if step not in voiced or not voiced[step].is_whole]
        for step in unready:
            voiced[step] = voice(stage, listed.passages[step], rough=step in voiced)
            planner.own[step] = listed.own[step] + voiced[step].surprise
            if voiced[step].surprise > 0.7:
                break
        if not unready:
            found.append((_distinct([voiced[step] for step in needed]), cost))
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
