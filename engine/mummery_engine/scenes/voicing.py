"""Puts passages into words, and so learns what they really cost."""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from mummery_engine.lines import Speech
from mummery_engine.scenes.passages import Passage
from mummery_engine.scenes.stage import Stage
from mummery_engine.scenes.wording.rewording import Rewording, Wording

_USUAL_COST_OF_A_WORD = 0.07
_UNSAYABLE = 3.5  # the least that a speech costs if only a change of sense can reword it


class Voiced(NamedTuple):
    """A passage in new words. It has none yet if it `is_rough` and has not been forced."""

    passage: Passage
    rewordings: list[Rewording]
    wordings: list[Wording]
    surprise: float  # how much more it costs than a passage of its length usually does

    @property
    def is_whole(self) -> bool:
        """Whether every speech has a wording."""
        return len(self.wordings) == len(self.passage.cuts)

    def speeches(self) -> list[Speech]:
        """Return the lines."""
        return [
            own.speech(words) for own, words in zip(self.rewordings, self.wordings, strict=True)
        ]


def voice(stage: Stage, passage: Passage, rough: bool = False) -> Voiced:
    """Reword each speech of a passage in turn, and give up at the first that can't be."""
    rewordings = list(_rewordings(stage, passage))
    extracts = [None, *(own.extract for own in rewordings), None]
    habits, wordings, surprise = stage.habits.copy(), [], 0.0
    for place, own in enumerate(rewordings):
        wording = own.word(extracts[place], extracts[place + 2], habits, rough)
        if wording is None or _repeats(stage, wording, wordings):
            return Voiced(passage, rewordings, wordings, inf if rough else surprise + _UNSAYABLE)
        wordings.append(wording)
        habits.update(wording.added)
        surprise += wording.cost - _USUAL_COST_OF_A_WORD * min(own.extract.size, 30)
    return Voiced(passage, rewordings, wordings, surprise)


def _rewordings(stage: Stage, passage: Passage) -> Iterator[Rewording]:
    speakers = passage.speakers
    for place, (speaker, cut) in enumerate(zip(speakers, passage.cuts, strict=True)):
        near = {*speakers[max(place - 1, 0) : place + 2]} - {speaker}
        hearers = near or {*stage.cast} - {speaker}
        hearer = hearers.pop() if len(hearers) == 1 else -1
        yield Rewording(stage, passage.first + place, cut, speaker, hearer)


def _repeats(stage: Stage, wording: Wording, earlier: list[Wording]) -> bool:
    return wording.words in stage.said or any(wording.words == other.words for other in earlier)
