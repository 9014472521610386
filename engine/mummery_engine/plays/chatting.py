"""Free talk within a play: a short stretch of an ordinary scene, that can stand by itself."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from mummery_engine.corpus import english
from mummery_engine.corpus.arrays import Array
from mummery_engine.errors import WritingError
from mummery_engine.lines import Line
from mummery_engine.scenes.reply import Talk
from mummery_engine.scenes.responding import responses
from mummery_engine.scenes.stage import Stage
from mummery_engine.scenes.subjects import Subject
from mummery_engine.scenes.voicing import Voiced, take

_SPEECHES = 3
_AUDITIONS = 3

# What makes an exchange odd in a play, on the scale of the scenes.
_JUMP = 2.0
_LEANING = 3.0  # its first line, on one that the play lacks
_WORD = 0.02
_MISSED_SUBJECT = 100.0
_ABSENT = english.MALE_PRONOUNS | english.FEMALE_PRONOUNS | english.TITLES - english.HONORIFICS


def chat(stage: Stage, subject: Subject | None, insists: bool) -> list[Line]:
    """Return an exchange, or a remark by someone alone, or nothing if the corpus has run out.

    It leans towards the `subject`, and names it at any cost if it `insists`.
    """
    if subject:
        stage.mentions, stage.owes_subject = subject.mentions, insists
        stage.remember(subject.terms)
    anchors = stage.rng.choice(_anchors(stage, subject, insists), _AUDITIONS).tolist()
    stage.near = anchors[0]
    lines = _exchange(stage, anchors) if len(stage.cast) > 1 else []
    return lines + _remark(stage) if stage.owes_subject or not lines else lines


def _exchange(stage: Stage, anchors: list[int]) -> list[Line]:
    lines: list[Line] = []
    with suppress(WritingError):
        plans = [Talk(_from(stage, near)).plan(_SPEECHES) for near in dict.fromkeys(anchors)]
        best = min(plans, key=lambda plan: _oddness(stage, plan))
        lines.extend(Talk(stage).lines(_SPEECHES, 0, best))
    return lines


def _from(stage: Stage, near: int) -> Stage:
    moved = replace(stage, near=near)
    moved.memory, moved.names = stage.memory, stage.names
    return moved


def _anchors(stage: Stage, subject: Subject | None, insists: bool) -> Array:
    """Return the turns at which the players talk together, of the subject if they ever do."""
    cast = stage.corpus.cast
    own = np.concatenate([cast.turns_of(who) for who in stage.cast])
    answerers = cast.of_turn.take(own + 1, mode="clip")
    together = own[np.isin(answerers, stage.cast) & (answerers != cast.of_turn[own])]
    pools = [together, own]
    if subject and insists:
        pools = [*(np.intersect1d(subject.turns, turns) for turns in pools), subject.turns]
    elif subject and len(apt := np.intersect1d(subject.turns, together)) >= _AUDITIONS:
        pools = [apt]
    return next(turns for turns in pools if len(turns))


def _oddness(stage: Stage, plan: list[Voiced]) -> float:
    """Price jumps, lines that lean on what the play lacks, and people who are not in it."""
    corpus = stage.corpus
    said = np.array([at for own in plan for words in own.wordings for at in words.positions])
    symbols = corpus.phrases.stream[said]
    names = corpus.phrases.is_name[symbols] & ~corpus.phrases.among(stage.names)[symbols]
    absent = names.sum() + corpus.phrases.among(_ABSENT)[symbols].sum()
    leaning = corpus.turns.leans[plan[0].passage.cuts[0], plan[0].passage.first]
    misses = stage.owes_subject and not np.isin(said, stage.mentions).any()
    jumps = sum(_JUMP + own.surprise for own in plan)
    return float(jumps + absent + _LEANING * leaning + _WORD * len(said) + _MISSED_SUBJECT * misses)


def _remark(stage: Stage) -> list[Line]:
    speaker = next(who for who in stage.cast if who != stage.last_speaker)
    options = responses(stage, speaker, 1)
    if not options:
        return []
    voiced, _ = options[0]
    take(stage, voiced)
    return [stage.show(speech) for speech in voiced.speeches()]
