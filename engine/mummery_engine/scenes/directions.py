"""Finds stage directions that the characters on stage can carry out."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mummery_engine.corpus import english
from mummery_engine.corpus.text import DIRECTION
from mummery_engine.corpus.words import PAUSES, STOPS, is_balanced, symbols_of, words_of
from mummery_engine.decency import offensive
from mummery_engine.lines import Direction, Source
from mummery_engine.scenes.passages import Passage
from mummery_engine.scenes.stage import Stage
from mummery_engine.scenes.wording.extracts import Extract
from mummery_engine.scenes.wording.spelling import spell

_NEARBY = 14  # directions of each character to look through
_CLAUSE_ENDS = PAUSES | STOPS | {"and", "while", "as", "then", "but", "when", "which", "who", ":"}
_MOVES = (
    english.ENTRANCES | english.EXITS | english.TRAVELS | {"door", "room", "house", "hall", "off"}
)
_POINTERS = english.POINTERS | {"him", "he", "she", "so", "back", "another"}
_VOICE_VERBS = frozenset(
    "says speaks calls cries shouts whispers adds continues reads asks answers replies sings"
    " exclaims is has was does as his its this".split()
)
_DANGLING = english.DETERMINERS | _CLAUSE_ENDS | {"to", "of", "at", "with", "for", "from", "into"}
_SUBJECTS = {"he", "she"}


class Action(NamedTuple):
    """A direction, and the speech of a passage that it comes before."""

    cost: float
    slot: int
    who: int
    verb: str
    extract: Extract
    start: int
    stops: list[int]  # where it could end, the longest first


def directions_for(
    stage: Stage, passage: Passage, count: int, closes: bool
) -> list[tuple[int, Direction]]:
    """Return up to `count` directions for a passage, each with the speech that it comes before."""
    if count <= 0:
        return []
    found: dict[int, Direction] = {}
    actions = [*_in_place(stage, passage, closes), *_borrowed(stage, passage)]
    for action in sorted(actions, key=lambda action: action.cost):
        if len(found) < count and action.slot not in found and (line := stated(stage, action)):
            found[action.slot] = line
    return sorted(found.items())


def stated(stage: Stage, action: Action) -> Direction | None:
    """Return the most of an action that copies nothing, unless the scene has had its like."""
    corpus, name, start = stage.corpus, stage.name(action.who), action.extract.start
    for stop in () if stage.habits[action.verb] else action.stops:
        words = words_of(f"{name} {' '.join(action.extract.symbols[action.start : stop])}")
        too_long = len(words) > stage.max_copy or tuple(words) in stage.said
        if too_long or corpus.originality.copies(" ".join(words), stage.max_copy):
            continue
        text, sources = spell(corpus, range(start + action.start, start + stop))
        if is_balanced(text) and not offensive(text):
            stage.habits[action.verb] += 1
            last = Source(f"{sources[-1].text}.", sources[-1].file, sources[-1].line)
            return Direction(
                f"{name} {text}.", (_cite_name(stage, action.who), *sources[:-1], last)
            )
    return None


def gestures(stage: Stage, who: int, near: int, slot: int) -> Iterator[Action]:
    """Yield what a character does elsewhere that needs nothing which the scene lacks."""
    corpus = stage.corpus
    own = corpus.cast.turns_of(who)
    centre = int(own.searchsorted(np.int32(near)))
    own = own[max(centre - 150, 0) : centre + 150]
    lines = corpus.turns.lines[own]
    own, lines = np.tile(own, 2), np.concatenate((lines + 1, lines - 1))
    kept = corpus.text.kinds.take(lines, mode="wrap") == DIRECTION
    own, lines = own[kept], lines[kept] % len(corpus.text.kinds)
    order = np.argsort(np.abs(own - near) * stage.rng.uniform(0.5, 2, len(own)))[:_NEARBY]
    for turn, line in zip(own[order].tolist(), lines[order].tolist(), strict=True):
        speaker = corpus.cast.of_turn.item(turn - (line < corpus.turns.lines[turn]))
        if (
            action := _action(stage, line, speaker, slot, _MOVES | _POINTERS)
        ) and action.who == who:
            elsewhere = corpus.turns.scenes[turn] != corpus.turns.scenes[near]
            props = _unknown_things(stage, action) * (1.5 + elsewhere)
            yield action._replace(cost=props + 0.3 * stage.rng.random())


def _in_place(stage: Stage, passage: Passage, closes: bool) -> Iterator[Action]:
    """Yield what the source has its speakers do in and around a passage."""
    corpus, size = stage.corpus, len(passage.cuts)
    lines, of_turn = corpus.turns.lines, corpus.cast.of_turn
    for slot in range(size + 1):
        turn = passage.first + slot
        line = int(lines[turn - 1]) + 1 if slot else int(lines[turn]) - 1
        if not 0 <= line < len(corpus.text.kinds) or corpus.text.kinds[line] != DIRECTION:
            continue
        ends, opens = closes and slot == size, slot == 0 and not stage.last
        barred = (
            set() if ends else english.EXITS | {"out", "off", "away", "door"} if opens else _MOVES
        )
        barred = (
            barred
            | (english.ENTRANCES | {"in"} if ends else set())
            | (set() if slot else _POINTERS)
        )
        action = _action(stage, line, int(of_turn[max(turn - 1, 0)]), slot, barred)
        if action and action.who in passage.speakers:
            place = -0.9 if ends or opens else 0.2 + 0.4 * (slot == size) - 0.3 * (slot == 0)
            yield action._replace(cost=place + _unknown_things(stage, action))


def _borrowed(stage: Stage, passage: Passage) -> Iterator[Action]:
    """Yield gestures to open a passage with: a beat in which the talk can turn."""
    yield from gestures(stage, passage.speakers[0], passage.first, 0)
    if len(passage.speakers) > 2:
        later = gestures(stage, passage.speakers[1], passage.first, 2)
        yield from (action._replace(cost=action.cost + 0.4) for action in later)


def _action(
    stage: Stage, line: int, speaker: int, slot: int, barred: frozenset[str] | set[str]
) -> Action | None:
    """Read a direction as one character's action. Without a name, it is the last speaker's."""
    phrases = stage.corpus.phrases
    start = phrases.line_starts.item(line)
    extract = Extract(stage.corpus, start, min(phrases.line_starts.item(line + 1), start + 16))
    who, first = _subject(stage, extract, speaker)
    symbols = extract.symbols
    if (
        who not in stage.cast
        or not extract.is_word[first]
        or symbols[first] in _CLAUSE_ENDS | _VOICE_VERBS
    ):
        return None
    if symbols[first].isascii() and (not symbols[first].endswith("s") or "'" in symbols[first]):
        return None
    if not slot or barred >= _POINTERS:
        barred = barred | {"his" if stage.corpus.cast.characters[who].pronoun == "she" else "her"}
    stops = []
    for at in range(first, extract.sentences[0][1] + 1):
        is_end = at == extract.size < 16 or symbols[at] in _CLAUSE_ENDS
        is_adverb = symbols[at].endswith("ly") and symbols[at + 1] in STOPS
        dangles = symbols[at - 1] in _DANGLING or symbols[at : at + 2] == [
            "and",
            "down",
        ]
        if at > first and (is_end or is_adverb) and not dangles and _is_complete(extract, at):
            stops.append(at)
        is_name = extract.is_name[at] or symbols[at] in stage.names
        if (
            symbols[at] in barred
            or is_name
            or symbols[at] in STOPS | {"while", "as", "when", "which", "who", ":", ";"}
        ):
            break
    return Action(0, slot, who, symbols[first], extract, first, stops[::-1]) if stops else None


def _is_complete(extract: Extract, stop: int) -> bool:
    """Tell "opens the door | and looks out" from "opens | and shuts the door" and "a big | , old"."""
    symbols = extract.symbols
    if symbols[stop] in STOPS or stop == extract.size:
        return True
    following = (
        symbols[stop + 1] if symbols[stop + 1] != "and" else symbols[min(stop + 2, extract.size)]
    )
    goes_on = following.endswith(("s", "ing")) or symbols[stop] not in (",", "and")
    return goes_on and (stop > 3 or not symbols[stop - 1].endswith("s"))


def _subject(stage: Stage, extract: Extract, speaker: int) -> tuple[int, int]:
    """Return who acts, or -1, and where the verb stands."""
    characters, symbols = stage.corpus.cast.characters, extract.symbols
    if symbols[1] in _SUBJECTS:
        return speaker if characters[speaker].pronoun == symbols[1] else -1, 2
    for who in stage.cast:
        cue = symbols_of(characters[who].name)
        if words_of(" ".join(symbols[1 : 1 + len(cue)])) == words_of(characters[who].name):
            return who, min(1 + len(cue), extract.size)
    is_verb = (
        not extract.is_name[1]
        and symbols[1].isascii()
        and not stage.corpus.terms.is_noun[stage.corpus.terms.of_symbol[extract.ids[1]]]
    )
    return speaker if is_verb else -1, 1


def _unknown_things(stage: Stage, action: Action) -> float:
    terms = stage.corpus.terms
    symbols = action.extract.ids[action.start : action.stops[0]]
    own = [terms.of_symbol.item(symbol) for symbol in symbols if terms.is_telling.item(symbol)]
    unknown = [term for term in own if not stage.memory.item(term)]
    return sum(terms.rarity.item(term) ** 2 * (0.5 + terms.is_noun.item(term)) for term in unknown)


def _cite_name(stage: Stage, who: int) -> Source:
    """Cite a place where the corpus writes a name, or else the character's first cue."""
    corpus, name = stage.corpus, stage.name(who)
    place = corpus.phrases.place(corpus.phrases.encode(symbols_of(name)))
    place = place or corpus.turns.starts.item(0, corpus.cast.turns_of(who)[0])
    return Source(name, *corpus.text.places(corpus.phrases.token_at(np.array([place])))[0])
