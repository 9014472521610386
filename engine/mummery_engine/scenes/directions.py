"""Chooses stage directions that the characters on stage can carry out."""

from collections.abc import Iterable, Iterator, Set
from typing import NamedTuple

import numpy as np

from mummery_engine.corpus import english
from mummery_engine.corpus.text import DIRECTION
from mummery_engine.corpus.words import is_balanced, symbols_of, words_of
from mummery_engine.decency import offensive
from mummery_engine.lines import Direction, Source
from mummery_engine.scenes.actions import Action, action_for, action_in
from mummery_engine.scenes.passages import Passage
from mummery_engine.scenes.stage import Stage
from mummery_engine.scenes.wording.spelling import spell

_NEARBY = 8  # directions of each kind to look through
_STOCK = 3.0  # the commoner and longer an action is, the fewer scenes may have it
_REACH = 150
_PUZZLING = 0.5
_MOODY, _BORROWED, _AT_A_JOIN, _AT_AN_END = 0.5, 0.3, -0.3, -0.9  # costs
_WARY_IN_PLACE, _WARY_OF_OWN, _WARY_OF_BORROWED = 0.8, 1.5, 3.0  # weights of strange words
_GESTURE_CHANCE = 0.04  # of being thought of, so that no gesture becomes a tic
_LOOSE_ENDS = english.POINTERS | {"him", "he", "she", "dear", "so", "back", "off"}
MID_SCENE = english.MOVES | english.FATES | _LOOSE_ENDS
_RISING = ("rises", "stands", "gets", "springs", "jumps", "leaps")
_SITTING = ("sits", "seats", "sinks")
_LEAVING = english.EXITS | english.FATES | {"out", "off", "away", "door"}
_ARRIVING = english.ENTRANCES | {"in", "comes"}


class Cue(NamedTuple):
    """An action, and the speech of a passage that it comes before."""

    cost: float
    slot: int
    action: Action
    stop: int  # one of the places where the action can end


def directions_for(
    stage: Stage, passage: Passage, settled: dict[int, Direction], count: int, closes: bool
) -> dict[int, Direction]:
    """Return directions by the speech that each precedes: the `settled`, and more up to `count`."""
    found = dict(settled)
    first_free = max(settled, default=0)
    for cues in _cues(stage, passage, closes) if count > len(found) else ():
        for cue in sorted(cues, key=lambda cue: cue.cost):
            is_free = cue.slot >= first_free and cue.slot not in found
            if is_free and (line := stated(stage, cue)):
                found[cue.slot] = line
            if len(found) == count:
                return found
    return found


def lead_in(stage: Stage, passage: Passage) -> Direction | None:
    """Return what the source has someone do just before a passage, unless it would puzzle."""
    cues = _in_place(stage, passage, closes=False)
    fitting = (cue for cue in cues if cue.slot == 0 and cue.cost < _PUZZLING)
    return next(cheapest_first(stage, fitting), None)


def cheapest_first(stage: Stage, cues: Iterable[Cue]) -> Iterator[Direction]:
    """Yield those of some cues that can be stated, as lines."""
    return filter(None, (stated(stage, cue) for cue in sorted(cues, key=lambda cue: cue.cost)))


def _cues(stage: Stage, passage: Passage, closes: bool) -> Iterator[list[Cue]]:
    """Yield the best cues first. A gesture before a passage lets the talk turn."""
    first, *others = passage.speakers
    yield [*_in_place(stage, passage, closes), *gestures(stage, first, passage.first, 0)]
    for slot, who in enumerate(others, 1):
        yield list(gestures(stage, who, passage.first, slot))


def stated(stage: Stage, cue: Cue) -> Direction | None:
    """Return a cue as a line, unless it copies or the scene has had its like."""
    action, start = cue.action, cue.action.extract.start
    act = "rises" if action.verb in _RISING else "sits" if action.verb in _SITTING else action.verb
    if act in stage.recent_acts or (act in english.RESPONSES and not stage.last and not cue.slot):
        return None
    line = direction(stage, action.who, range(start + action.start, start + cue.stop))
    if line:
        stage.recent_acts.append(act)
    return line


def direction(stage: Stage, who: int, predicate: range) -> Direction | None:
    """Return a character's name and some words as a line, unless it copies or is unfit."""
    if english.is_group(words_of(stage.name(who))):
        return None
    text, (*sources, last) = spell(stage.corpus, predicate)
    text = f"{stage.name(who)} {text}."
    words = tuple(words_of(text))
    if len(words) > stage.max_copy or words in stage.said or not is_balanced(text):
        return None
    if offensive(text) or stage.corpus.originality.copies(" ".join(words), stage.max_copy):
        return None
    stage.said.add(words)
    last = Source(f"{last.text}.", last.file, last.line)
    return Direction(text, (_cite_name(stage, who), *sources, last))


