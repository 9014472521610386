"""Chooses one speech at a time: for strangers who meet, for a typed line, and for a rewrite."""

from collections.abc import Iterable

import numpy as np

from mummery_engine.corpus.arrays import Array, looked_up
from mummery_engine.corpus.signs import scale
from mummery_engine.corpus.turns import FULL_SPEECH, HEAD, TAIL, WHOLE
from mummery_engine.scenes import pool
from mummery_engine.scenes.answering import Answers, Prompt
from mummery_engine.scenes.passages import Passage
from mummery_engine.scenes.resemblance import resembling
from mummery_engine.scenes.stage import Stage
from mummery_engine.scenes.voicing import Option, voice

_REACHES = (2, 64)
_READ = 200  # answers
_CHANCE = 1.3
_AS_GOOD = 1.0  # a difference in cost that is not worth more rewording

_PER_MARK_OF_A_REPLY = 24.0
_WORTH_OF_A_WORD = 1.25  # short answers fit best, but a scene of them says nothing
_LEANING = 20.0  # as the first speech of a scene
_LEADS_ON = 20.0  # its own reply is like the line that must follow
_RECALLED = 6.0  # terms from earlier in the scene
_PROMPTED = 0.3  # a fit at which even a greeting is called for
_ILL_TIMED, _A_CLOSE = 8.0, 2.0
_HANGING_AT_THE_CLOSE = 12.0
_ON_SUBJECT, _SUBJECT_OWED = 4.0, 200.0
_BORROWING = 4.0


def responses(
    stage: Stage, speaker: int, count: int, closes: bool = False, following: str = ""
) -> list[Option]:
    """Return up to `count` speeches with their costs, best first. `following` is the line after."""
    prompt = Prompt(stage.corpus, stage.last.text if stage.last else "")
    for reach in _REACHES:
        turns = pool.gather(stage, [speaker], reach, np.hstack((prompt.alike, prompt.alike + 1)))
        answers, costs = _shortlist(stage, prompt, speaker, turns, closes, following)
        rows = zip(answers.turns.tolist(), answers.cuts.tolist(), strict=True)
        passages = (Passage(turn, (cut,), (speaker,)) for turn, cut in rows)
        if found := _voiced(stage, passages, costs.tolist(), count):
            return found
    return []


def _voiced(
    stage: Stage, passages: Iterable[Passage], costs: list[float], count: int
) -> list[Option]:
    found: dict[tuple[str, ...], Option] = {}
    for passage, cost in zip(passages, costs, strict=True):
        unbeaten = sum(other < cost + _AS_GOOD for _, other in found.values())
        if unbeaten >= count or len(found) > 2 * (count + 1):
            break
        own = voice(stage, passage)
        if own.is_whole:
            found.setdefault(own.wordings[0].words, Option(own, cost + own.surprise))
    return sorted(found.values(), key=lambda option: option.cost)[:count]


def _shortlist(
    stage: Stage, prompt: Prompt, speaker: int, turns: Array, closes: bool, following: str
) -> tuple[Answers, Array]:
    """Price each turn twice, as an answer from its start and as a remark from its end, and then
    read the best. Return those, cheapest first."""
    by_turn = _BORROWING * pool.borrowing(stage, [speaker], turns)
    by_turn -= _CHANCE * stage.rng.gumbel(size=len(turns))
    if following:
        later, likeness = resembling(stage.corpus, following)
        by_turn -= _LEADS_ON * looked_up(later - 1, likeness, turns)
    answers = Answers(np.tile(turns, 2), np.repeat([HEAD, TAIL], len(turns)))
    costs = _in_its_place(stage, prompt, answers, closes).reshape(2, -1) + by_turn
    columns = np.argsort(costs.min(axis=0), kind="stable")[:_READ]
    best = costs.argmin(axis=0)[columns] * len(turns) + columns
    answers, costs = answers.at(best), costs.ravel()[best]
    costs -= _PER_MARK_OF_A_REPLY * scale("reply").weigh(prompt.slow_signs(answers))
    costs -= _RECALLED * np.sqrt(pool.recalled(stage, answers.turns))
    order = np.argsort(costs, kind="stable")
    return answers.at(order), costs[order]


def _in_its_place(stage: Stage, prompt: Prompt, answers: Answers, closes: bool) -> Array:
    """Price what is known of each answer without reading it: its fit, manners and matter."""
    known, (turns, cuts) = stage.corpus.turns, answers
    signs = dict(prompt.quick_signs(answers))
    greeting = _ILL_TIMED * known.greets[turns] * bool(stage.last)
    farewell = (-_A_CLOSE if closes else _ILL_TIMED) * known.bids_farewell[turns]
    mentions = stage.mentions_between(known.starts[WHOLE, turns], known.stops[WHOLE, turns]) > 0
    costs: Array = (
        pool.hardship(stage, cuts, turns)
        - _PER_MARK_OF_A_REPLY * scale("reply").weigh(signs.items())
        - _WORTH_OF_A_WORD * known.words[cuts, turns].clip(0, FULL_SPEECH)
        + (greeting + farewell) * (signs["fits"] < _PROMPTED)
        + _LEANING * (not stage.last) * known.leans[cuts, turns]
        + _HANGING_AT_THE_CLOSE * closes * known.hangs[cuts, turns]
        - (_SUBJECT_OWED if stage.owes_subject else _ON_SUBJECT) * mentions
    )
    return costs
