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
_FEWEST_STRETCHES = 2 * _TOPICS
_MOST_STRETCHES = 3000
_MOST_TERMS = 3000
_LABEL_WORDS = 6


class Topics(Struct, frozen=True):
    """A vector for each common term. A corpus too small to have topics has none."""

    terms: Array
    vectors: Array  # unit length, scaled to whole numbers so that sums are the same everywhere
    labels: list[list[str]]

    def related(self, weights: Array) -> Array:
        """Return how near each term lies to the topic of some weighted terms, from 0 to 1."""
        nearness = np.zeros(len(weights), np.float32)
        known = weights[self.terms]
        used = np.flatnonzero(known)
        centre = np.rint(known[used, None] * self.vectors[used]).sum(axis=0, dtype=np.float32)
        if length := np.linalg.norm(centre):
            nearness[self.terms] = (self.vectors @ np.rint(centre * 127 / length)).clip(0) / 127**2
        return nearness


_NO_TOPICS = Topics(np.zeros(0, np.int32), np.zeros((0, _TOPICS), np.float32), [])


def find_topics(phrases: Phrases, terms: Terms, decomposer: "Decomposer") -> Topics:
    """Fit topics to an even sample of stretches, so that the cost has a ceiling."""
    stretches = owners(terms.line_starts) // _STRETCH
    count = (len(terms.line_starts) - 1) // _STRETCH + 1
    spread = tally(terms.uses, len(terms.rarity))
    spread[terms.of_symbol[phrases.is_name]] = 0
    common = np.argsort(-spread, kind="stable")[:_MOST_TERMS].astype(np.int32)
    common = common[spread[common] >= 3]
    if count < _FEWEST_STRETCHES:
        return _NO_TOPICS
    places = np.full(len(spread), -1, np.int32)
    places[common] = np.arange(len(common))
    step = count // _MOST_STRETCHES + 1
    kept = (places[terms.uses] >= 0) & (stretches % step == 0)
    uses = terms.uses[kept]
    seen, rows = np.unique(places[uses], return_inverse=True)
    if len(common := common[seen]) < _FEWEST_STRETCHES:
        return _NO_TOPICS
    loadings = decomposer.loadings(terms.rarity[uses] ** 2, rows, stretches[kept] // step, _TOPICS)
    lengths = np.linalg.norm(loadings, axis=1, keepdims=True).clip(1e-9)
    vectors = np.rint(127 * loadings / lengths).astype(np.float32)
    return Topics(common, vectors, _labels(phrases, terms, common, loadings))


def _labels(phrases: Phrases, terms: Terms, common: Array, loadings: Array) -> list[list[str]]:
    by_count = np.argsort(phrases.counts, kind="stable")
    usual_form = dict(zip(terms.of_symbol[by_count].tolist(), by_count.tolist(), strict=True))
    leading = common[np.argsort(-loadings, axis=0)[:_LABEL_WORDS].T]
    return [[phrases.vocabulary[usual_form[term]] for term in topic] for topic in leading.tolist()]
