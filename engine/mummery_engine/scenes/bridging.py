"""Lets a speaker own up to a change of subject, in words that the corpus uses for that."""

import numpy as np

from mummery_engine.corpus import english
from mummery_engine.corpus.turns import TAIL
from mummery_engine.corpus.words import OPENING, STOPS, words_of
from mummery_engine.scenes import pool
from mummery_engine.scenes.stage import Stage
from mummery_engine.scenes.voicing import Voiced

_SAME_SUBJECT = 0.3  # the weight of shared terms at which a speech needs no bridge
_STANDS_ALONE = 0.4
_BRIDGE = "a bridge"  # the habit: a second one would be a tic
_BEFORE_QUESTIONS = ("tell me ,", "by the way ,", "now ,")
_BEFORE_STATEMENTS = ("listen ,", "by the way ,", "anyway ,", "look here ,", "you know ,", "now ,")
_LINKS = ("and", "but", "so", "then", "well", "oh", "ah")
_OPENERS = (
    english.CLAUSE_OPENERS | english.QUESTION_WORDS | english.AUXILIARIES | english.DETERMINERS
)


def bridged(stage: Stage, voiced: Voiced) -> Voiced:
    """Put "by the way" or the like before a passage that takes up nothing said so far."""
    first, *rest = voiced.wordings
    leans = stage.corpus.turns.leans[TAIL, voiced.passage.first] > _STANDS_ALONE
    if not stage.last or leans or _takes_up(stage, first.words):
        return voiced
    phrases = stage.corpus.phrases
    symbols = [phrases.vocabulary[symbol] for symbol in phrases.stream[first.positions].tolist()]
    start = 1 + (symbols[1] in _LINKS) * (1 + (symbols[2:3] == [","]))
    if _OPENERS.isdisjoint(symbols[start : start + 1]) or "!" in symbols or stage.habits[_BRIDGE]:
        return voiced
    ends_asking = next((symbol for symbol in symbols if symbol in STOPS), "") == "?"
    asks = ends_asking and symbols[start] not in english.CLAUSE_OPENERS | english.DETERMINERS
    for bridge in _choices(stage, _BEFORE_QUESTIONS if asks else _BEFORE_STATEMENTS):
        ids = phrases.encode([OPENING, *bridge.split()])
        said = " ".join([bridge, *symbols[start:]]).replace(OPENING, ".")
        place = phrases.place(ids)
        is_stale = tuple(words_of(said)) in stage.said | {own.words for own in rest}
        if place is None or is_stale or stage.corpus.originality.copies(said, stage.max_copy):
            continue
        positions = [*range(place, place + len(ids)), *first.positions[start:]]
        first = first._replace(
            positions=positions, words=tuple(words_of(said)), added=[*first.added, _BRIDGE]
        )
        return voiced._replace(wordings=[first, *rest])
    return voiced


def _takes_up(stage: Stage, words: tuple[str, ...]) -> bool:
    terms = np.unique(stage.corpus.terms.lookup(set(words) - english.FUNCTION_WORDS)).astype(int)
    return bool(pool.term_weights(stage, terms) @ stage.memory[terms] > _SAME_SUBJECT)


def _choices(stage: Stage, bridges: tuple[str, ...]) -> list[str]:
    """Shuffle bridges, but only so far that the first are the likeliest."""
    ranks = np.arange(len(bridges)) + stage.rng.uniform(0, 6, len(bridges))
    return [bridges[at] for at in np.argsort(ranks)]
