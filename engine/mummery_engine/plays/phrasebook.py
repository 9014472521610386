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
from mummery_engine.plays.cues import Choice, Cue, Match, cues_of, matches, openings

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
    cues: Array  # places among the intent's
    turns: Array
    openings: Array  # of the sentence
    starts: Array
    stops: Array
    marks: Array  # the sentence's last symbol
    noun_starts: Array  # both 0 if the cue has no noun
    noun_stops: Array
    costs: Array


class _Index:
    """What is worked out once for a corpus. It holds no reference to it, so it goes with it."""

    def __init__(self, corpus: Corpus) -> None:
        phrases = corpus.phrases
        self.openings = np.hstack((np.flatnonzero(phrases.stream == 0), len(phrases.stream)))
        self.breaks = np.flatnonzero(np.hstack((phrases.among(_BREAKS)[phrases.stream], True)))
        self.may_lead = phrases.among(_BREAKS | _LEADS | _INTERJECTIONS)
        self.bounds_phrase = self.may_lead | ~corpus.terms.is_telling
        self.is_interjection = phrases.among(_INTERJECTIONS)
        self.oddness = _oddness(corpus)
        self.clauses: dict[str, Clauses] = {}
        self.leads: dict[tuple[Choice, ...], list[Match]] = {}


_indexes: WeakKeyDictionary[Corpus, _Index] = WeakKeyDictionary()


def clauses_for(corpus: Corpus, intent: str) -> Clauses:
    """Return the spoken clauses that open with one of an intent's cues, priced by their rest."""
    index = _index(corpus)
    if intent not in index.clauses:
        index.clauses[intent] = _search(corpus, index, intent)
    return index.clauses[intent]


def leads_for(corpus: Corpus, cue: Cue) -> list[Match]:
    """Return the spoken openings of sentences that may go before a cue's clause."""
    leads = _index(corpus).leads
    if cue.lead not in leads:
        found = (_spoken(corpus, match) for match in openings(corpus, cue.lead))
        leads[cue.lead] = [match for match in found if len(match.places)]
    return leads[cue.lead]


def turns_at(corpus: Corpus, places: Array) -> Array:
    """Return the turn that holds each position, or -1 where it is not spoken."""
    turns = corpus.turns.at(places)
    return np.where(places < corpus.turns.stops[WHOLE, turns], turns, -1)


def _index(corpus: Corpus) -> _Index:
    return _indexes.get(corpus) or _indexes.setdefault(corpus, _Index(corpus))


def _spoken(corpus: Corpus, match: Match) -> Match:
    places = _some(match.places)
    return match._replace(places=places[turns_at(corpus, places) >= 0])


def _some(places: Array) -> Array:
    return places[:: len(places) // _MOST_PLACES + 1]


def _search(corpus: Corpus, index: _Index, intent: str) -> Clauses:
    stream = corpus.phrases.stream
    places, facts = _occurrences(corpus, index, intent)
    wordings, cues, sizes, noun_starts, noun_stops, ends_clause, asks, is_led = facts
    sentences = index.openings.searchsorted(places, "right")
    opens, marks = index.openings[sentences - 1], index.openings[sentences] - 1
    ends, turns = places + sizes, turns_at(corpus, places)
    is_cut = index.bounds_phrase[stream.take(ends, mode="clip")] & (ends_clause * is_led > 0)
    stops = np.where(is_cut, ends, index.breaks[index.breaks.searchsorted(ends)])
    costs = _sums(index.oddness, stream, ends, stops)
    question, comma, *statements = corpus.phrases.encode("?,.!")
    fits = np.where(asks, stream[marks] == question, np.isin(stream[marks], statements))
    fits = (fits | (is_led > 0)) & (turns >= 0) & (stops <= marks)
    fits &= np.where(ends_clause, stops == ends, costs < _WORST)
    exclaims = index.is_interjection[stream[opens + 1]] & (places <= opens + 3)
    starts = np.where(exclaims & (stream[places - 1] == comma) & (is_led == 0), opens + 1, places)
    nouns = [(places + offsets) * (noun_stops > 0) for offsets in (noun_starts, noun_stops)]
    columns = (wordings, cues, turns, opens, starts, stops, marks, *nouns, costs)
    return Clauses(*(column[fits] for column in columns))


def _occurrences(corpus: Corpus, index: _Index, intent: str) -> tuple[Array, Array]:
    """Return where cues open a clause, or a phrase if they have a lead, and facts about each."""
    stream = corpus.phrases.stream
    found, facts = [np.zeros(0, np.int32)], [(0,) * 8]
    for at, cue in enumerate(cues_of(intent)):
        if cue.lead and not leads_for(corpus, cue):
            continue
        may_lead = index.bounds_phrase if cue.lead else index.may_lead
        for places, size, noun in matches(corpus, cue):
            found.append(_some(places[may_lead[stream[places - 1]]]))
            facts.append((len(facts), at, size, *noun, cue.ends_clause, cue.asks, bool(cue.lead)))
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
