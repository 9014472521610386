"""Offers other lines for a place in a finished scene, and answers its last line."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np
from msgspec.structs import replace

from mummery_engine.corpus.compiled import Corpus
from mummery_engine.corpus.turns import WHOLE
from mummery_engine.corpus.words import words_of
from mummery_engine.errors import WritingError
from mummery_engine.lines import Heading, Line, Speech
from mummery_engine.requests import SceneRequest
from mummery_engine.scenes.casting import set_stage
from mummery_engine.scenes.directions import gestures, stated
from mummery_engine.scenes.headings import heading_at
from mummery_engine.scenes.passages import Passage
from mummery_engine.scenes.reply import exhausted, take
from mummery_engine.scenes.responding import responses
from mummery_engine.scenes.stage import Stage
from mummery_engine.scenes.voicing import voice

_DRAWS = 30


class Editor:
    """Works on lines that Mummery wrote, that a user typed, or both."""

    def __init__(self, corpus: Corpus, request: SceneRequest, lines: Sequence[Line]) -> None:
        self._corpus = corpus
        self._max_copy = request.max_copy
        self._rng = np.random.default_rng(request.seed)
        self._lines = lines
        self._turns = [_turn_of(corpus, line) for line in lines]

    def alternatives(self, index: int, count: int) -> list[Line]:
        """Return from one to `count` lines of the same kind, and by the same speaker."""
        if not 0 <= index < len(self._lines):
            raise WritingError(f"There is no line {index}: the piece has {len(self._lines)}.")
        stage, line = self._stage_before(index), self._lines[index]
        if isinstance(line, Speech):
            options = _unsaid(stage, self._speeches(stage, index, line, count))
        else:
            options = (
                _unsaid(stage, _headings(stage))
                if isinstance(line, Heading)
                else _directions(stage)
            )
        if found := list(islice(options, max(count, 1))):
            return found
        raise WritingError(
            "This text has nothing else to put there. Edit the line, or add more text."
        )

    def answer(self, count: int, silent: str) -> list[Line]:
        """Return speeches that follow the last line, none of them by the `silent` character."""
        stage = self._stage_before(len(self._lines))
        voices = [who for who in stage.cast if stage.name(who) != silent.strip().upper()]
        if not voices:
            voices = set_stage(self._corpus, stage.cast[:1], None, self._max_copy, self._rng).cast[
                1:
            ]
            stage.cast += voices
        if not voices:
            raise WritingError(f"This text has nobody but {silent} to answer. Choose another.")
        return [self._answer(stage, voices) for _ in range(count)]

    def _answer(self, stage: Stage, voices: list[int]) -> Line:
        others = [who for who in voices if who != stage.last_speaker] or voices
        heard = set(words_of(stage.last.text)) if stage.last else set()
        called = [who for who in others if heard & set(self._corpus.cast.characters[who].called)]
        options = [option for who in called or others for option in responses(stage, who, 1)]
        if not options:
            raise exhausted(stage)
        (voiced,), _ = min(options, key=lambda option: option.cost)
        take(stage, voiced)
        return stage.show(voiced.speeches()[0])

    def _speeches(self, stage: Stage, index: int, line: Speech, count: int) -> Iterator[Speech]:
        """Yield new replies, and after the best of them the same reply in other words."""
        who = next((who for who in stage.cast if stage.name(who) == line.speaker), stage.cast[0])
        following = next((o.text for o in self._lines[index + 1 :] if isinstance(o, Speech)), "")
        found = [plan[0] for plan, _ in responses(stage, who, count, not following, following)]
        if (turn := self._turns[index]) is not None:
            found.insert(1, voice(stage, Passage(turn, (WHOLE,), (who,))))
        return (replace(own.speeches()[0], speaker=line.speaker) for own in found if own.is_whole)

    def _stage_before(self, index: int) -> Stage:
        """Set the stage as it stood when a line's turn came. Every line's passage is spent."""
        scene = self._scene_at(index)
        cast = list(dict.fromkeys(w for at in scene for w in self._speakers_at(at)))
        stage = set_stage(self._corpus, cast, None, self._max_copy, self._rng)
        if cast:
            stage = Stage(self._corpus, cast, stage.near, self._max_copy, self._rng)
        stage.said |= {tuple(words_of(line.text)) for line in self._lines}
        for at in sorted(range(len(self._lines)), key=lambda at: -abs(at - index)):
            if (turn := self._turns[at]) is not None:
                stage.spend(turn, turn)
        for at in range(scene.start, index):
            stage.show(self._lines[at])
        return stage

    def _scene_at(self, index: int) -> range:
        headings = [at for at, line in enumerate(self._lines) if isinstance(line, Heading)]
        start = max((at for at in headings if at <= index), default=0)
        return range(start, min((at for at in headings if at > index), default=len(self._lines)))

    def _speakers_at(self, index: int) -> list[int]:
        """Return the character who says a line, if the corpus knows the name."""
        line, turn, cast = self._lines[index], self._turns[index], self._corpus.cast
        name = line.speaker.upper() if isinstance(line, Speech) else None
        bearers = [who for who, character in enumerate(cast.characters) if character.name == name]
        company = -1 if turn is None else cast.companies[cast.of_turn[turn]]
        bearers.sort(key=lambda w: (cast.companies[w] != company, -cast.characters[w].speeches))
        return bearers[:1]


def _turn_of(corpus: Corpus, line: Line) -> int | None:
    """Return the turn that gave a speech most of its words."""
    if not isinstance(line, Speech) or not line.sources:
        return None
    cited = corpus.text.find(max(line.sources, key=lambda source: len(source.text)))
    if cited is None:
        return None
    return min(int(corpus.turns.lines.searchsorted(np.int32(cited))), len(corpus.turns.lines) - 1)


def _headings(stage: Stage) -> Iterator[Heading]:
    turns = stage.rng.choice(stage.corpus.cast.turns_of(stage.cast[0]), _DRAWS)
    return filter(None, (heading_at(stage, turn) for turn in turns.tolist()))


def _directions(stage: Stage) -> Iterator[Line]:
    for near in (stage.near, *stage.rng.choice(stage.corpus.cast.turns_of(stage.cast[0]), 3)):
        cues = [cue for who in stage.cast for cue in gestures(stage, who, int(near), 0)]
        for cue in sorted(cues, key=lambda cue: cue.cost):
            if line := stated(stage, cue):
                yield line


def _unsaid(stage: Stage, lines: Iterator[Line]) -> Iterator[Line]:
    for line in lines:
        if (words := tuple(words_of(line.text))) not in stage.said:
            stage.said.add(words)
            yield line
