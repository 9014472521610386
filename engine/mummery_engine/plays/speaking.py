"""Makes a speech that does a job, out of the clauses that the phrasebook finds."""

from collections.abc import Iterator, Sequence

import numpy as np
from msgspec.structs import replace

from mummery_engine.corpus import english
from mummery_engine.corpus.arrays import Array
from mummery_engine.corpus.words import words_of
from mummery_engine.lines import Speech
from mummery_engine.plays.phrasebook import Clauses, clauses_for
from mummery_engine.plays.routines import Intent
from mummery_engine.scenes import pool
from mummery_engine.scenes.stage import Stage
from mummery_engine.scenes.wording.rewording import Rewording
from mummery_engine.scenes.wording.spelling import spell

_TRIED = 8  # clauses, for one intent
_CHANCE = 0.3
_WORD_WORTH = 0.13
_NOUN_WORTH = 1.2
_ADDRESSING = 0.25  # the chance that a speech names its hearer when it need not
_WORST_REWORDING = 0.6


def speak(
    stage: Stage, sentences: Sequence[Sequence[Intent]], so_far: Speech | None = None
) -> Speech | None:
    """Return a speech by the first of the stage's cast, to the second if there is one.

    It goes on from `so_far`, with a sentence for each of `sentences` that the corpus has one for.
    """
    speech = so_far
    for intents in sentences:
        options = (option for intent in intents for option in _options(stage, intent, speech))
        speech = next(options, speech)
    if speech is None or speech is so_far:
        return None
    stage.show(speech)
    return speech


def _options(stage: Stage, intent: Intent, so_far: Speech | None) -> Iterator[Speech]:
    """Yield longer speeches, the best first. Taking one spends its passage."""
    phrases, found = stage.corpus.phrases, clauses_for(stage.corpus, intent.name)
    places = [phrases.place([symbol]) for symbol in phrases.encode(intent.noun.split())]
    noun = [place for place in places if place] if all(places) else []
    costs = _costs(stage, found, bool(noun))
    order = np.argsort(costs, kind="stable")
    _, firsts = np.unique(found.wordings[order], return_index=True)
    for at in order[np.sort(firsts)[:_TRIED]].tolist():
        _, turn, opening, start, stop, mark, slot, _ = (int(column[at]) for column in found)
        clause = list(range(start, stop))
        if slot:
            clause[slot - start + 1 - len(noun) : slot - start + 1] = noun
        words = tuple(phrases.vocabulary[symbol] for symbol in phrases.stream[clause].tolist())
        gist = words[words.index(",") + 1 :] if "," in words else words
        if costs[at] == np.inf or gist in stage.said:
            continue
        for sentence in _sentences(stage, turn, [opening, *clause, mark], so_far is None):
            if _is_new(stage, speech := _joined(so_far, sentence)):
                stage.spend(turn, turn)
                stage.said.add(gist)
                yield speech


def _costs(stage: Stage, found: Clauses, has_noun: bool) -> Array:
    """Favour the speaker's own clauses, full ones, and those that can name the noun."""
    luck = stage.rng.gumbel(size=found.wordings.max(initial=0) + 1)[found.wordings]
    costs: Array = found.costs + _CHANCE * (stage.rng.random(len(luck)) / 2 - luck)
    costs += 0.3 * pool.borrowing(stage, stage.cast[:1], found.turns)
    parts, works = stage.corpus.text.parts, stage.corpus.turns.works
    costs += parts[works[found.turns]] != parts[works[stage.corpus.cast.turns_of(stage.cast[0])[0]]]
    costs -= _WORD_WORTH * (found.stops - found.starts).clip(0, 7)
    costs[found.nouns > 0] += -_NOUN_WORTH if has_noun else np.inf
    costs[~stage.is_free(found.turns)] = np.inf
    return costs


def _sentences(stage: Stage, turn: int, positions: list[int], may_name: bool) -> Iterator[Speech]:
    """Yield a clause as it is and with the hearer's name, and then reworded if it is a sentence."""
    who, ways = stage.cast[0], [positions]
    if may_name and (address := _address(stage)):
        named = [*positions[:-1], *address, positions[-1]]
        ways.insert(stage.rng.random() > _ADDRESSING, named)
    for way in ways:
        text, sources = spell(stage.corpus, way)
        yield Speech(stage.name(who), text, sources=sources)
    first, last = positions[0], positions[-1]
    if positions == list(range(first, last + 1)):
        rewording = Rewording(stage, turn, (first, last + 1), who, hearer=-1)
        wording = rewording.word(None, None, stage.habits, rough=False)
        if wording and wording.cost < _WORST_REWORDING:
            stage.habits.update(wording.added)
            yield rewording.speech(wording)


def _address(stage: Stage) -> list[int]:
    """Return a comma and the speaker's name for the hearer. A title would not suit the role."""
    phrases, (who, hearer, *_) = stage.corpus.phrases, (*stage.cast, -1)
    forms = stage.corpus.cast.characters[who].calls.get(hearer, [])
    names = [form for form in forms if phrases.symbols(*form)[-1] not in english.ADDRESSES]
    comma = phrases.place(phrases.encode(","))
    return [comma, *range(*names[0])] if names and comma else []


def _is_new(stage: Stage, speech: Speech) -> bool:
    is_said = tuple(words_of(speech.text)) in stage.said
    return not is_said and not stage.corpus.originality.copies(speech.text, stage.max_copy)


def _joined(first: Speech | None, second: Speech) -> Speech:
    if first is None:
        return second
    text, sources = f"{first.text} {second.text}", first.sources + second.sources
    return replace(first, text=text, sources=sources)
