"""Finds the directions that anyone could carry out anywhere: they need no prop and no partner."""

import numpy as np

from mummery_engine.corpus import english
from mummery_engine.corpus.arrays import Array, totals
from mummery_engine.corpus.phrases import Phrases
from mummery_engine.corpus.terms import Terms
from mummery_engine.corpus.text import DIRECTION, Text

_MOST_SYMBOLS = 8


def find_gestures(text: Text, phrases: Phrases, terms: Terms) -> Array:
    """Return the directions that name nothing but their subject, or that start so."""
    lines = np.flatnonzero(text.kinds == DIRECTION).astype(np.int32)
    starts, stops = phrases.line_starts[lines], phrases.line_starts[lines + 1]
    things = terms.is_noun[terms.of_symbol] & ~phrases.among(english.AT_HAND)
    needs = (
        things
        | phrases.is_name
        | phrases.among(english.MOVES | english.POINTERS | {"him", "out", "in", "away"})
    )
    after_subject = totals(phrases.along(needs), np.minimum(starts + 2, stops), stops)
    verbs = phrases.stream.take(starts + np.array([[1], [2]]), mode="clip")
    is_calm = phrases.among(english.CALM_ACTS)[verbs].any(axis=0)
    is_bare = (after_subject == 0) & (stops - starts <= _MOST_SYMBOLS)
    whole = np.concatenate(
        [phrases.find(phrases.encode(act.split())) for act in english.WHOLE_ACTS]
    )
    gestures: Array = lines[is_calm & is_bare | np.isin(starts + 2, whole)]
    return gestures
