"""Makes a speech that does a job, out of the clauses that the phrasebook finds."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from msgspec.structs import replace

from mummery_engine.corpus.arrays import Array
from mummery_engine.corpus.words import words_of
from mummery_engine.lines import Speech
from mummery_engine.plays.cues import Cue, cues_of
from mummery_engine.plays.naming import name_for
from mummery_engine.plays.phrasebook import Clauses, clauses_for, leads_for, turns_at
from mummery_engine.plays.routines import Intent
from mummery_engine.scenes import pool
from mummery_engine.scenes.stage import Stage
from mummery_engine.scenes.wording.rewording import Rewording
from mummery_engine.scenes.wording.spelling import spell

_TRIED = 8  # clauses, for one intent
_CHANCE = 0.45
_WORD_WORTH = 0.1
_LEAD_WORDS = 3
_NOUN_WORTH = 1.2
_ADDRESSING = 0.15  # the chance that a speech names its hearer when it need not
_OPENERS = frozenset(
    ("oh", "ah", "well", "why", "but", "then", "yes", "no", "really", "very", "all")
)
_LEADS_TRIED = 3
_WORST_LOAN = 1.5
_WORST_REWORDING = 0.6


def speak(
    stage: Stage,
    sentences: Sequence[Sequence[Intent]],
    nouns: Mapping[str, list[int]],
    so_far: Speech | None = None,
) -> Speech | None:
    """Return a speech by the first of the stage's cast, to the second if there is one.

    It goes on from `so_far`, with a sentence for each of `sentences` that the corpus has one for.
    An intent is passed over if its noun is not among `nouns`, which are positions in the corpus.
    """
    speech = so_far
    for intents in sentences:
        apt = [(name, nouns.get(noun, [])) for name, noun in intents if not noun or noun in nouns]
        options = (option for name, noun in apt for option in _options(stage, name, noun, speech))
        speech = next(options, speech)
    if speech is None or speech is so_far:
        return None
    stage.show(speech)
    return speech


def _options(stage: Stage, intent: str, noun: list[int], so_far: Speech | None) -> Iterator[Speech]:
    """Yield longer speeches, the best first. Taking one spends its passage."""
    phrases, found, cues = stage.corpus.phrases, clauses_for(stage.corpus, intent), cues_of(intent)
    costs = _costs(stage, found, cues, bool(noun))
    order = np.argsort(costs, kind="stable")
    _, firsts = np.unique(found.wordings[order], return_index=True)
    for at in order[np.sort(firsts)[:_TRIED]].tolist():
        _, cue, turn, opening, start, stop, mark, *slot = (int(own[at]) for own in found[:-1])
        clause = list(range(start, stop))
        if any(slot):
            clause[slot[0] - start : slot[1] - start] = noun
        words = tuple(phrases.vocabulary[symbol] for symbol in phrases.stream[clause].tolist())
        gist = words[words.index(",") + 1 :] if "," in words else words
        if costs[at] == np.inf or gist in stage.said:
            continue
        ways = _led(stage, cues[cue], clause) if cues[cue].lead else [[opening, *clause, mark]]
        for sentence in (own for way in ways for own in _sentences(stage, turn, way, not so_far)):
            speech = _joined(so_far, sentence)
            if _is_new(stage, speech) and not _echoes(stage, so_far, sentence):
                stage.spend(turn, turn)
                stage.said.add(gist)
                yield speech


def _costs(stage: Stage, found: Clauses, cues: Sequence[Cue], has_noun: bool) -> Array:
    """Favour the speaker's own clauses, full ones, and those that can name the noun."""
    luck = stage.rng.gumbel(size=found.wordings.max(initial=0) + 1)[found.wordings]
    costs: Array = found.costs + _CHANCE * (stage.rng.random(len(luck)) / 2 - luck)
    costs += 0.3 * pool.borrowing(stage, stage.cast[:1], found.turns).clip(0, _WORST_LOAN)
    parts, works = stage.corpus.text.parts, stage.corpus.turns.works
    costs += parts[works[found.turns]] != parts[works[stage.corpus.cast.turns_of(stage.cast[0])[0]]]
    leads = np.array([_LEAD_WORDS * bool(cue.lead) for cue in cues])[found.cues]
    costs -= _WORD_WORTH * (found.stops - found.starts + leads).clip(0, 8)
    costs[found.noun_stops > 0] += -_NOUN_WORTH if has_noun else np.inf
    costs[~stage.is_free(found.turns)] = np.inf
    return costs


def _led(stage: Stage, cue: Cue, clause: list[int]) -> list[list[int]]:
    """Return a clause as a few sentences, with the speaker's own openings tending to come first."""
    corpus, phrases = stage.corpus, stage.corpus.phrases
    leads, ways = leads_for(corpus, cue), []
    mark = filter(None, [phrases.place(phrases.encode("?" if cue.asks else "."))])
    rest = [*clause, *mark]
    for at in stage.rng.permutation(len(leads))[:_LEADS_TRIED].tolist():
        places, size, _ = leads[at]
        is_own = corpus.cast.of_turn[turns_at(corpus, places)] == stage.cast[0]
        start = int(places[is_own.argmax()])
        ways.append((not is_own.any(), [*range(start, start + size), *rest]))
    return [way for _, way in sorted(ways, key=lambda own: own[0])]


def _sentences(stage: Stage, turn: int, positions: list[int], may_name: bool) -> Iterator[Speech]:
    """Yield a clause as it is and with the hearer's name, and then reworded if it is a sentence."""
    who, ways = stage.cast[0], [positions]
    # A name could make a copied run with the cue that comes next in the file.
    is_next = stage.corpus.cast.of_turn.take(turn + 1, mode="clip") in stage.cast[1:]
    if may_name and not is_next and (address := _address(stage)):
        named = [*positions[:-1], *address, positions[-1]]
        ways.insert(stage.rng.random() > _ADDRESSING, named)
    for way in ways:
        text, sources = spell(stage.corpus, way)
        yield Speech(stage.name(who), text, sources=sources)
    first, last = positions[0], positions[-1]
    if (np.diff(positions) == 1).all():
        rewording = Rewording(stage, turn, (first, last + 1), who, hearer=-1)
        wording = rewording.word(None, None, stage.habits, rough=False)
        if wording and wording.cost < _WORST_REWORDING:
            stage.habits.update(wording.added)
            yield rewording.speech(wording)


def _address(stage: Stage) -> list[int]:
    """Return a comma and the speaker's name for the hearer."""
    phrases, (who, *hearers) = stage.corpus.phrases, stage.cast
    name = name_for(stage.corpus, hearers[0], [who]) if hearers else []
    comma = phrases.place(phrases.encode(","))
    return [comma, *name] if name and comma else []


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
