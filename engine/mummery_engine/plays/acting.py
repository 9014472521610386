"""Plays the scenes on one stage, so that the guarantees of a scene hold for the whole play."""

from collections.abc import Sequence
from dataclasses import replace

from mummery_engine.corpus.words import words_of
from mummery_engine.errors import WritingError
from mummery_engine.lines import Direction, Line, Speech
from mummery_engine.plays.blocking import Scene
from mummery_engine.plays.chatting import chat
from mummery_engine.plays.phrasebook import clauses_for
from mummery_engine.plays.routines import Exchange
from mummery_engine.plays.speaking import speak
from mummery_engine.scenes.stage import Stage
from mummery_engine.scenes.steering import Subject

_FLUENT = 0.5  # the share of a play's intents that a corpus must have, to be steered by them
_QUIET = 3  # lines after a name in which nobody is called by one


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
        self._nouns = nouns
        self._subject = subject
        self._lines: list[Line] = []
        self._last_chances: dict[str, Exchange] = {}  # by role

    def play(self, scenes: Sequence[Scene]) -> list[Line]:
        """Return the lines. With a small corpus, or one in another language, all talk is free."""
        is_fluent = self._is_fluent(scenes)
        self._last_chances = {r: e for s in scenes for e in s.exchanges for r in e.roles}
        for scene in scenes:
            self._play_scene(scene, is_fluent)
        return self._lines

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
            is_due = entry is exchanges[-1] or (not is_fluent and entry.roles != ["hero"])
            is_wanting = self._owes_subject or not self._heard(first)
            if (is_due and is_wanting) or self._leaves_out(entry):
                self._chat(list(dict.fromkeys([*entry.roles, "hero"])))
        if exchanges and not self._heard(first):
            raise self._too_small()

    def _is_fluent(self, scenes: Sequence[Scene]) -> bool:
        moves = [move for scene in scenes for each in scene.exchanges for move in each.moves]
        wanted = [intents for move in moves for intents in move.sentences]
        corpus = self._stage.corpus
        found = sum(any(len(clauses_for(corpus, i.name).turns) for i in own) for own in wanted)
        return found >= _FLUENT * len(wanted)

    def _exchange(self, exchange: Exchange) -> None:
        speech = None
        for place, move in enumerate(exchange.moves):
            if move.answers and speech is None:
                continue
            hearers = exchange.hearers(place) if self._may_name() else []
            stage = self._with([move.role, *hearers])
            so_far = self._unanswered(stage.name(stage.cast[0]))
            if speech := speak(stage, move.sentences, self._nouns, so_far):
                self._lines[len(self._lines) - bool(so_far) :] = [speech]
            elif move.answers and self._lines[-1].text.endswith("?"):
                self._lines.pop()  # better unasked than unanswered

    def _may_name(self) -> bool:
        lately = (line.text for line in self._lines[-_QUIET:] if isinstance(line, Speech))
        return self._stage.names.isdisjoint(word for text in lately for word in words_of(text))

    def _unanswered(self, name: str) -> Speech | None:
        last = self._lines[-1]
        return last if isinstance(last, Speech) and last.speaker == name else None

    def _leaves_out(self, exchange: Exchange) -> bool:
        """Whether someone is still unheard, and has no more to say."""
        roles = [role for role in exchange.roles if self._last_chances[role] is exchange]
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
        words = int(self._stage.corpus.turns.words[0].sum())
        return WritingError(
            f"This text has {words:,} spoken words: too few for a play that copies none of it. "
            "Add more text (20,000 words suit a play), or write a scene instead."
        )
