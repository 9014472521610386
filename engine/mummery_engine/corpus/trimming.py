"""Finds by their shape the words that an English sentence can lose, and where it can pause."""

from collections.abc import Iterable

import numpy as np

from mummery_engine.corpus import english
from mummery_engine.corpus.arrays import Array
from mummery_engine.corpus.phrases import Phrases
from mummery_engine.corpus.terms import Terms
from mummery_engine.corpus.words import STOPS

_ADVERB = 0.4
_PLAIN_ADJECTIVE = 0.7
_MODIFIER = 6.0
_TIME = 1.5
_CIRCUMSTANCE = 8.0
_BEFORE_A_CLAUSE = 9.0
_BEFORE_A_PHRASE = 35.0
_LONGEST_PHRASE = 4
_OWNERS = english.DETERMINERS - {"that", "her", "no", "any", "some"}
_LOOSE_PREPOSITIONS = ("in", "on", "at", "for", "with", "from", "during", "without", "under")


def find_trimmings(phrases: Phrases, terms: Terms) -> list[Array]:
    """Return the columns of `Swaps` for them, as swaps that put in nothing."""
    shapes = _Shapes(phrases, terms)
    found: list[tuple[Array, int, Array | float]] = [
        shapes.breaths(),
        shapes.adverbs(),
        shapes.modifiers(),
        *map(shapes.endings, range(2, _LONGEST_PHRASE + 1)),
    ]
    columns = zip(*(np.broadcast_arrays(*own) for own in found), strict=True)
    starts, sizes, costs = map(np.concatenate, columns)
    nothing = np.zeros_like(starts)
    return [starts, sizes, nothing, nothing, costs]


class _Shapes:
    def __init__(self, phrases: Phrases, terms: Terms) -> None:
        self._phrases = phrases
        self._is_common = terms.is_telling & ~phrases.is_name
        self._is_noun = self._is_common & terms.is_noun[terms.of_symbol]
        self._stops = self._where(phrases.among(STOPS))

    def breaths(self) -> tuple[Array, int, Array]:
        """Find where an aside could go: "I have waited [] for years", "stay [] if you like"."""
        at = self._where(self._phrases.among(english.CLAUSE_LINKS | set(_LOOSE_PREPOSITIONS)))
        at = at[self._is_common[self._at(at - 1)] | self._among(english.CLAUSE_ENDS, at - 1)]
        at = self._amid_words(at, before=3, after=3)
        opens_clause = self._among(english.CLAUSE_LINKS, at)
        opens_clause &= self._among(english.CLAUSE_OPENERS, at + 1)
        opens_phrase = self._among(_LOOSE_PREPOSITIONS, at) & self._is_noun[self._at(at - 1)]
        opens_phrase &= ~self._among(english.OBJECTS, at + 1)
        kept = opens_clause | opens_phrase
        return at[kept], 0, np.where(opens_clause, _BEFORE_A_CLAUSE, _BEFORE_A_PHRASE)[kept]

    def adverbs(self) -> tuple[Array, int, float]:
        """Find "I [distinctly] remember"."""
        adverbs = {word for word in self._phrases.vocabulary if word.endswith("ly")}
        at = self._where(self._is_common & self._phrases.among(adverbs - english.NEEDED_ADVERBS))
        before_verb = self._among(english.SUBJECTS | english.AUXILIARIES, at - 1)
        return at[before_verb & self._is_common[self._at(at + 1)]], 1, _ADVERB

    def modifiers(self) -> tuple[Array, int, Array]:
        """Find "the [prize] turnip", where the corpus has "the turnip" too."""
        at = self._where(self._phrases.among(_OWNERS)) + 1
        at = at[self._is_common[self._at(at)] & self._is_noun[self._at(at + 1)]]
        at = at[~self._is_common[self._at(at + 2)]]
        at = at[~self._among(("-", "of", "to", "than"), at + 2)]
        needed = [word for word in self._phrases.vocabulary if word.endswith(("'s", "est"))]
        bare = np.stack((self._at(at - 1), self._at(at + 1), self._at(at + 2)))
        uses, _ = self._phrases.lookup(bare, np.full(len(at), 2))
        at = at[(uses > 1) & ~self._among(needed, at)]
        return at, 1, np.where(self._among(english.ADJECTIVES, at), _PLAIN_ADJECTIVE, _MODIFIER)

    def endings(self, size: int) -> tuple[Array, int, Array]:
        """Find "it has twitched [since the spring]." and "he sold the goat [at the fair]."."""
        at = self._amid_words(self._stops - size, before=4, after=size)
        bound = english.BE | english.PREPOSITIONS | english.TIME_LEADS | english.DETERMINERS
        at = at[~self._among(bound, at - 1)]
        is_time = self._among(english.TIME_LEADS - {"for"}, at)
        is_time &= self._among(english.TIMES, at + size - 1)
        is_loose = self._among(_LOOSE_PREPOSITIONS, at) & self._among(_OWNERS, at + 1) & (size > 2)
        is_loose &= self._is_noun[self._at(at - 1)] & self._among(_OWNERS, at - 2)
        is_loose &= ~self._among(english.PLACING, at - 3)
        kept = is_time | is_loose
        return at[kept], size, np.where(is_time, _TIME, _CIRCUMSTANCE)[kept]

    def _amid_words(self, at: Array, before: int, after: int) -> Array:
        """Keep the positions that have no mark within some symbols before and after them."""
        for step in range(-before, after):
            at = at[self._phrases.is_word.take(self._at(at + step))]
        return at

    def _where(self, marks: Array) -> Array:
        return np.flatnonzero(self._phrases.along(marks))

    def _at(self, positions: Array) -> Array:
        return self._phrases.stream.take(positions, mode="clip")

    def _among(self, words: Iterable[str], positions: Array) -> Array:
        marks: Array = self._phrases.among(words)[self._at(positions)]
        return marks
