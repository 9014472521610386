"""Jumps ahead within a line, past a sentence or a clause that it can do without."""

from collections.abc import Iterator

import numpy as np

from mummery_engine.corpus import english
from mummery_engine.corpus.effort import AT_AN_AND, clause_cost, cutting_cost
from mummery_engine.corpus.turns import HEAD, TAIL, WHOLE, Turns
from mummery_engine.corpus.words import PAUSES
from mummery_engine.scenes.wording.extracts import Edit, Extract

_FEWEST_LEFT = 3  # words
_JOIN = 4.0


def cuts(turns: Turns, extract: Extract, answers: bool, prompts: bool) -> Iterator[Edit]:
    """Yield cuts, each as dear as it would be missed in a line that `answers` or `prompts`."""
    cut = HEAD if not prompts else WHOLE if answers else TAIL
    first, count = (
        int(turns.sentences.searchsorted(np.int32(extract.start))),
        len(extract.sentences),
    )
    costs = cutting_cost(turns.needs[cut, first : first + count]).tolist()
    for place, ((start, stop), cost) in enumerate(zip(extract.sentences, costs, strict=True)):
        yield from _clause_cuts(extract, start, stop, clause_cost(cost))
        if place + 1 < count:
            yield from _joined(extract, start, *extract.sentences[place + 1])
        if extract.words(0, start) + extract.words(stop, extract.size) >= _FEWEST_LEFT:
            yield Edit(start, stop, (), cost)


def _clause_cuts(extract: Extract, start: int, stop: int, cost: float) -> Iterator[Edit]:
    """Yield edits that end a statement at the joint of two clauses, or split it there."""
    symbols = extract.symbols
    if symbols[stop - 1] not in (".", "!"):
        return
    for at in range(start + 4, stop - 3):
        if symbols[at] not in PAUSES or not _stands_alone(symbols[start + 1 : at]):
            continue
        if symbols[at] == ";" or symbols[at + 1] in english.LOOSE_JOINS:
            is_list = symbols[at + 1] in ("and", "or") and "," in symbols[start + 3 : at]
            is_the_point = symbols[at + 1] == "but"
            yield Edit(at, stop - 1, (), cost * (1 + is_the_point) + is_list)
        starts_afresh = symbols[at + 1] == "and" and symbols[at + 2] in english.CLAUSE_OPENERS
        if starts_afresh and extract.is_word[at - 1]:
            yield Edit(at, at + 2, (extract.start + stop - 1, extract.start + start), AT_AN_AND)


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
