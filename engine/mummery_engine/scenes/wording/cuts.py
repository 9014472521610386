"""Jumps between the sentences of a line: past one that it can do without, or to join or split."""

from collections.abc import Iterator

import numpy as np

from mummery_engine.corpus import english
from mummery_engine.corpus.effort import AT_AN_AND, cutting_cost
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
        yield from _splits(extract, start, stop)
        if place + 1 < count:
            yield from _joined(extract, start, *extract.sentences[place + 1])
        if extract.words(0, start) + extract.words(stop, extract.size) >= _FEWEST_LEFT:
            yield Edit(start, stop, (), cost)


def _splits(extract: Extract, start: int, stop: int) -> Iterator[Edit]:
    """Yield edits that make two statements of one, where a clause starts with "and"."""
    symbols = extract.symbols
    if symbols[stop - 1] not in (".", "!"):
        return
    for at in range(start + 4, stop - 3):
        starts_afresh = symbols[at + 1] == "and" and symbols[at + 2] in english.CLAUSE_OPENERS
        if starts_afresh and symbols[at] in PAUSES and _stands_alone(symbols[start + 1 : at]):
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
    return has_verb and english.SUBORDINATORS.isdisjoint(clause) and clause[-1][0].isalnum()
