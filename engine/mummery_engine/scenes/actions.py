"""Reads a stage direction as one character's action, and finds where it could be cut short."""

from collections.abc import Iterator, Set
from itertools import product
from typing import NamedTuple

import numpy as np

from mummery_engine.corpus import english
from mummery_engine.corpus.words import PAUSES, STOPS, symbols_of, words_of
from mummery_engine.scenes.stage import Stage
from mummery_engine.scenes.wording.extracts import Extract

_MOST_SYMBOLS = 16
_SOON = 2  # turns
_LAST_CLAUSE_ENDS = STOPS | {"while", "as", "when", "which", "who", ":", ";"}
_CLAUSE_ENDS = _LAST_CLAUSE_ENDS | PAUSES | {"and", "then", "but"}
_DANGLING = english.DETERMINERS | _CLAUSE_ENDS | {"to", "of", "at", "with", "for", "from", "into"}
_STAGE_MARKS = frozenset("lrc&")  # left, right and centre
_PEOPLE = english.ADDRESSES - {"dear"}
_AFTER_A_VERB = english.DETERMINERS | english.PREPOSITIONS - {"within", "without", "of", "off"}
_NOT_ACTS = english.SPEAKING | english.FUNCTION_WORDS - {
    "looks",
    "takes",
    "makes",
    "gets",
    "goes",
    "comes",
}


class Action(NamedTuple):
    """The predicate of a direction."""

    who: int
    extract: Extract
    start: int
    stops: list[int]  # where it could end, the latest first

    @property
    def verb(self) -> str:
        """Its first word."""
        return self.extract.symbols[self.start]


def action_in(stage: Stage, line: int, speaker: int, barred: Set[str]) -> Action | None:
    """Return what one of the cast does in a line, short of any `barred` word or other person.

    A direction without a name is about the last `speaker`.
    """
    extract = _extract(stage, line)
    who, verb = _subject(stage, extract, speaker)
    if who not in stage.cast or not (extract.symbols[verb].isascii() or _stays(stage, who, line)):
        return None
    return _action(stage, who, extract, verb, barred)


def _stays(stage: Stage, who: int, line: int) -> bool:
    """Whether someone speaks just before and after a direction, so it is no entrance or exit."""
    corpus = stage.corpus
    turn = int(corpus.turns.lines.searchsorted(np.int32(line)))
    before, after = (
        corpus.cast.of_turn[max(turn - _SOON, 0) : turn],
        corpus.cast.of_turn[turn:][:_SOON],
    )
    nearby = corpus.turns.scenes[max(turn - _SOON, 0) : turn + _SOON]
    return who in before and who in after and nearby[0] == nearby[-1]


def action_for(stage: Stage, line: int, who: int, barred: Set[str]) -> Action | None:
    """Return what a line's subject does, as something for another character to do."""
    extract = _extract(stage, line)
    verb = 1 + (extract.symbols[1] in ("he", "she"))
    while extract.is_name[verb]:
        verb += 1
    return _action(stage, who, extract, verb, barred)


def _extract(stage: Stage, line: int) -> Extract:
    start, stop = stage.corpus.phrases.line_starts[line : line + 2].tolist()
    return Extract(stage.corpus, start, min(stop, start + _MOST_SYMBOLS))


def _subject(stage: Stage, extract: Extract, speaker: int) -> tuple[int, int]:
    """Return who acts, or -1, and where the verb stands."""
    characters, symbols, terms = stage.corpus.cast.characters, extract.symbols, stage.corpus.terms
    if symbols[1] in ("he", "she"):
        return speaker if characters[speaker].pronoun == symbols[1] else -1, 2
    for who in stage.cast:
        size = len(symbols_of(characters[who].name))
        if words_of(" ".join(symbols[1 : 1 + size])) == words_of(characters[who].name):
            return who, min(1 + size, extract.size)
    is_thing = extract.is_name[1] or terms.is_noun.item(terms.of_symbol.item(extract.ids[1]))
    return speaker if not is_thing and symbols[1].isascii() and _is_verb(extract) else -1, 1


def _is_verb(extract: Extract) -> bool:
    """Tell "Blots the letter" and "Sobs" from "Trumpets" and "Witches vanish"."""
    _, word, after, *_ = *extract.symbols, ""
    if word in english.CALM_ACTS | english.RESPONSES or after in _AFTER_A_VERB:
        return True
    phrases, bases = extract.phrases, {word.removesuffix("s"), word.removesuffix("es")}
    uses = [*product(("he", "she"), [word]), *product(("i", "to", "will"), bases - {word})]
    return after.endswith("ly") or any(phrases.count(phrases.encode(use)) for use in uses)


def _action(
    stage: Stage, who: int, extract: Extract, start: int, barred: Set[str]
) -> Action | None:
    verb = extract.symbols[start]
    is_english_verb = verb.endswith("s") and verb.isalpha() and verb not in _NOT_ACTS
    if not (is_english_verb if verb.isascii() else extract.is_word[start]):
        return None
    cast = stage.corpus.cast
    words = ((word, word.removesuffix("'s")) for word in extract.symbols[start:])
    people = {word for word, bare in words if bare in cast.names or bare in _PEOPLE}
    others = english.PRONOUNS_UNLIKE[cast.characters[who].pronoun]
    stops = [*_stops(extract, start, {*barred, *others, *people, *_STAGE_MARKS})]
    return Action(who, extract, start, stops[::-1]) if stops else None


def _stops(extract: Extract, start: int, barred: Set[str]) -> Iterator[int]:
    symbols = extract.symbols
    for at in range(start, extract.sentences[0][1] + 1):
        is_end = at == extract.size < _MOST_SYMBOLS or symbols[at] in _CLAUSE_ENDS
        is_adverb = symbols[at].endswith("ly") and symbols[at + 1] in STOPS
        dangles = symbols[at - 1] in _DANGLING or symbols[at : at + 2] == ["and", "down"]
        dangles |= at > start + 1 and symbols[at - 2] in PAUSES  # "nods, quite"
        dangles |= symbols[start:at] == ["gets", "down"]
        dangles |= symbols[at - 1] in ("out", "in") and barred >= english.MOVES  # "sweeps out"
        is_whole = " ".join(symbols[start:at]) in english.WHOLE_ACTS and symbols[at] != "up"
        if is_whole or (
            at > start and (is_end or is_adverb) and not dangles and _is_complete(extract, at)
        ):
            yield at
        if symbols[at] in barred or symbols[at] in _LAST_CLAUSE_ENDS or extract.is_name[at]:
            return


def _is_complete(extract: Extract, stop: int) -> bool:
    """Tell "opens the door | and looks" from "opens | and shuts it" and "a big | , old"."""
    symbols = extract.symbols
    if symbols[stop] in STOPS or stop == extract.size:
        return True
    following = symbols[min(stop + 1 + (symbols[stop + 1] == "and"), extract.size)]
    goes_on = following.endswith(("s", "ing")) or symbols[stop] not in (",", "and")
    return goes_on and (stop > 3 or not symbols[stop - 1].endswith("s"))
