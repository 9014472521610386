"""The signs that a run of speeches can be followed without what came before it."""

import numpy as np

from mummery_engine.corpus import english
from mummery_engine.corpus.signs import Signs
from mummery_engine.corpus.words import DASHES
from mummery_engine.scenes.runs import STEPS, Runs

_AFRESH = 0.2


def clarity_signs(runs: Runs) -> Signs:
    """Yield arrays by step and run."""
    phrases, known = runs.corpus.phrases, runs.corpus.turns
    yield "words", np.log1p(runs.count(phrases.is_word))
    yield "leans", runs.leans
    yield "starts afresh", runs.leans < _AFRESH
    yield "hangs", runs.hangs
    yield "asks", runs.count(phrases.among("?")) > 0
    yield "breaks off", runs.count(phrases.among(DASHES)) > 0
    yield "pointers", runs.count(phrases.among(english.POINTERS)).clip(0, 3)
    yield "strangers", runs.strangers
    yield "is cut", runs.is_cut
    yield "follows a direction", known.lines[runs.turns] - known.lines[runs.turns - 1] > 1
    yield "follows a move", known.after_move[runs.turns]
    yield "follows oneself", (runs.speakers == np.roll(runs.speakers, 1, axis=0)) & (STEPS > 0)
    yield "one more voice", runs.first_speeches & (runs.first_speeches.cumsum(axis=0) > 2)
    yield from _matter(runs)


def _matter(runs: Runs) -> Signs:
    terms, speeches, is_repeat = runs.uses
    weights = runs.corpus.terms.rarity.take(terms) ** 2
    yield "takes up", np.sqrt(runs.total(speeches, weights * is_repeat))
    yield "brings up", np.sqrt(runs.total(speeches, weights * ~is_repeat))
    yield "takes over", np.sqrt(runs.total(speeches, weights * runs.is_given))
