"""Finds and rewords a play's speeches, on one stage, so that the guarantees span its scenes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import msgspec
import numpy as np

from mummery_engine.corpus.words import words_of
from mummery_engine.errors import WritingError
from mummery_engine.lines import Line, Speech
from mummery_engine.plays.intents import Found, Phrasebook
from mummery_engine.scenes import pool
from mummery_engine.scenes.reply import Talk
from mummery_engine.scenes.stage import Stage
from mummery_engine.scenes.steering import Subject
from mummery_engine.scenes.wording.rewording import Rewording, Wording

_TRIED = 6  # sentences, for one intent
_WORST = 2.6  # the cost above which silence is better
_CHANCE = 0.3
_WORD_WORTH = 0.09
_FULL_LENGTH = 9  # symbols, past which length earns nothing
_NOUN_WORTH = 1.5


class _Sentence(NamedTuple):
    speech: Speech
    turn: int
    habits: list[str]


class Speaker:
    """Gives characters their lines."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._phrasebook = Phrasebook(stage.corpus)
        self._found: dict[str, Found] = {}

    def say(
        self, who: int, hearer: int, intents: Sequence[Sequence[str]], noun: int | None
    ) -> Speech | None:
        """Return a speech with a sentence for each intent that the corpus has one for.

        `hearer` is -1 for nobody, and `noun` the position of a word for the scene's thing.
        """
        stage = replace(self._stage, cast=[who, hearer] if hearer >= 0 else [who])
        speech = None
        for choices in intents:
            options = (own for intent in choices for own in self._sentences(stage, intent, noun))
            for sentence in options:
                if self._is_new(longer := joined(speech, sentence.speech)):
                    speech = longer
                    stage.spend(sentence.turn, sentence.turn)
                    stage.habits.update(sentence.habits)
                    break
        if speech:
            self._stage.show(speech)
        return speech

    def chat(self, pair: list[int], speeches: int, subject: Subject | None) -> list[Line]:
        """Return a free exchange, as in a scene, or as much of one as the corpus has left."""
        rng, own = self._stage.rng, self._stage.corpus.cast.turns_of(pair[0])
        stage = replace(self._stage, cast=pair, near=int(rng.choice(own)), last=None)
        stage.owes_speech = set(pair)
        if subject:
            theirs = np.intersect1d(subject.turns, own)
            stage.near = int(rng.choice(theirs if len(theirs) else subject.turns))
            stage.mentions, stage.owes_subject = subject.mentions, True
            stage.remember(subject.terms)
        lines: list[Line] = []
        try:
            lines.extend(Talk(stage).lines(speeches, 0, []))
        except WritingError:
            pass
        return lines

    def _is_new(self, speech: Speech) -> bool:
        stage = self._stage
        is_said = tuple(words_of(speech.text)) in stage.said
        return not is_said and not stage.corpus.originality.copies(speech.text, stage.max_copy)

    def _sentences(self, stage: Stage, intent: str, noun: int | None) -> Iterator[_Sentence]:
        """Yield reworded sentences, the best first."""
        if intent not in self._found:
            self._found[intent] = self._phrasebook.find(intent)
        found = self._found[intent]
        who, hearer = (*stage.cast, -1)[:2]
        costs = _costs(stage, intent, found, noun)
        for at in np.argsort(costs, kind="stable")[:_TRIED].tolist():
            if costs[at] > _WORST:
                return
            cue, turn, start, stop, slot = (int(column[at]) for column in found[:5])
            rewording = Rewording(stage, turn, (start, stop), who, hearer)
            wording = rewording.word(None, None, stage.habits, rough=False)
            if wording and wording.cost < 1 and (not slot or slot in wording.positions):
                speech = rewording.speech(_with_noun(wording, slot, noun))
                yield _Sentence(speech, turn, [*wording.added, f"{intent} {cue}"])


def joined(first: Speech | None, second: Speech) -> Speech:
    """Return two speeches of one speaker as one."""
    if first is None:
        return second
    text, sources = f"{first.text} {second.text}", first.sources + second.sources
    return msgspec.structs.replace(first, text=text, sources=sources)


def _costs(stage: Stage, intent: str, found: Found, noun: int | None) -> np.ndarray:
    """Favour the speaker's own sentences, full ones, and those that can name the thing."""
    cues, places, sizes = np.unique(found.cues, return_inverse=True, return_counts=True)
    used = np.array([stage.habits[f"{intent} {cue}"] for cue in cues.tolist()])
    by_cue = 2.0 * used + 0.15 * np.log(sizes) + _CHANCE * stage.rng.gumbel(size=len(cues))
    costs: np.ndarray = found.costs + by_cue[places] + _CHANCE * stage.rng.random(len(places))
    costs += 0.35 * pool.borrowing(stage, stage.cast[:1], found.turns)
    costs -= _WORD_WORTH * (found.stops - found.starts).clip(0, _FULL_LENGTH)
    costs[found.nouns > 0] -= _NOUN_WORTH if noun else -np.inf
    costs[~stage.is_free(found.turns)] = np.inf
    return costs


def _with_noun(wording: Wording, slot: int, noun: int | None) -> Wording:
    positions = [noun if noun and at == slot else at for at in wording.positions]
    return wording._replace(positions=positions)
