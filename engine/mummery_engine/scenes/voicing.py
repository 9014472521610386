"""Puts passages into words, and so learns what they really cost."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from math import inf
from typing import NamedTuple

import numpy as np

from mummery_engine.corpus.cast import Stretch
from mummery_engine.corpus.turns import WHOLE
from mummery_engine.lines import Speech
from mummery_engine.scenes import pool
from mummery_engine.scenes.passages import Passage
from mummery_engine.scenes.stage import Stage
from mummery_engine.scenes.wording.extracts import Wording
from mummery_engine.scenes.wording.pricing import LOST_SUBJECT
from mummery_engine.scenes.wording.rewording import Rewording

_BURIED = 60  # symbols


class Voiced(NamedTuple):
    """A passage in new words. It lacks some if they can't be found."""

    passage: Passage
    rewordings: list[Rewording]
    wordings: list[Wording]
    surprise: float  # how much more it costs than was estimated

    @property
    def is_whole(self) -> bool:
        """Whether every speech has a wording."""
        return len(self.wordings) == len(self.passage.cuts)

    def speeches(self) -> list[Speech]:
        """Return the lines."""
        return [
            own.speech(words) for own, words in zip(self.rewordings, self.wordings, strict=True)
        ]


class Option(NamedTuple):
    """A speech that could come next, and what it would cost."""

    voiced: Voiced
    cost: float


def voice(stage: Stage, passage: Passage) -> Voiced:
    """Reword each speech of a passage in turn, and give up at the first that can't be."""
    rewordings = list(_rewordings(stage, passage))
    wordings: list[Wording] = []
    surprise = 0.0
    for turn, cut in enumerate(passage.cuts, passage.first):
        wording = next_wording(stage, rewordings, wordings)
        if wording is None:
            return Voiced(passage, rewordings, wordings, inf)
        wordings.append(wording)
        surprise += pool.PER_EDIT * (wording.cost - stage.corpus.turns.effort.item(cut, turn))
    return Voiced(passage, rewordings, wordings, surprise)


def revoiced(stage: Stage, voiced: Voiced) -> Voiced:
    """Word a passage again if it has a habit that the scene has picked up since it was planned."""
    if not any(stage.habits[added] for wording in voiced.wordings for added in wording.added):
        return voiced
    wordings: list[Wording] = []
    while len(wordings) < len(voiced.wordings):
        if not (wording := next_wording(stage, voiced.rewordings, wordings)):
            return voiced
        wordings.append(wording)
    return voiced._replace(wordings=wordings)


def next_wording(
    stage: Stage, rewordings: list[Rewording], earlier: list[Wording], whim: float = 1
) -> Wording | None:
    """Word the speech that follows the `earlier` ones of a passage, unless it repeats a line."""
    place = len(earlier)
    before = earlier[-1] if earlier else None
    after = next((own.extract for own in rewordings[place + 1 :]), None)
    habits = stage.habits + Counter(added for wording in earlier for added in wording.added)
    word = partial(rewordings[place].word, before, after, habits, whim=whim)
    wording = word(rough=False)
    if not wording or wording.cost >= LOST_SUBJECT:
        wording = word(rough=True) or wording
    if not wording or wording.words in stage.said or any(wording.words == w.words for w in earlier):
        return None
    return wording


def _rewordings(stage: Stage, passage: Passage) -> Iterator[Rewording]:
    speakers = passage.speakers
    present = {*speakers} if len({*speakers}) > 1 else {*stage.cast}
    for place, (speaker, cut) in enumerate(zip(speakers, passage.cuts, strict=True)):
        near = {*speakers[max(place - 1, 0) : place + 2]} - {speaker}
        hearers = near or present - {speaker}
        hearer = hearers.pop() if len(hearers) == 1 else -1
        turn = passage.first + place
        yield Rewording(stage, turn, _with_subject(stage, turn, cut), speaker, hearer, present)


def _with_subject(stage: Stage, turn: int, cut: int) -> int | Stretch:
    """Return a turn's cut, or the sentence with the subject if the cut would lose or bury it."""
    turns, stream = stage.corpus.turns, stage.corpus.phrases.stream
    start, stop = turns.starts.item(WHOLE, turn), turns.stops.item(WHOLE, turn)
    low, high = stage.mentions.searchsorted([start, stop])
    mentions, first, last = (
        stage.mentions[low:high],
        turns.starts[cut, turn],
        turns.stops[cut, turn],
    )
    if low == high or (last - first < _BURIED and ((first <= mentions) & (mentions < last)).any()):
        return cut
    openings = np.hstack((start + np.flatnonzero(stream[start:stop] == 0), stop))
    after = openings.searchsorted(mentions[0])
    return int(openings[after - 1]), int(openings[after])


def take(stage: Stage, voiced: Voiced) -> None:
    """Record that a passage is being played."""
    stage.admit(voiced.passage.speakers)
    stage.spend(voiced.passage.first, voiced.passage.last)
    for wording in voiced.wordings:
        stage.said.add(wording.words)
        stage.habits.update(wording.added)
        if stage.owes_subject and stage.mentions_at(wording.positions).any():
            stage.owes_subject = False
