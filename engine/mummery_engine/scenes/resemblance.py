"""Finds the speeches of a corpus that are like a given one, so that their replies may suit it."""

from math import log

import numpy as np

from mummery_engine.corpus.arrays import Array, distinct
from mummery_engine.corpus.compiled import Corpus
from mummery_engine.corpus.turns import WHOLE
from mummery_engine.corpus.words import with_openings

_LAST_SYMBOLS = 20
_MOST_PLACES = 600
_TOO_COMMON = 8 * _MOST_PLACES
_KEPT = 400
_PHRASING = 0.35  # the weight of a phrase or a small word, beside a telling word
_UNMATCHED = 0.3  # how much a phrase that no other speech has counts against all of them


def resembling(corpus: Corpus, text: str) -> tuple[Array, Array]:
    """Return turns in order, and the weighted share of the text's phrases that each has."""
    phrases, turns = corpus.phrases, corpus.turns
    ids = phrases.encode(with_openings(text)[-_LAST_SYMBOLS:])
    grams = {tuple(ids[at : at + size]) for size in (1, 2, 3) for at in range(len(ids) - size + 1)}
    found, weights, whole = [np.zeros(0, np.int32)], [0.0], 1.0
    for gram in sorted(grams):
        places = phrases.find(gram)
        is_telling = len(places) and len(gram) == 1 and corpus.terms.is_telling[gram[0]]
        weight = log(len(phrases.stream) / (len(places) + 3) + 1) * (1 if is_telling else _PHRASING)
        whole += weight if len(places) > 1 else _UNMATCHED * weight
        if len(places) <= _TOO_COMMON:
            found.append(places[:: len(places) // _MOST_PLACES + 1])
            weights.append(weight)
    places = np.concatenate(found)
    holders = turns.at(places).clip(0)
    grams_of = np.repeat(np.arange(len(found)), [len(own) for own in found])
    pairs = distinct((holders * len(found) + grams_of)[places < turns.stops[WHOLE, holders]])
    alike, owners = np.unique(pairs // len(found), return_inverse=True)
    shares = np.bincount(owners, np.array(weights)[pairs % len(found)], len(alike)) / whole
    shares = shares * np.sqrt(np.minimum(1, (len(ids) + 2) / (turns.words[WHOLE, alike] + 1)))
    best = np.sort(np.argsort(-shares, kind="stable")[:_KEPT])
    return alike[best], shares[best]
