"""What each line is about: the stems of its telling words."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
import Stemmer
from msgspec import Struct

from mummery_engine.corpus import english
from mummery_engine.corpus.arrays import (
    Array,
    changes,
    distinct_pairs,
    numbered,
    offsets,
    ordered,
    owners,
    ranges,
    tally,
)
from mummery_engine.corpus.phrases import Phrases

_ANY_TERM = 0.6  # a noun weighs 1 more
_FRAMED_SHARE = 0.22  # of its uses, past which a term is a noun


class Terms(Struct, frozen=True, dict=True):
    """Arrays by symbol id, by term, and by use. A line uses each of its terms once."""

    spellings: str  # the stems, between spaces
    of_symbol: Array  # the stem of every word, telling or not
    is_telling: Array  # by symbol id
    rarity: Array  # from 0 for a term in every line to 1 for one in a single line
    is_noun: Array
    line_starts: Array  # into the uses
    uses: Array
    repeats: Array  # whether the line before has the term too

    @cached_property
    def _ids(self) -> dict[str, int]:
        return {stem: term for term, stem in enumerate(self.spellings.split(" "))}

    def lookup(self, words: Iterable[str]) -> list[int]:
        """Return the terms of those folded words of which the corpus has some form."""
        return [self._ids[stem] for stem in _stems(list(words)) if stem in self._ids]

    def weights(self, terms: Array) -> Array:
        """Return how much it means for two lines to share each term. Rare nouns mean the most."""
        weights: Array = self.rarity.take(terms) ** 3 * (_ANY_TERM + self.is_noun.take(terms))
        return weights

    def of_lines(self, lines: Array) -> tuple[Array, Array]:
        """Return the uses in some lines, and the place in `lines` that each belongs to."""
        starts = self.line_starts[lines]
        sizes = self.line_starts[lines + 1] - starts
        return ranges(starts, sizes), np.repeat(np.arange(len(lines)), sizes)


def index_terms(phrases: Phrases) -> Terms:
    """Stem the vocabulary, and list each line's terms."""
    stems, of_symbol = numbered(_stems(phrases.vocabulary))
    telling = phrases.is_word & ~phrases.among(english.FUNCTION_WORDS)
    positions = np.flatnonzero(phrases.along(telling)).astype(np.int32)
    line_count = len(phrases.line_starts) - 1
    terms = of_symbol[phrases.stream[positions]]
    lines, uses = distinct_pairs(owners(positions.searchsorted(phrases.line_starts)), terms)
    spread = tally(uses, len(stems))
    return Terms(
        spellings=" ".join(stems),
        of_symbol=of_symbol,
        is_telling=telling,
        rarity=(1 - np.log(spread.clip(1)) / np.log(line_count + 1)).astype(np.float32),
        is_noun=_nouns(phrases, positions, terms, len(stems)),
        line_starts=offsets(tally(lines, line_count)),
        uses=uses,
        repeats=_repeats(uses, lines),
    )


def _stems(words: list[str]) -> list[str]:
    stems: list[str] = Stemmer.Stemmer("english", 0).stemWords(words)
    return stems


def _nouns(phrases: Phrases, positions: Array, terms: Array, count: int) -> Array:
    """Take for a noun what often stands alone after an article or a possessive."""
    leads = phrases.among(english.DETERMINERS - {"that", "this", "no", "her"})
    closes = ~phrases.is_word | phrases.among(english.FUNCTION_WORDS - english.ADDRESSES - {"one"})
    after = phrases.stream.take(positions + 1, mode="wrap")
    framed = leads[phrases.stream[positions - 1]] & closes[after]
    nouns: Array = tally(terms[framed], count) > _FRAMED_SHARE * tally(terms, count)
    return nouns


def _repeats(uses: Array, lines: Array) -> Array:
    order = ordered(uses)
    is_next = np.diff(lines[order], prepend=np.int32(0)) == 1
    repeats = np.empty(len(uses), bool)
    repeats[order] = is_next & ~changes(uses[order])
    return repeats
