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
_CHANCE = 0.5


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
        if (
            sum(other < cost + 0.3 for _, other in found.values()) >= count
            or len(found) > 2 * count + 2
        ):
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
    shared, topical, given = pool.aboutness(stage, stage.memory, turns)
    fit = _looked_up(alike + 1, likeness, turns) * ~known.opens_scene[turns]
    common = pool.borrowing(stage, [speaker], turns) * (1 - 1.3 * fit).clip(
        0.2
    ) - _CHANCE * stage.rng.gumbel(size=len(turns))
    common += 3 * np.exp(-shared / 0.4) - 1.5 * topical + 1.5 * given.clip(0, 1)
    common += 2.0 * (known.greets[turns] & bool(stage.last)) * (fit < 0.3)
    common += (-0.5 if closes else 2.0) * known.bids_farewell[turns] * (fit < 0.3)
    if following:
        later, lateness = resembling(stage.corpus, following)
        common -= 3 * _looked_up(later - 1, lateness, turns)
    asks = last.endswith("?")
    answers = _same_question(stage, last, turns) if asks else -0.5 * (known.acts[turns - 1] > 0)
    doubt = (1 - 1.5 * fit - 0.3 * answers).clip(0.1, 1.3)
    as_answer = (
        _as_cut(stage, HEAD, turns, closes)
        - 8 * fit
        - answers
        + 2.2 * known.leans[HEAD, turns] * doubt
    )
    as_remark = _as_cut(stage, TAIL, turns, closes) + 2.2 * known.leans[TAIL, turns] + 0.7 * asks
    return (
        turns,
        np.where(as_answer < as_remark, HEAD, TAIL),
        common + np.minimum(as_answer, as_remark),
    )


def _as_cut(stage: Stage, cut: int, turns: Array, closes: bool) -> Array:
    known = stage.corpus.turns
    mentions = stage.mentions_between(known.starts[WHOLE, turns], known.stops[WHOLE, turns]) > 0
    costs: Array = (
        pool.strain(stage, cut, turns)
        + 0.1 * (8 - known.words[cut, turns]).clip(0)
        + 1.5 * known.strangers[cut, turns]
        + 0.5 * known.introduces[cut, turns]
        + (3 if closes else 0.3) * known.hangs[cut, turns]
        - (60 if stage.owes_subject else 0.7) * mentions
    )
    return costs


def _same_question(stage: Stage, question: str, turns: Array) -> Array:
    """Return 1 for the turns that answer a question with the same first word, else less."""
    sentence = question.replace("!", ".").rpartition(". ")[2]
    acts = stage.corpus.turns.acts[turns - 1]
    same: Array = np.isin(acts, stage.corpus.phrases.encode(words_of(sentence)[:1]))
    return np.where(same, 1, 0.1 * (acts > 0))


def _looked_up(keys: Array, values: Array, wanted: Array) -> Array:
    if not len(keys):
        return np.zeros(len(wanted))
    places = keys.searchsorted(wanted).clip(0, len(keys) - 1)
    return np.where(keys[places] == wanted, values[places], 0)
