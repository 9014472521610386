"""Chooses the next passages for characters who talk with each other in the corpus."""

from collections.abc import Callable
from math import inf

from mummery_engine.scenes.passages import shortlist
from mummery_engine.scenes.planning import Planner
from mummery_engine.scenes.stage import Stage
from mummery_engine.scenes.voicing import Voiced, voice

_TOLERANCE = 0.8  # by which a plan may cost more than was thought, and still stand
_PATIENCE = 6  # passages to reword before that has grown fourfold
_MOST_OPINIONS = 36
_BENEFIT_OF_THE_DOUBT = 12.0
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

    def consult(self, merits: Callable[[list[Voiced]], list[float]]) -> None:
        """Correct the costs of the most promising passages by a second opinion.

        While it is asked, a passage that it has not seen has the benefit of the doubt.
        """
        corrections: dict[int, float] = {}
        while self._plans and len(self._voiced) < _MOST_OPINIONS:
            if not (unseen := [step for step in self._plans[0].steps if step not in self._voiced]):
                break
            if worded := [step for step in unseen if self._voice(step) < inf]:
                opinions = merits([self._voiced[step] for step in worded])
                for step, merit in zip(worded, opinions, strict=True):
                    corrections[step] = _BENEFIT_OF_THE_DOUBT - merit
                    self._planner.own[step] += corrections[step]
            self._plans = self._planner.plans()
        self._planner.own[[*corrections]] -= sum(corrections.values()) / max(len(corrections), 1)
        self._plans = self._planner.plans()

    def best(self) -> list[Voiced]:
        """Return the passages of the best plan, or none if the corpus has no more to give.

        Only what that plan needs is reworded. Its cost is corrected, until a plan stands.
        """
        while self._plans:
            steps = self._plans[0].steps
            surprise = sum(self._voice(step) for step in steps if step not in self._voiced)
            if surprise < _TOLERANCE * (1 + len(self._voiced) / _PATIENCE) ** 2:
                return [self._voiced[step] for step in steps]
            self._plans = self._planner.plans()
        wider = [reach for reach in _REACHES if reach > self._reach]
        return Search(self.stage, self._speeches, wider[0]).best() if wider else []

    def _voice(self, step: int) -> float:
        voiced = self._voiced[step] = voice(self.stage, self._listed.passages[step])
        self._planner.own[step] += voiced.surprise
        return voiced.surprise
