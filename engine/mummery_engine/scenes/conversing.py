"""Chooses the next passages for characters who talk with each other in the corpus."""

from collections.abc import Iterator
from math import inf

from mummery_engine.scenes.passages import shortlist
from mummery_engine.scenes.planning import Planner
from mummery_engine.scenes.stage import Stage
from mummery_engine.scenes.voicing import Option, Voiced, voice

_TOLERANCE = 0.8  # by which a plan may cost more than was thought, and still stand
_PATIENCE = 6  # passages to reword before that has grown fourfold
_REACHES = (1, 4, 64)


class Search:
    """Looks for ways to write the next so many speeches."""

    def __init__(self, stage: Stage, speeches: int, reach: int = 1) -> None:
        self.stage = stage
        self._speeches = speeches
        self._reach = reach
        self._listed = shortlist(stage, speeches, reach)
        self._planner = Planner(stage, self._listed, speeches)
        self._plans = self._planner.plans()
        self._voiced: dict[int, Voiced] = {}

    def options(self) -> Iterator[Option]:
        """Yield plans, best first, each with a first passage of its own.

        Only what the best plan needs is reworded. Its cost is corrected, until a plan stands.
        """
        is_barren = True
        while self._plans:
            steps, cost = self._plans[0]
            surprise = sum(self._voice(step) for step in steps if step not in self._voiced)
            if surprise < _TOLERANCE * (1 + len(self._voiced) / _PATIENCE) ** 2:
                yield Option([self._voiced[step] for step in steps], cost + surprise)
                self._planner.own[steps[0]], is_barren = inf, False
            self._plans = self._planner.plans()
        if is_barren and (wider := [reach for reach in _REACHES if reach > self._reach]):
            yield from Search(self.stage, self._speeches, wider[0]).options()

    def _voice(self, step: int) -> float:
        voiced = self._voiced[step] = voice(self.stage, self._listed.passages[step])
        self._planner.own[step] += voiced.surprise
        return voiced.surprise
