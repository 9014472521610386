"""Offers other lines for a place in a finished scene, and answers its last line."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

import numpy as np
from msgspec.structs import replace

from mummery_engine.corpus import english
from mummery_engine.corpus.compiled import Corpus
from mummery_engine.corpus.turns import WHOLE
from mummery_engine.corpus.words import words_of
from mummery_engine.errors import WritingError
from mummery_engine.lines import Heading, Line, Speech
from mummery_engine.requests import SceneRequest
from mummery_engine.scenes.casting import partners, set_stage
from mummery_engine.scenes.directions import cheapest_first, gestures
from mummery_engine.scenes.headings import heading_at
from mummery_engine.scenes.passages import Passage
from mummery_engine.scenes.presence import has_left, is_entrance, is_named
from mummery_engine.scenes.responding import responses
from mummery_engine.scenes.stage import Stage, exhausted
from mummery_engine.scenes.turning import stock
from mummery_engine.scenes.voicing import take, voice

_DRAWS = 30  # of headings
_PLACES = 3  # in which to look for directions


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
        options: Iterator[Line]
        if isinstance(line, Speech):
            options = _unsaid(stage, self._speeches(stage, index, line, count))
        elif isinstance(line, Heading):
            options = _unsaid(stage, _headings(stage))
        else:
            options = _directions(stage, line)
        if found := list(islice(options, max(count, 1))):
            return found
        raise WritingError(
            "This text has nothing else to put there. Edit the line, or add more text."
        )

    def answer(self, count: int, silent: str) -> list[Line]:
        """Return speeches that follow the last line, none of them by the `silent` character."""
        stage = self._stage_before(len(self._lines))

        def can_speak(who: int) -> bool:
            return stage.name(who) != silent.strip().upper() and not has_left(stage, who)

        voices = [*filter(can_speak, stage.cast)]
        if voices in ([], [stage.last_speaker]):
            others = (who for who in _likely_company(stage) if who not in stage.cast)
            voices += islice(filter(can_speak, others), 1)
            stage.admit(voices)
        if not voices:
            raise WritingError("This text has nobody else to answer. Take another part.")
        return [self._answer(stage, voices) for _ in range(count)]

    def _answer(self, stage: Stage, voices: list[int]) -> Line:
        others = [who for who in voices if who != stage.last_speaker] or voices
        heard = set(words_of(stage.last.text)) if stage.last else set()
        called = [who for who in others if heard & set(self._corpus.cast.characters[who].called)]
        options = [option for who in called or others for option in responses(stage, who, 1)]
        if not options:
            raise exhausted(stage)
        voiced, _ = min(options, key=lambda option: option.cost)
        take(stage, voiced)
        return stage.show(voiced.speeches()[0])

    def _speeches(self, stage: Stage, index: int, line: Speech, count: int) -> Iterator[Speech]:
        """Yield new replies, and after the best of them the same reply in other words."""
        who = next((who for who in stage.cast if stage.name(who) == line.speaker), stage.cast[0])
        following = next((o.text for o in self._lines[index + 1 :] if isinstance(o, Speech)), "")
        found = [own for own, _ in responses(stage, who, count, not following, following)]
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


def _likely_company(stage: Stage) -> list[int]:
    """Return whoever talks with the first of the cast, and then everyone, largest parts first."""
    cast = stage.corpus.cast
    is_foreign = cast.companies != cast.companies[stage.cast[0]]
    everyone = np.lexsort((-np.diff(cast.turn_starts), is_foreign)).tolist()
    return [*partners(stage.corpus, stage.cast[0], stage.near), *everyone]


def _headings(stage: Stage) -> Iterator[Heading]:
    turns = stage.rng.choice(stage.corpus.cast.turns_of(stage.cast[0]), _DRAWS)
    return filter(None, (heading_at(stage, turn) for turn in turns.tolist()))


def _directions(stage: Stage, old: Line) -> Iterator[Line]:
    """Yield another entrance for an entrance, and otherwise what those on stage might do."""
    named = [who for who in stage.cast if is_named(stage, who, old)]
    present = [who for who in stage.heard if not has_left(stage, who)]
    if named and named[0] not in present and is_entrance(old):
        yield from iter(partial(stock, stage, named[0], english.ARRIVALS), None)
        if present:
            return
    actors = present or named or stage.cast[:1]
    for near in (stage.near, *stage.rng.choice(stage.corpus.cast.turns_of(actors[0]), _PLACES)):
        cues = [cue for who in actors for cue in gestures(stage, who, int(near), 0)]
        yield from cheapest_first(stage, cues)


def _unsaid(stage: Stage, lines: Iterator[Line]) -> Iterator[Line]:
    for line in lines:
        if (words := tuple(words_of(line.text))) not in stage.said:
            stage.said.add(words)
            yield line
