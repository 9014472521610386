"""Chooses one speech at a time: for strangers who meet, for a typed line, and for a rewrite."""

import numpy as np

from mummery_engine.corpus.arrays import Array
from mummery_engine.corpus.turns import HEAD, TAIL, WHOLE
from mummery_engine.corpus.words import words_of
from mummery_engine.scenes import pool
from mummery_engine.scenes.passages import Passage
from mummery_engine.scenes.resemblance import resembling
from mummery_engine.scenes.stage import Stage
from mummery_engine.scenes.voicing import Option, voice

_REACHES = (2, 64)
_TRIED = 200
_CHANCE = 0.9
_AS_GOOD = 0.3  # a difference in cost that is not worth more rewording

# A turn "fits", from 0 to 1, as far as the turn before it is like the last line.
_FITS = 8.0
_PROMPTED = 0.3  # a fit at which even a greeting is called for
_FIT_EXCUSES, _ANSWER_EXCUSES = 1.5, 0.3  # shares of its leaning
_LEADS_ON = 3.0  # its own reply is like the line that must follow
_UNRELATED = 3.0
_ONE_NOUN = 0.4  # the weight of an uncommon one
_OFF_TOPIC = 1.5
_LEANING = 2.2
_EVADES = 0.7
_ILL_TIMED, _A_CLOSE = 2.0, 0.5
_A_STRANGER, _A_NAME = 1.5, 0.5
_HANGING, _HANGING_AT_THE_CLOSE = 0.3, 3.0
_ON_SUBJECT, _SUBJECT_OWED = 0.7, 60.0


def responses(
    stage: Stage, speaker: int, count: int, closes: bool = False, following: str = ""
) -> list[Option]:
    """Return up to `count` speeches with their costs, best first. `following` is the line after."""
    for reach in _REACHES:
        turns, cuts, costs = _priced(stage, speaker, reach, closes, following)
        order = np.argsort(costs, kind="stable")[:_TRIED].tolist()
        passages = [Passage(int(turns[at]), (int(cuts[at]),), (speaker,)) for at in order]
        if found := _voiced(stage, passages, costs[order].tolist(), count):
            return found
    return []


def _voiced(stage: Stage, passages: list[Passage], costs: list[float], count: int) -> list[Option]:
    found: dict[tuple[str, ...], Option] = {}
    for passage, cost in zip(passages, costs, strict=True):
        unbeaten = sum(other < cost + _AS_GOOD for _, other in found.values())
        if unbeaten >= count or len(found) > 2 * (count + 1):
            break
        own = voice(stage, passage)
        if own.is_whole:
            found.setdefault(own.wordings[0].words, Option([own], cost + own.surprise))
    return sorted(found.values(), key=lambda option: option.cost)[:count]


def _priced(
    stage: Stage, speaker: int, reach: int, closes: bool, following: str
) -> tuple[Array, Array, Array]:
    """Price each turn twice, as an answer from its start and as a remark from its end."""
    known = stage.corpus.turns
    last = stage.last.text if stage.last else ""
    alike, likeness = resembling(stage.corpus, last)
    turns = pool.gather(stage, [speaker], reach, alike + 1)
    fit = _looked_up(alike + 1, likeness, turns) * ~known.opens_scene[turns]
    common = _in_its_place(stage, speaker, turns, fit, closes)
    if following:
        later, lateness = resembling(stage.corpus, following)
        common -= _LEADS_ON * _looked_up(later - 1, lateness, turns)
    answers = _answering(stage, last, turns)
    doubt = (1 - _FIT_EXCUSES * fit - _ANSWER_EXCUSES * answers).clip(0.1, 1.3)
    as_answer = _as_cut(stage, HEAD, turns, closes, doubt) - _FITS * fit - answers
    as_remark = _as_cut(stage, TAIL, turns, closes, 1) + _EVADES * last.endswith("?")
    cuts = np.where(as_answer < as_remark, HEAD, TAIL)
    return turns, cuts, common + np.minimum(as_answer, as_remark)


def _in_its_place(stage: Stage, speaker: int, turns: Array, fit: Array, closes: bool) -> Array:
    """Price a turn's voice, matter and manners, given how well it would `fit` the last line."""
    known = stage.corpus.turns
    shared, topical, given = pool.aboutness(stage, stage.memory, turns)
    greeting = _ILL_TIMED * known.greets[turns] * bool(stage.last)
    farewell = (-_A_CLOSE if closes else _ILL_TIMED) * known.bids_farewell[turns]
    costs: Array = (
        pool.borrowing(stage, [speaker], turns)
        + _UNRELATED * np.exp(-shared / _ONE_NOUN)
        + _OFF_TOPIC * (given.clip(0, 1) - topical)
        + (greeting + farewell) * (fit < _PROMPTED)
        - _CHANCE * stage.rng.gumbel(size=len(turns))
    )
    return costs


def _as_cut(stage: Stage, cut: int, turns: Array, closes: bool, doubt: Array | float) -> Array:
    known = stage.corpus.turns
    mentions = stage.mentions_between(known.starts[WHOLE, turns], known.stops[WHOLE, turns]) > 0
    costs: Array = (
        pool.strain(stage, cut, turns)
        + _LEANING * doubt * known.leans[cut].take(turns)
        + _A_STRANGER * known.strangers[cut].take(turns)
        + _A_NAME * known.introduces[cut].take(turns)
        + (_HANGING_AT_THE_CLOSE if closes else _HANGING) * known.hangs[cut].take(turns)
        - (_SUBJECT_OWED if stage.owes_subject else _ON_SUBJECT) * mentions
    )
    return costs


def _answering(stage: Stage, last: str, turns: Array) -> Array:
    """Return 1 for the turns that answer a question like the last line, down to -0.5 for answers
    when nothing was asked."""
    acts = stage.corpus.turns.acts[turns - 1]
    if not last.endswith("?"):
        return np.where(acts > 0, -0.5, 0)
    question = last.replace("!", ".").rpartition(". ")[2]
    is_alike = np.isin(acts, stage.corpus.phrases.encode(words_of(question)[:1]))
    return np.where(is_alike, 1, 0.1 * (acts > 0))


def _looked_up(keys: Array, values: Array, wanted: Array) -> Array:
    if not len(keys):
        return np.zeros(len(wanted))
    places = keys.searchsorted(wanted).clip(0, len(keys) - 1)
    return np.where(keys[places] == wanted, values[places], 0)
