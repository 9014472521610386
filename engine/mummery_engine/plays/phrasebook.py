"""Finds the corpus's clauses that do a job, such as refusing, and little else."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mummery_engine.corpus import english
from mummery_engine.corpus.arrays import Array
from mummery_engine.corpus.compiled import Corpus
from mummery_engine.corpus.turns import WHOLE
from mummery_engine.corpus.words import OPENING, PAUSES, STOPS
from mummery_engine.decency import SLURS
from mummery_engine.plays.caching import once_per_corpus
from mummery_engine.plays.cues import Choice, Match, cues_of, matches, openings, splices, thinned

_BREAKS = PAUSES | STOPS | {OPENING, ":"}
_LINKS = frozenset(("and", "but", "so", "then", "now", "because", "think", "afraid", "suppose"))
_INTERJECTIONS = frozenset(("oh", "o", "ah", "well"))
_TURNING = frozenset(("not", "no", "never", "but", "if", "unless", "because", "except", "or"))
_UNSAYABLE = english.MALE_PRONOUNS | english.FEMALE_PRONOUNS | english.ADDRESSES | SLURS
_MOST_PLACES = 40  # of one wording, however large the corpus
_ENOUGH_WORDINGS = 12  # for an intent to do without splices
_LONGEST_REST = 13  # symbols after a cue; more would cost too much whatever they were
_LONGEST_SENTENCE = 64  # symbols after a cue, within which its sentence must end

# What it costs for a clause to run on past its cue or to be spliced, on the scale of the scenes.
_ANY_WORD = 0.1
_TELLING_WORD = 0.6  # times its rarity, and more for a noun
_TURNING_WORD = 0.6
_WORST = 1.3
_SPLICE = 0.4


class Clauses(NamedTuple):
    """Arrays by clause. Costs are on the scale of the scenes: 1 is a slip that is noticed."""

    wordings: Array  # the same number for clauses that were found by the same words
    cues: Array  # places among the intent's
    turns: Array
    starts: Array
    stops: Array
    marks: Array  # the sentence's last symbol, if the cue has no lead
    noun_starts: Array  # both 0 if the cue has no noun
    noun_stops: Array
    tail_turns: Array  # where a spliced clause goes on; an empty stretch for any other
    tail_starts: Array
    tail_stops: Array
    costs: Array


class _Found(NamedTuple):
    """Arrays by occurrence of a cue."""

    places: Array
    wordings: Array
    cues: Array
    sizes: Array
    noun_starts: Array  # counted from the place
    noun_stops: Array


class _Symbols(NamedTuple):
    """Arrays by symbol."""

    is_opening: Array
    is_break: Array
    is_interjection: Array
    may_lead: Array  # a clause can open after it
    oddness: Array  # how far it would lead a clause away from its job


@once_per_corpus
def clauses_for(corpus: Corpus, intent: str) -> Clauses:
    """Return the spoken clauses that match an intent's cues, and spliced ones if those are few."""
    whole = _whole(corpus, intent)
    if len(np.unique(whole.wordings)) >= _ENOUGH_WORDINGS:
        return whole
    spliced = _spliced(corpus, intent, int(whole.wordings.max(initial=0)) + 1)
    return Clauses(*map(np.concatenate, zip(whole, *spliced, strict=True)))


@once_per_corpus
def leads_for(corpus: Corpus, lead: tuple[Choice, ...]) -> list[Match]:
    """Return the wordings of a cue's lead with which spoken sentences open."""
    found = (Match(spoken(corpus, places), size) for places, size, _ in openings(corpus, lead))
    return [match for match in found if len(match.places)]


def spoken(corpus: Corpus, places: Array) -> Array:
    """Return some of the places, none of which is in a direction or a heading."""
    some = thinned(places, _MOST_PLACES)
    said: Array = some[turns_at(corpus, some) >= 0]
    return said


def turns_at(corpus: Corpus, places: Array) -> Array:
    """Return the turn that holds each position, or -1 where it is not spoken."""
    turns = corpus.turns.at(places)
    return np.where(places < corpus.turns.stops[WHOLE, turns], turns, -1)


def _whole(corpus: Corpus, intent: str) -> Clauses:
    """Return the clauses that open with a cue, priced by their rest."""
    found = _occurrences(corpus, intent)
    kinds = np.array([(bool(cue.lead), cue.ends_clause, cue.asks) for cue in cues_of(intent)])
    is_led, ends_clause, asks = kinds[found.cues].T
    ends = found.places + found.sizes
    stops, costs = _rests(corpus, ends, is_cut=is_led & ends_clause)
    marks = _next(corpus, ends, _symbols(corpus).is_opening, _LONGEST_SENTENCE) - 1
    turns = turns_at(corpus, found.places)
    fits = (turns >= 0) & (stops <= marks) & np.where(ends_clause, stops == ends, costs < _WORST)
    fits &= is_led | _has_mood(corpus, marks, asks)
    starts = np.where(is_led, found.places, _with_interjection(corpus, found.places))
    has_noun = found.noun_stops > 0
    nouns = [(found.places + at) * has_noun for at in (found.noun_starts, found.noun_stops)]
    no_tails = (turns, stops, stops)
    columns = (found.wordings, found.cues, turns, starts, stops, marks, *nouns, *no_tails, costs)
    return Clauses(*(column[fits] for column in columns))


