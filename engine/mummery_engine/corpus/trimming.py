"""Finds by their shape the words that an English sentence can lose, and where it can pause."""

from collections.abc import Iterator

import numpy as np

from mummery_engine.corpus import english
from mummery_engine.corpus.arrays import Array
from mummery_engine.corpus.shapes import Found, Shapes
from mummery_engine.corpus.words import PAUSES, STOPS

_ADVERB = 0.4
_PLAIN_ADJECTIVE = 0.7
_MODIFIER = 6.0
_SECOND_OF_A_PAIR = 6.0
_TIME = 1.5
_BEFORE_A_CLAUSE = 9.0
_BEFORE_A_PHRASE = 35.0
_LONGEST_PHRASE = 4
_OWNERS = english.DETERMINERS - {"that", "her", "no", "any", "some"}
_LOOSE_PREPOSITIONS = ("in", "on", "at", "for", "with", "from", "during", "without", "under")
_CIRCUMSTANCES = {
    2.5: ("before", "since", "among", "during", "under"),
    5.0: ("for", "about", "by"),
    7.0: ("with", "at", "from"),
    9.0: ("in", "on", "without", "like"),
}
"""By cost, the words that open a phrase which a clause can often end without."""


def find_trimmings(shapes: Shapes) -> Iterator[Found]:
    """Yield swaps that put in nothing."""
    yield from (_breaths(shapes), _adverbs(shapes), _modifiers(shapes), _pairs(shapes))
    ends = shapes.where(STOPS | {";", ":"})
    for size in range(2, _LONGEST_PHRASE + 1):
        yield from _endings(shapes, shapes.amid_words(ends - size, before=4, after=size), size)


def _breaths(shapes: Shapes) -> Found:
    """Find where an aside could go: "I have waited [] for years", "stay [] if you like"."""
    at = shapes.where(english.CLAUSE_LINKS - {"or"} | set(_LOOSE_PREPOSITIONS))
    at = at[shapes.is_common(at - 1) | shapes.among(english.CLAUSE_ENDS, at - 1)]
    at = shapes.amid_words(at[~shapes.among(english.SAYING, at - 1)], before=3, after=3)
    opens_clause = shapes.among(english.CLAUSE_LINKS, at)
    opens_clause &= shapes.among(english.CLAUSE_OPENERS, at + 1)
    opens_phrase = shapes.among(_LOOSE_PREPOSITIONS, at) & shapes.is_noun(at - 1)
    opens_phrase &= ~shapes.among(english.OBJECTS, at + 1)
    kept = opens_clause | opens_phrase
    return Found(at[kept], 0, np.where(opens_clause, _BEFORE_A_CLAUSE, _BEFORE_A_PHRASE)[kept])


def _adverbs(shapes: Shapes) -> Found:
    """Find "I [distinctly] remember"."""
    at = shapes.where(shapes.ending_in("ly") - english.NEEDED_ADVERBS)
    before_verb = shapes.among(english.SUBJECTS | english.AUXILIARIES, at - 1)
    return Found(at[before_verb & shapes.is_common(at) & shapes.is_common(at + 1)], 1, _ADVERB)


def _modifiers(shapes: Shapes) -> Found:
    """Find "the [prize] turnip", where the corpus has "the turnip" too."""
    at = shapes.where(_OWNERS) + 1
    at = at[shapes.is_common(at) & shapes.is_noun(at + 1)]
    at = at[~shapes.is_common(at + 2) & ~shapes.among(("-", "of", "to", "than"), at + 2)]
    bare = shapes.at(at + np.array([[-1], [1], [2]]))
    uses, _ = shapes.phrases.lookup(bare, np.full(len(at), 2))
    needed = shapes.ending_in("'s", "est", "ing") | english.CONTRASTS
    at = at[(uses > 1) & ~shapes.among(needed, at) & ~shapes.is_noun(at)]
    return Found(at, 1, np.where(shapes.among(english.ADJECTIVES, at), _PLAIN_ADJECTIVE, _MODIFIER))


def _pairs(shapes: Shapes) -> Found:
    """Find "full of dust [and cobwebs].", but not a pair that the corpus has as a set phrase."""
    at = shapes.amid_words(shapes.where(("and",)), before=3, after=2)
    at = at[shapes.among(STOPS | PAUSES, at + 2) & ~shapes.is_common(at - 2)]
    at = at[shapes.is_common(at - 1) & shapes.is_common(at + 1)]
    for back in (2, 3):
        at = at[~shapes.among(("between", "both"), at - back)]
    uses, _ = shapes.phrases.lookup(shapes.at(at + np.array([[-1], [0], [1]])), np.full(len(at), 3))
    return Found(at[uses == 1], 2, _SECOND_OF_A_PAIR)


def _endings(shapes: Shapes, at: Array, size: int) -> Iterator[Found]:
    """Find "it has twitched [since the spring]." and "he sold the goat [at the fair]."."""
    bound = english.BE | english.PREPOSITIONS | english.TIME_LEADS | english.DETERMINERS
    at = at[~shapes.among(bound, at - 1)]
    is_time = shapes.among(english.TIME_LEADS - {"for"}, at)
    is_time &= shapes.among(english.TIMES, at + size - 1)
    yield Found(at[is_time], size, _TIME)
    at = at[~is_time & (shapes.is_noun(at - 1) | shapes.among(english.OBJECTS, at - 1))]
    at = at[shapes.among(_OWNERS - {"a", "an"} if size > 2 else english.OBJECTS, at + 1)]
    for back in (2, 3, 4):
        at = at[~shapes.among(english.PLACING, at - back)]
    for cost, leads in _CIRCUMSTANCES.items():
        yield Found(at[shapes.among(leads, at)], size, cost)
