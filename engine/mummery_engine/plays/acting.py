"""Plays the scenes on one stage, so that the guarantees of a scene hold for the whole play."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mummery_engine.corpus.turns import WHOLE
from mummery_engine.corpus.words import words_of
from mummery_engine.errors import WritingError
from mummery_engine.lines import Direction, Line, Speech
from mummery_engine.plays.blocking import Scene
from mummery_engine.plays.chatting import chat
from mummery_engine.plays.phrasebook import clauses_for
from mummery_engine.plays.routines import Exchange, Intent, Move
from mummery_engine.plays.speaking import Speaking
from mummery_engine.scenes.stage import Stage
from mummery_engine.scenes.subjects import Subject

_FLUENT = 0.5  # the share of a play's intents that a corpus must have, to be steered by them
_QUIET = 3  # lines after a name in which nobody is called by one


class _Job(NamedTuple):
    """What a speech was for."""

    roles: list[str]  # its speaker, and a hearer whom it may name
    sentences: list[tuple[Intent, ...]]


class Acting:
    """Fills the exchanges of a play's scenes with the corpus's words."""

    def __init__(
        self,
        stage: Stage,
        parts: dict[str, int],
        nouns: dict[str, list[int]],
        subject: Subject | None,
    ) -> None:
        """If the stage owes its subject, the first free talk names it."""
        self._owes_subject = stage.owes_subject
        self._stage = replace(
            stage, cast=list(parts.values()), mentions=stage.mentions[:0], owes_subject=False
        )
        self._parts = parts  # by role
        self._speaking = Speaking(nouns)
        self._subject = subject
        self._lines: list[Line] = []
        self._jobs: dict[Line, _Job] = {}
        self._ahead: list[Exchange] = []  # those still to be played

    def play(self, scenes: Sequence[Scene]) -> list[Line]:
        """Return the lines. With a small corpus, or one in another language, all talk is free."""
        self._ahead = [exchange for scene in scenes for exchange in scene.exchanges]
        is_fluent = self._is_fluent()
        for scene in scenes:
            self._play_scene(scene, is_fluent)
        return self._lines

    def retakes(self, speech: Speech, seed: int | None) -> Iterator[Speech]:
        """Yield other speeches that do the job of one that was played, unless it was free talk."""
        if job := self._jobs.get(speech):
            stage = replace(self._with(job.roles), rng=np.random.default_rng(seed))
            while True:
                retake = None
                for intents in job.sentences:
                    retake = self._speaking.say(stage, intents, retake) or retake
                if retake is None:
                    return
                stage.show(retake)
                yield retake

    def _play_scene(self, scene: Scene, is_fluent: bool) -> None:
        """Play a scene. Free talk steps in where it, or one of its players, would be silent."""
        first, exchanges = len(self._lines), scene.exchanges
        self._lines.append(scene.heading)
        for entry in scene.entries:
            if isinstance(entry, Direction):
                self._lines.append(entry)
                continue
            if is_fluent:
                self._exchange(entry)
            del self._ahead[0]
            is_due = entry is exchanges[-1] or (not is_fluent and entry.roles != ["hero"])
            is_wanting = self._owes_subject or not self._heard(first)
            if (is_due and is_wanting) or self._leaves_out(entry):
                self._chat(list(dict.fromkeys([*entry.roles, "hero"])))
        if exchanges and not self._heard(first):
            raise self._too_small()

    def _is_fluent(self) -> bool:
        moves = [move for exchange in self._ahead for move in exchange.moves]
        wanted = [intents for move in moves for intents in move.sentences]
        corpus = self._stage.corpus
        found = sum(any(len(clauses_for(corpus, i.name).turns) for i in own) for own in wanted)
        return found >= _FLUENT * len(wanted)

    def _exchange(self, exchange: Exchange) -> None:
        """An answer is to the last sentence of the move before, and is left out if that was."""
        was_said = False
        for place, move in enumerate(exchange.moves):
            if move.answers and not was_said:
                continue
            asked = self._lines[-1]
            was_said = self._move(move, exchange.hearers(place) if self._may_name() else [])
            if move.answers and self._lines[-1] is asked and asked.text.endswith("?"):
                self._lines.pop()  # better unasked than unanswered

    def _move(self, move: Move, hearers: list[str]) -> bool:
        """Say a move, running on if its speaker spoke last. Return whether its end was said."""
        roles = [move.role, *hearers]
        stage, last, speech = self._with(roles), self._lines[-1], None
        if isinstance(last, Speech) and last.speaker == stage.name(stage.cast[0]):
            speech = last
        done = [*self._jobs[speech].sentences] if speech in self._jobs else []
        for intents in move.sentences:
            if longer := self._speaking.say(stage, intents, speech):
                if speech:
                    self._lines.pop()
                speech = longer
                self._lines.append(speech)
                done.append(intents)
        if speech and speech is not last:
            stage.show(speech)
            self._jobs[speech] = _Job(roles, done)
        return longer is not None

    def _may_name(self) -> bool:
        lately = (line.text for line in self._lines[-_QUIET:] if isinstance(line, Speech))
        return self._stage.names.isdisjoint(word for text in lately for word in words_of(text))

    def _leaves_out(self, exchange: Exchange) -> bool:
        """Whether someone is still unheard, and has no more to say."""
        roles = set(exchange.roles).difference(*(later.roles for later in self._ahead))
        return any(self._stage.name(self._parts[role]) not in self._heard(0) for role in roles)

    def _heard(self, first: int) -> set[str]:
        return {line.speaker for line in self._lines[first:] if isinstance(line, Speech)}

    def _chat(self, roles: list[str]) -> None:
        stage = self._with(roles)
        stage.remember(stage.corpus.terms.lookup(words_of(self._lines[-1].text)))
        self._lines += chat(stage, self._subject, self._owes_subject)
        self._owes_subject = False

    def _with(self, roles: list[str]) -> Stage:
        """Return the stage with only some players on it. What is spent and said stays shared."""
        cast = [self._parts[role] for role in roles]
        stage = replace(self._stage, cast=cast, owes_speech=set(cast), shown=[])
        stage.names = self._stage.names
        return stage

    def _too_small(self) -> WritingError:
        words = int(self._stage.corpus.turns.words[WHOLE].sum())
        return WritingError(
            f"This text has {words:,} spoken words: too few for a play that copies none of it. "
            "Add more text (20,000 words suit a play), or write a scene instead."
        )
