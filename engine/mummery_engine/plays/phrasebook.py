"""Finds the corpus's clauses that do a job, such as refusing, and little else."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from mummery_engine.corpus import english
from mummery_engine.corpus.arrays import Array, ranges
from mummery_engine.corpus.compiled import Corpus
from mummery_engine.corpus.turns import WHOLE
from mummery_engine.corpus.words import OPENING, PAUSES, STOPS
from mummery_engine.decency import SLURS
from mummery_engine.plays.cues import cues_of, matches

_BREAKS = PAUSES | STOPS | {OPENING, ":"}
_LEADS = frozenset(("and", "but", "so", "then", "now", "because", "think", "afraid", "suppose"))
_INTERJECTIONS = frozenset(("oh", "o", "ah", "well"))
_TURNING = frozenset(("not", "no", "never", "but", "if", "unless", "because", "except", "or"))
_UNSAYABLE = english.MALE_PRONOUNS | english.FEMALE_PRONOUNS | english.ADDRESSES | SLURS
_MOST_PLACES = 100  # of one wording, however large the corpus
_WORST = 1.3


class Clauses(NamedTuple):
    """Arrays by clause. Costs are on the scale of the scenes: 1 is a slip that is noticed."""

    wordings: Array  # the same number for clauses that were found by the same words
    turns: Array
    openings: Array  # of the sentence
    starts: Array
    stops: Array
    marks: Array  # the sentence's last symbol
    nouns: Array  # the position of the cue's noun, or 0
    costs: Array


class _Index:
    """What is worked out once for a corpus. It holds no reference to it, so it goes with it."""

    def __init__(self, corpus: Corpus) -> None:
        phrases = corpus.phrases
        self.openings = np.append(np.flatnonzero(phrases.stream == 0), len(phrases.stream))
        self.is_break = phrases.among(_BREAKS)
        self.breaks = np.append(np.flatnonzero(self.is_break[phrases.stream]), len(phrases.stream))
        self.may_lead = self.is_break | phrases.among(_LEADS | _INTERJECTIONS)
        self.is_interjection = phrases.among(_INTERJECTIONS)
        self.oddness = _oddness(corpus)
        self.clauses: dict[str, Clauses] = {}


_indexes: WeakKeyDictionary[Corpus, _Index] = WeakKeyDictionary()


def clauses_for(corpus: Corpus, intent: str) -> Clauses:
    """Return the spoken clauses that open with one of an intent's cues, priced by their rest."""
    index = _indexes.get(corpus) or _indexes.setdefault(corpus, _Index(corpus))
    if intent not in index.clauses:
        index.clauses[intent] = _search(corpus, index, intent)
    return index.clauses[intent]


def _search(corpus: Corpus, index: _Index, intent: str) -> Clauses:
    stream, turns = corpus.phrases.stream, corpus.turns
    places, (wordings, sizes, nouns, ends_clause, asks) = _occurrences(corpus, index, intent)
    sentences = index.openings.searchsorted(places, "right")
    openings, marks = index.openings[sentences - 1], index.openings[sentences] - 1
    ends = places + sizes
    stops = index.breaks[index.breaks.searchsorted(ends)]
    holders = turns.starts[WHOLE].searchsorted(places, "right") - 1
    costs = _sums(index.oddness, stream, ends, stops)
    question, *statements = corpus.phrases.encode("?.!")
    fits = np.where(asks, stream[marks] == question, np.isin(stream[marks], statements))
    fits &= (holders >= 0) & (places < turns.stops[WHOLE, holders]) & (stops <= marks)
    fits &= np.where(ends_clause, stops == ends, costs < _WORST)
    exclaims = index.is_interjection[stream[openings + 1]] & (places <= openings + 3)
    exclaims &= stream[places - 1] == corpus.phrases.encode(",")[0]
    starts = np.where(exclaims, openings + 1, places)
    costs += 0.15 * (starts > openings + 1) + 0.1 * (stops < marks)
    columns = (wordings, holders, openings, starts, stops, marks, (places + nouns) * (nouns > 0))
    return Clauses(*(column[fits] for column in (*columns, costs)))


def _occurrences(corpus: Corpus, index: _Index, intent: str) -> tuple[Array, Array]:
    """Return the places at which cues open a clause, and rows of facts about each."""
    found, facts = [np.zeros(0, np.int32)], [(0, 0, 0, False, False)]
    for cue in cues_of(intent):
        for places, size, noun in matches(corpus, cue):
            opening = places[index.may_lead[corpus.phrases.stream[places - 1]]]
            found.append(opening[:: len(opening) // _MOST_PLACES + 1])
            facts.append((len(facts), size, noun, cue.ends_clause, cue.asks))
    return np.concatenate(found), np.repeat(facts, [len(own) for own in found], axis=0).T


def _sums(prices: Array, stream: Array, starts: Array, stops: Array) -> Array:
    sizes = stops - starts
    owners = np.repeat(np.arange(len(sizes)), sizes)
    return np.bincount(owners, prices[stream[ranges(starts, sizes)]], len(sizes)).astype(float)


def _oddness(corpus: Corpus) -> Array:
    """Return how far each symbol would lead a clause away from its job."""
    phrases, terms = corpus.phrases, corpus.terms
    telling = terms.rarity[terms.of_symbol] * (0.6 + terms.is_noun[terms.of_symbol])
    odd: Array = 0.1 + telling * terms.is_telling + 0.6 * phrases.among(_TURNING)
    odd[phrases.is_name | ~phrases.is_word | phrases.among(_UNSAYABLE)] = _WORST
    return odd
