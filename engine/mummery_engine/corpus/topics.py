"""The corpus's topics, by gensim's latent semantic indexing over stretches of lines."""

from typing import TYPE_CHECKING

import numpy as np
from msgspec import Struct

from mummery_engine.corpus.arrays import Array, owners, tally
from mummery_engine.corpus.phrases import Phrases
from mummery_engine.corpus.terms import Terms

if TYPE_CHECKING:
    from mummery_engine.corpus.decomposing import Decomposer

_TOPICS = 32
_STRETCH = 16  # lines in a document
_FEWEST_STRETCHES = _FEWEST_TERMS = 2 * _TOPICS
_MOST_STRETCHES = 3000
_STRETCHES_TO_STEER = 8 * _TOPICS  # about three plays
_MOST_TERMS = 3000
_FEWEST_LINES = 3  # that a term must be in
_LABEL_WORDS = 6
_UNIT = 127  # the length of a vector


class Topics(Struct, frozen=True):
    """A vector for each common term. A corpus too small to have a use for topics has none."""

    terms: Array
    vectors: Array  # unit length, scaled to whole numbers so that sums are the same everywhere
    labels: list[list[str]]

    def likeness(self, terms: Array, weights: Array) -> Array:
        """Return how near in topic every two rows lie, given whole-number weights for `terms`."""
        _, columns, rows = np.intersect1d(terms, self.terms, True, return_indices=True)
        centres = weights[:, columns].astype(float) @ self.vectors[rows]
        centres = np.rint(127 * centres / np.linalg.norm(centres, axis=1, keepdims=True).clip(1))
        likeness: Array = (centres @ centres.T).clip(0) / 127**2
        return likeness


NO_TOPICS = Topics(np.zeros(0, np.int32), np.zeros((0, _TOPICS), np.float32), [])


def has_use_for_topics(lines: int) -> bool:
    """Whether topics steer the scenes of a corpus of so many lines.

    In a shorter one a topic is only a few stretches, and not worth the wait for gensim.
    """
    return _stretches(lines) >= _STRETCHES_TO_STEER


def find_topics(phrases: Phrases, terms: Terms, decomposer: "Decomposer") -> Topics:
    """Fit topics to an even sample of stretches, so that the cost has a ceiling."""
    if _stretches(len(terms.line_starts) - 1) < _FEWEST_STRETCHES:
        return NO_TOPICS
    common = _common_terms(phrases, terms)
    ranks = np.full(len(terms.rarity), -1, np.int32)
    ranks[common] = np.arange(len(common))
    uses, columns = _sample(terms, ranks >= 0)
    seen, rows = np.unique(ranks[uses], return_inverse=True)
    if len(common := common[seen]) < _FEWEST_TERMS:
        return NO_TOPICS
    loadings = decomposer.loadings(terms.rarity[uses] ** 2, rows, columns, _TOPICS)
    lengths = np.linalg.norm(loadings, axis=1, keepdims=True).clip(1e-9)
    vectors = np.rint(_UNIT * loadings / lengths).astype(np.float32)
    return Topics(common, vectors, _labels(phrases, terms, common, loadings))


def _stretches(lines: int) -> int:
    return lines // _STRETCH + 1


def _common_terms(phrases: Phrases, terms: Terms) -> Array:
    """Return the terms that are in the most lines, without names."""
    spread = tally(terms.uses, len(terms.rarity))
    spread[terms.of_symbol[phrases.is_name]] = 0
    common = np.argsort(-spread, kind="stable")[:_MOST_TERMS].astype(np.int32)
    return common[spread[common] >= _FEWEST_LINES]


def _sample(terms: Terms, is_wanted: Array) -> tuple[Array, Array]:
    """Return the uses of some terms in evenly spaced stretches, and which of those each is in."""
    step = _stretches(len(terms.line_starts) - 1) // _MOST_STRETCHES + 1
    stretches = owners(terms.line_starts) // _STRETCH
    kept = is_wanted[terms.uses] & (stretches % step == 0)
    return terms.uses[kept], stretches[kept] // step


def _labels(phrases: Phrases, terms: Terms, common: Array, loadings: Array) -> list[list[str]]:
    by_count = np.argsort(phrases.counts, kind="stable")
    usual_form = dict(zip(terms.of_symbol[by_count].tolist(), by_count.tolist(), strict=True))
    leading = common[np.argsort(-loadings, axis=0)[:_LABEL_WORDS].T]
    return [[phrases.vocabulary[usual_form[term]] for term in topic] for topic in leading.tolist()]
