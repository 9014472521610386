"""Finds where an English clause can take a word of emphasis, as a last resort before a cut."""

from collections.abc import Iterator

import numpy as np

from mummery_engine.corpus import english
from mummery_engine.corpus.arrays import Array
from mummery_engine.corpus.shapes import Found, Shapes
from mummery_engine.corpus.words import OPENING, PAUSES

_BEFORE_A_MAIN_CLAUSE = PAUSES | {OPENING, ":", "and", "but"}
_BEFORE_A_QUESTION = _BEFORE_A_MAIN_CLAUSE | english.QUESTION_WORDS - {"how"}
_SUBJECTS = english.SUBJECTS | {"that", "this", "there"}
_FINITE = english.AUXILIARIES - {"be", "been"}
_RESOLVES = {"will", "shall", "would", "should", "must", "i'll", "we'll", "you'll", "he'll"}
_ASKING = {"are", "is", "did", "do", "does", "can", "would", "have", "has", "were", "was"}
_TAKE_NO_STRESS = (
    english.DEGREES
    | english.SUBJECTS
    | english.PREPOSITIONS
    | english.CLAUSE_LINKS
    | {"not", "never", "just", "ever", "always", "only", "still", "even", "all", "no", "almost"}
)


def find_stresses(shapes: Shapes) -> Iterator[Found]:
    """Yield the insertions whose word the corpus has after the same one."""
    for at, costs in _places(shapes):
        for word, cost in costs.items():
            (symbol,) = shapes.phrases.encode([word])
            pairs = np.stack(np.broadcast_arrays(shapes.at(at - 1), symbol, 0))
            uses, places = shapes.phrases.lookup(pairs, np.full(len(at), 2))
            yield Found(at[uses > 0], 0, cost, places[uses > 0] + 1, 1)


def _places(shapes: Shapes) -> Iterator[tuple[Array, dict[str, float]]]:
    """Yield places of each kind, with what readers' marks make each word cost there."""
    unfit = _TAKE_NO_STRESS | shapes.ending_in("ly")
    verbs = shapes.where(_FINITE)
    verbs = verbs[shapes.is_word(verbs + 1)]
    is_contracted = shapes.among(english.CLAUSE_OPENERS, verbs)
    has_pronoun = is_contracted | shapes.among(_SUBJECTS, verbs - 1)
    is_main = has_pronoun & shapes.among(_BEFORE_A_MAIN_CLAUSE, verbs - 2 + is_contracted)
    denies = shapes.among(english.DENIALS, verbs) | shapes.among(("not",), verbs + 1)
    firm = denies & is_main & ~is_contracted & ~shapes.among(unfit - {"not"}, verbs + 1)
    yield verbs[firm], {"really": 3.0, "certainly": 4.5}
    affirmed = verbs[is_main & ~denies & ~shapes.among(unfit, verbs + 1)]
    yield affirmed[shapes.among(_RESOLVES, affirmed)] + 1, {"certainly": 5.0}
    yield affirmed[shapes.among(("must",), affirmed)] + 1, {"really": 5.0}
    yield affirmed[shapes.among(english.BE, affirmed)] + 1, {"really": 6.0, "actually": 7.0}

    asks = verbs[shapes.among(_ASKING, verbs) & shapes.among(english.SUBJECTS, verbs + 1)]
    asks = asks[shapes.among(_BEFORE_A_QUESTION, asks - 1)] + 2
    asks = asks[shapes.is_word(asks) & ~shapes.among(unfit | english.DETERMINERS, asks)]
    yield asks, {"really": 6.0, "actually": 8.0}