def gestures(stage: Stage, who: int, near: int, slot: int) -> Iterator[Cue]:
    """Yield what a character does elsewhere, and what anyone might do."""
    corpus = stage.corpus
    for line, speaker in _beside_own_speeches(stage, who, near):
        if (action := action_in(stage, line, speaker, MID_SCENE)) and action.who == who:
            is_elsewhere = corpus.text.scenes[line] != corpus.turns.scenes[near]
            is_moody = action.verb not in english.CALM_ACTS
            wariness = _WARY_OF_BORROWED if is_elsewhere else _WARY_OF_OWN
            yield from _priced(stage, action, slot, _MOODY * is_moody, wariness)
    centre = int(corpus.gestures.searchsorted(corpus.turns.lines[near]))
    around = corpus.gestures[max(centre - _REACH, 0) : centre + _REACH]
    for line in around[stage.rng.random(len(around)) < _GESTURE_CHANCE].tolist():
        if action := action_for(stage, line, who, MID_SCENE):
            cues = _priced(stage, action, slot, _BORROWED, _WARY_OF_BORROWED)
            yield from (cue for cue in cues if cue.cost < _BORROWED + _PUZZLING)


def _beside_own_speeches(stage: Stage, who: int, near: int) -> Iterator[tuple[int, int]]:
    """Yield nearby directions that touch a character's speeches, and who spoke before each."""
    corpus = stage.corpus
    own = corpus.cast.turns_of(who)
    centre = int(own.searchsorted(np.int32(near)))
    own = own[max(centre - _REACH, 0) : centre + _REACH]
    lines = corpus.turns.lines[own]
    before = np.concatenate((own, own - 1))
    lines = np.concatenate((lines + 1, lines - 1)) % len(corpus.text.kinds)
    kept = np.flatnonzero(corpus.text.kinds[lines] == DIRECTION)
    apart = np.abs(before[kept] - near) * stage.rng.uniform(0.5, 2, len(kept))
    nearest = kept[np.argsort(apart, kind="stable")[:_NEARBY]]
    return zip(lines[nearest].tolist(), corpus.cast.of_turn[before[nearest]].tolist(), strict=True)


def _in_place(stage: Stage, passage: Passage, closes: bool) -> Iterator[Cue]:
    """Yield what the source has its speakers do in and around a passage."""
    corpus, size = stage.corpus, len(passage.cuts)
    for slot, turn in enumerate(range(passage.first, passage.last + 1 + closes)):
        line = corpus.turns.lines.item(turn - 1) + 1 if slot else corpus.turns.lines.item(turn) - 1
        if not 0 <= line < len(corpus.text.kinds) or corpus.text.kinds[line] != DIRECTION:
            continue
        opens, ends = slot == 0 and not stage.last, slot == size
        speaker = corpus.cast.of_turn.item(max(turn - 1, 0))
        action = action_in(stage, line, speaker, _barred(opens, ends))
        if action and action.who in passage.speakers:
            place = _AT_AN_END if opens or ends else _AT_A_JOIN * (slot == 0)
            yield from _priced(stage, action, slot, place, _WARY_IN_PLACE)


def _barred(opens: bool, ends: bool) -> Set[str]:
    """Someone may come on as a scene opens, and go off as it ends. In between, all stay."""
    if opens:
        return _LEAVING | _LOOSE_ENDS
    return _ARRIVING | english.POINTERS if ends else MID_SCENE


def _priced(stage: Stage, action: Action, slot: int, cost: float, wariness: float) -> Iterator[Cue]:
    """Yield a cue for each length of an action. Words earn their place unless they are strange."""
    cost += 0.1 * stage.rng.random()
    for stop in action.stops:
        uses = stage.corpus.phrases.count(action.extract.ids[action.start : stop])
        if stage.distaste[action.verb] * (uses - 1) ** 0.5 * (stop - action.start) > _STOCK:
            continue
        strangeness = wariness * _strangeness(stage, action, stop)
        yield Cue(cost + strangeness - 0.02 * (stop - action.start), slot, action, stop)


def _strangeness(stage: Stage, action: Action, stop: int) -> float:
    """Price the words of an action that the scene has not used, and above all its props."""
    terms, extract = stage.corpus.terms, action.extract
    cost = 0.0
    for at in range(action.start, stop):
        term = terms.of_symbol.item(extract.ids[at])
        if extract.is_common[at] and extract.symbols[at] not in english.AT_HAND:
            is_prop = not english.DETERMINERS.isdisjoint(
                extract.symbols[max(at - 2, action.start) : at]
            )
            unknown = terms.rarity.item(term) ** 2 * (0.4 + 2 * is_prop)
            cost += -0.15 * is_prop if stage.memory.item(term) else unknown
    return cost


def _cite_name(stage: Stage, who: int) -> Source:
    """Cite a place where the corpus writes a name, or else the character's first speech."""
    corpus, name = stage.corpus, stage.name(who)
    place = corpus.phrases.place(corpus.phrases.encode(symbols_of(name)))
    place = place or corpus.turns.starts.item(0, corpus.cast.turns_of(who)[0])
    return Source(name, *corpus.text.places(corpus.phrases.token_at(np.array([place])))[0])
