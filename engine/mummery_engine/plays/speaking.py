"""Makes a sentence that does a job, out of the clauses that the phrasebook finds."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from mummery_engine.corpus.arrays import Array
from mummery_engine.corpus.compiled import Corpus
from mummery_engine.corpus.words import OPENING, words_of
from mummery_engine.lines import Speech
from mummery_engine.plays.caching import once_per_corpus
from mummery_engine.plays.cues import Cue, cues_of
from mummery_engine.plays.naming import forms_of_address, places_of
from mummery_engine.plays.phrasebook import Clauses, clauses_for, leads_for, turns_at
from mummery_engine.plays.routines import Intent
from mummery_engine.scenes.stage import Stage
from mummery_engine.scenes.wording.rewording import Rewording
from mummery_engine.scenes.wording.spelling import spell

_WORDINGS_TRIED = 8  # for one intent
_LEADS_TRIED = 3  # for one clause
_ADDRESSING = 0.15  # the chance that a speech names its hearer when it need not
_OPENERS = frozenset(
    ("oh", "ah", "well", "why", "but", "then", "yes", "no", "really", "very", "all")
)
_FULL_CLAUSE = 8  # words
_LEAD_WORDS = 3

# Costs, on the scale of rewording: 1 is a slip that is noticed.
_CHANCE = 0.45
_WORD_WORTH = 0.12
_NOUN_WORTH = 1.2
_BORROWED = 0.45  # another character's clause
_FOREIGN = 1.0  # a clause from another corpus of a blend
_STALE = 2.0  # a cue that the play has used
_WORST_REWORDING = 0.6


class _Clause(NamedTuple):
    cue: int  # its place among the intent's
    turn: int
    tail_turn: int  # the same, unless it is spliced
    positions: list[int]
    mark: int  # the last symbol of its sentence


class Speaking:
    """Finds the sentences of one play, and tries not to put a thing the same way twice."""

    def __init__(self, nouns: Mapping[str, list[int]]) -> None:
        """An intent is passed over if its noun is not among `nouns`, which are positions."""
        self._nouns = nouns
        self._used = defaultdict[str, list[int]](list)  # cues, by intent

    def say(self, stage: Stage, intents: Sequence[Intent], so_far: Speech | None) -> Speech | None:
        """Return `so_far` and one more sentence, for the first intent that the corpus can serve.

        The first of the stage's cast speaks, to the second if there is one.
        """
        for intent in intents:
            if intent.noun and intent.noun not in self._nouns:
                continue
            for clause in self._clauses(stage, intent):
                if speech := _spoken(stage, cues_of(intent.name)[clause.cue], clause, so_far):
                    self._used[intent.name].append(clause.cue)
                    return speech
        return None

    def _clauses(self, stage: Stage, intent: Intent) -> Iterator[_Clause]:
        """Yield the best clause of each wording, the best first, with its noun put in."""
        found, noun = clauses_for(stage.corpus, intent.name), self._nouns.get(intent.noun, [])
        costs = _fixed_costs(stage.corpus, intent.name) + _casting_costs(stage, found)
        costs += _STALE * np.isin(found.cues, self._used[intent.name])
        costs[found.noun_stops > 0] += -_NOUN_WORTH if noun else np.inf
        order = np.argsort(costs, kind="stable")[: np.isfinite(costs).sum()]
        _, firsts = np.unique(found.wordings[order], return_index=True)
        for at in order[np.sort(firsts)[:_WORDINGS_TRIED]].tolist():
            yield _clause(found, at, noun)


def _clause(found: Clauses, at: int, noun: list[int]) -> _Clause:
    _, cue, turn, start, stop, mark, noun_start, noun_stop, tail_turn, *tail = (
        int(column[at]) for column in found[:-1]
    )
    if noun_stop:
        positions = [*range(start, noun_start), *noun, *range(noun_stop, stop)]
    else:
        positions = [*range(start, stop), *range(*tail)]
    return _Clause(cue, turn, tail_turn, positions, mark)


@once_per_corpus
def _fixed_costs(corpus: Corpus, intent: str) -> Array:
    """Favour full clauses, and give a clause as many chances as it has leads."""
    found = clauses_for(corpus, intent)
    by_cue = [len(leads_for(corpus, cue.lead)) if cue.lead else 0 for cue in cues_of(intent)]
    leads = np.array(by_cue)[found.cues]
    sizes = found.stops - found.starts + found.tail_stops - found.tail_starts
    words = (sizes + _LEAD_WORDS * (leads > 0)).clip(0, _FULL_CLAUSE)
    costs: Array = found.costs - _WORD_WORTH * words - _CHANCE * np.log(leads.clip(1))
    return costs


def _casting_costs(stage: Stage, found: Clauses) -> Array:
    """Favour the speaker's own clauses, add luck, and bar the passages that are spent."""
    corpus, who = stage.corpus, stage.cast[0]
    luck = stage.rng.gumbel(size=found.wordings.max(initial=0) + 1)[found.wordings]
    costs: Array = _CHANCE * (stage.rng.random(len(luck)) / 2 - luck)
    costs += _BORROWED * (corpus.cast.of_turn[found.turns] != who)
    parts, works = corpus.text.parts, corpus.turns.works
    costs += _FOREIGN * (parts[works[found.turns]] != parts[works[corpus.cast.turns_of(who)[0]]])
    costs[~stage.is_free(np.stack((found.turns, found.tail_turns))).all(axis=0)] = np.inf
    return costs