def _spliced(corpus: Corpus, intent: str, first_wording: int) -> Iterator[Clauses]:
    """Yield the clauses for each wording that can be had with one more jump."""
    halves = (
        (at, *pair)
        for at, cue in enumerate(cues_of(intent))
        if cue.lead and cue.ends_clause and cue.after is None and leads_for(corpus, cue.lead)
        for pair in splices(corpus, cue)
    )
    for wording, (cue, head, tail) in enumerate(halves, first_wording):
        heads, tails = (spoken(corpus, corpus.phrases.find(ids)) for ids in (head, tail))
        if len(heads) and len(tails):
            size = max(len(heads), len(tails))
            heads, tails, none = np.resize(heads, size), np.resize(tails, size), np.zeros(size, int)
            yield Clauses(
                wordings=none + wording,
                cues=none + cue,
                turns=corpus.turns.at(heads),
                starts=heads,
                stops=heads + len(head),
                marks=none,
                noun_starts=none,
                noun_stops=none,
                tail_turns=corpus.turns.at(tails),
                tail_starts=tails + 1,
                tail_stops=tails + len(tail),
                costs=none + _SPLICE,
            )


def _occurrences(corpus: Corpus, intent: str) -> _Found:
    """Return where cues open a clause, or stand anywhere if they have a lead."""
    symbols, stream = _symbols(corpus), corpus.phrases.stream
    found, facts = [np.zeros(0, np.int32)], [(0, 0, 0, 0, 0)]  # so that neither is ever empty
    for at, cue in enumerate(cues_of(intent)):
        if cue.lead and not leads_for(corpus, cue.lead):
            continue
        for places, size, noun in matches(corpus, cue):
            apt = places if cue.lead else places[symbols.may_lead[stream[places - 1]]]
            found.append(thinned(apt, _MOST_PLACES))
            facts.append((len(facts), at, size, *noun))
    return _Found(np.concatenate(found), *np.repeat(facts, [len(own) for own in found], axis=0).T)


def _rests(corpus: Corpus, ends: Array, is_cut: Array) -> tuple[Array, Array]:
    """Return where each clause stops after its cue, and what the words between cost."""
    symbols, after = _symbols(corpus), _ahead(corpus, ends, _LONGEST_REST)
    breaks = _next(corpus, ends, symbols.is_break, _LONGEST_REST)
    stops = np.where(is_cut, ends, breaks)
    is_rest = np.arange(_LONGEST_REST) < (stops - ends)[:, None]
    return stops, (symbols.oddness[after] * is_rest).sum(axis=1)


def _has_mood(corpus: Corpus, marks: Array, asks: Array) -> Array:
    """Return whether each sentence is a question if its cue asks, and a statement if not."""
    question, *statements = corpus.phrases.encode("?.!")
    last = corpus.phrases.stream[marks]
    return np.where(asks, last == question, np.isin(last, statements))


def _with_interjection(corpus: Corpus, places: Array) -> Array:
    """Move each start back over an "Oh," with which its sentence opens."""
    symbols, (comma,) = _symbols(corpus), corpus.phrases.encode(",")
    first, second, third = _ahead(corpus, places - 3, 3).T
    exclaims = symbols.is_opening[first] & symbols.is_interjection[second] & (third == comma)
    return np.where(exclaims, places - 2, places)


def _ahead(corpus: Corpus, places: Array, reach: int) -> Array:
    """Return a row of symbols from each place. The stream's end is followed by its opening."""
    rows: Array = corpus.phrases.stream.take(places[:, None] + np.arange(reach), mode="wrap")
    return rows


def _next(corpus: Corpus, places: Array, is_wanted: Array, reach: int) -> Array:
    """Return the first wanted symbol from each place, or the end of the reach if there is none."""
    hits = is_wanted[_ahead(corpus, places, reach)]
    firsts: Array = places + np.where(hits.any(axis=1), hits.argmax(axis=1), reach)
    return firsts


@once_per_corpus
def _symbols(corpus: Corpus) -> _Symbols:
    phrases, terms = corpus.phrases, corpus.terms
    telling = terms.rarity[terms.of_symbol] * (_TELLING_WORD + terms.is_noun[terms.of_symbol])
    oddness = _ANY_WORD + telling * terms.is_telling + _TURNING_WORD * phrases.among(_TURNING)
    oddness[phrases.is_name | ~phrases.is_word | phrases.among(_UNSAYABLE)] = _WORST
    return _Symbols(
        is_opening=phrases.among({OPENING}),
        is_break=phrases.among(_BREAKS),
        is_interjection=phrases.among(_INTERJECTIONS),
        may_lead=phrases.among(_BREAKS | _LINKS | _INTERJECTIONS),
        oddness=oddness,
    )
