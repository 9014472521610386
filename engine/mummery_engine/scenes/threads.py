"""Measures the telling words that runs of speeches share, which readers hear as one subject."""

from typing import NamedTuple

import numpy as np

from mummery_engine.corpus.arrays import Array
from mummery_engine.scenes.runs import Runs

_AROUND = np.r_[-6:0, 4:8]  # turns from a run's first
_PARTS = 256  # weights are rounded to these, so that a product of matrices is the same everywhere


class Threads(NamedTuple):
    """Weights of terms, by the run before and the run after."""

    shared: Array
    taken_up: Array  # by the first speech of the run after
    around: Array  # that the source has just before or after the next run, as a share
    unmet: Array  # that the run after takes over from its source, and the run before lacks
    topical: Array  # how near their topics are, from 0 to 1
    opening: Array  # by run: all that its first speech has


def find_threads(runs: Runs) -> Threads:
    """Compare every run with every other."""
    known = runs.corpus.terms
    uses, speeches, _ = runs.uses
    terms, columns = np.unique(uses, return_inverse=True)
    steps, rows = np.divmod(speeches, len(runs))
    weights = np.rint(_PARTS * known.weights(terms))
    weights = weights.astype(np.float32)

    def holding(rows: Array, columns: Array) -> Array:
        marks = np.zeros((len(runs), len(terms)), np.float32)
        marks[rows, columns] = 1
        return marks

    has, opens_with = holding(rows, columns), holding(rows[steps == 0], columns[steps == 0])
    weighted = has * weights
    around = weighted @ holding(*_around(runs, terms)).T
    given = holding(rows[runs.is_given], columns[runs.is_given])
    return Threads(
        shared=weighted @ has.T / _PARTS,
        taken_up=weighted @ opens_with.T / _PARTS,
        around=around / (weighted.sum(axis=1, keepdims=True) + _PARTS),
        unmet=(given @ weights - weighted @ given.T) / _PARTS,
        topical=runs.corpus.topics.likeness(terms, weighted),
        opening=opens_with @ weights / _PARTS,
    )


def _around(runs: Runs, terms: Array) -> tuple[Array, Array]:
    """Return the run and the place in `terms` of each use of those in the turns around a run."""
    used, rows = runs.terms_around(_AROUND)
    places = np.full(len(runs.corpus.terms.rarity), -1, np.int32)
    places[terms] = np.arange(len(terms))
    columns = places.take(used)
    return rows[columns >= 0], columns[columns >= 0]