def _spoken(stage: Stage, cue: Cue, clause: _Clause, so_far: Speech | None) -> Speech | None:
    """Add a clause to a speech and spend its passage, if that copies and repeats nothing."""
    phrases = stage.corpus.phrases
    words = tuple(phrases.vocabulary[own] for own in phrases.stream[clause.positions].tolist())
    gist = words[words.index(",") + 1 :] if "," in words else words
    if gist in stage.said:
        return None
    for sentence in _sentences(stage, cue, clause, may_name=so_far is None):
        speech = _joined(so_far, sentence)
        if _is_new(stage, speech) and not _echoes(stage, so_far, sentence):
            for turn in dict.fromkeys((clause.turn, clause.tail_turn)):
                stage.spend(turn, turn)
            stage.said.add(gist)
            return speech
    return None


def _sentences(stage: Stage, cue: Cue, clause: _Clause, may_name: bool) -> Iterator[Speech]:
    """Yield a clause as a sentence, with and without the hearer's name, and then reworded."""
    corpus, who = stage.corpus, stage.cast[0]
    # A name could make a copied run with the speaker's cue that comes next in the file.
    is_next = corpus.cast.of_turn.take(clause.turn + 1, mode="clip") in stage.cast[1:]
    address = _address(stage) if may_name and not is_next else []
    endings = [[], address] if address else [[]]
    if stage.rng.random() < _ADDRESSING:
        endings.reverse()
    mark = places_of(corpus, "?" if cue.asks else ".") if cue.lead else [clause.mark]
    for lead in _leads(stage, cue) if cue.lead else [places_of(corpus, OPENING)]:
        for ending in endings:
            text, sources = spell(corpus, [*lead, *clause.positions, *ending, *mark])
            yield Speech(stage.name(who), text, sources=sources)
    if not cue.lead and (speech := _reworded(stage, clause)):
        yield speech


def _leads(stage: Stage, cue: Cue) -> list[list[int]]:
    """Return the positions of a few of a cue's leads, with the speaker's own first."""
    corpus, own, borrowed = stage.corpus, list[list[int]](), list[list[int]]()
    leads = leads_for(corpus, cue.lead)
    for at in stage.rng.permutation(len(leads))[:_LEADS_TRIED].tolist():
        places, size, _ = leads[at]
        is_own = corpus.cast.of_turn[turns_at(corpus, places)] == stage.cast[0]
        start = int(places[is_own.argmax()])
        (own if is_own.any() else borrowed).append([*range(start, start + size)])
    return own + borrowed


def _reworded(stage: Stage, clause: _Clause) -> Speech | None:
    """Reword a clause as a scene would, if it is a whole sentence of the corpus."""
    opening = clause.positions[0] - 1
    is_unbroken = (np.diff([*clause.positions, clause.mark]) == 1).all()
    if not is_unbroken or stage.corpus.phrases.symbols(opening, opening + 1) != [OPENING]:
        return None
    rewording = Rewording(stage, clause.turn, (opening, clause.mark + 1), stage.cast[0], hearer=-1)
    wording = rewording.word(None, None, stage.habits, rough=False)
    if not wording or wording.cost >= _WORST_REWORDING:
        return None
    stage.habits.update(wording.added)
    return rewording.speech(wording)


def _address(stage: Stage) -> list[int]:
    """Return a comma and something that the speaker calls the hearer."""
    who, *hearers = stage.cast
    forms = forms_of_address(stage.corpus, who, hearers[0]) if hearers else []
    comma = places_of(stage.corpus, ",")
    return [*comma, *forms[stage.rng.integers(len(forms))]] if forms and comma else []


def _is_new(stage: Stage, speech: Speech) -> bool:
    is_said = tuple(words_of(speech.text)) in stage.said
    return not is_said and not stage.corpus.originality.copies(speech.text, stage.max_copy)


def _echoes(stage: Stage, first: Speech | None, second: Speech) -> bool:
    """Whether a sentence would start a speech afresh, or open or close as the one before does."""
    if first is None:
        return False
    old, new = ([w for w in words_of(own.text) if w not in stage.names] for own in (first, second))
    return not _OPENERS.isdisjoint(new[:1]) or old[:2] == new[:2] or old[-1:] == new[-1:]


def _joined(first: Speech | None, second: Speech) -> Speech:
    if first is None:
        return second
    text, sources = f"{first.text} {second.text}", first.sources + second.sources
    return replace(first, text=text, sources=sources)
