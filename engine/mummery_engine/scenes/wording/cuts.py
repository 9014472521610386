"""Jumps ahead within a line, past a sentence or a clause that it can do without."""

from collections.abc import Iterator

from mummery_engine.corpus import english
from mummery_engine.corpus.words import PAUSES
from mummery_engine.scenes.wording.extracts import Edit, Extract

_DEPENDENT = english.POINTERS | english.THIRD_PERSONS | {"but", "so", "otherwise"}
_SENTENCE = 4.0
_CLAUSE = 4.0
_FIRST = 1.6  # more, for the sentence that a speech starts with, and twice that if it answers
_PROMPT = 5.0  # more, for the words that the next speech answers
_NEEDED = 2.0  # more, for a sentence that the next one points back to
_SPLIT = 0.3
_JOIN = 1.0


def cuts(extract: Extract, answers: bool, prompts: bool) -> Iterator[Edit]:
    """Yield cuts, dear at the start of a line that `answers` and the end of one that `prompts`."""
    last = len(extract.sentences) - 1
    for place, (start, stop) in enumerate(extract.sentences):
        ending = _PROMPT * (place == last and prompts)
        yield from _clause_cuts(extract, start, stop, ending)
        if place < last:
            yield from _joined(extract, start, *extract.sentences[place + 1])
        if last and extract.words(0, start) + extract.words(stop, extract.size) >= 3:
            needed = not _DEPENDENT.isdisjoint(extract.symbols[stop : stop + 6])
            asks = extract.symbols[stop - 1] == "?"
            cost = _SENTENCE + _FIRST * (1 + answers) * (place == 0) + ending * (1 + 2 * asks)
            yield Edit(start, stop, (), cost + _NEEDED * needed)


def _clause_cuts(extract: Extract, start: int, stop: int, ending: float) -> Iterator[Edit]:
    """Yield edits that end a statement at the joint of two clauses, or split it there."""
    symbols = extract.symbols
    if symbols[stop - 1] not in (".", "!"):
        return
    for at in range(start + 4, stop - 3):
        if symbols[at] not in PAUSES or not _stands_alone(symbols[start + 1 : at]):
            continue
        if symbols[at] == ";" or symbols[at + 1] in english.LOOSE_JOINS:
            is_list = symbols[at + 1] in ("and", "or") and "," in symbols[start + 3 : at]
            yield Edit(at, stop - 1, (), _CLAUSE + ending + is_list)
        starts_afresh = symbols[at + 1] == "and" and symbols[at + 2] in english.CLAUSE_OPENERS
        if starts_afresh and extract.is_word[at - 1]:
            yield Edit(at, at + 2, (extract.start + stop - 1, extract.start + start), _SPLIT)


def _joined(extract: Extract, start: int, joint: int, stop: int) -> Iterator[Edit]:
    """Yield the edit that makes one sentence of two plain statements with the same subject."""
    symbols = extract.symbols
    subjects = {symbols[at + 1].partition("'")[0] for at in (start, joint)}
    is_plain = (
        english.LOOSE_JOINS.isdisjoint(symbols[start:stop]) and "," not in symbols[start:stop]
    )
    are_statements = symbols[joint - 1] == symbols[stop - 1] == "." and subjects <= english.SUBJECTS
    place = extract.phrases.place(extract.phrases.encode([",", "and"]))
    if place and is_plain and are_statements and extract.words(start, stop) < 20:
        denies = any(symbol.endswith(("n't", "not")) for symbol in symbols[start:joint])
        cost = _JOIN * (1 + (len(subjects) > 1) + 2 * denies)
        yield Edit(joint - 1, joint + 1, (place, place + 1), cost)


def _stands_alone(clause: list[str]) -> bool:
    has_verb = not (english.CLAUSE_OPENERS | english.AUXILIARIES).isdisjoint(clause)
    return has_verb and english.SUBORDINATORS.isdisjoint(clause) and clause[-1] not in PAUSES
