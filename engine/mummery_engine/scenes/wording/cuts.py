"""Jumps ahead within a line, past a sentence or a clause that it can do without."""

from collections.abc import Iterator

from mummery_engine.corpus import english
from mummery_engine.corpus.words import PAUSES
from mummery_engine.scenes.wording.extracts import Edit, Extract

_LOOSE_JOINS = frozenset(("and", "but", "so", "because", "though", "which", "or", "for"))
_DEPENDENT = english.POINTERS | english.MALE_PRONOUNS | english.FEMALE_PRONOUNS | {"but", "so"}


def cuts(extract: Extract, answers: bool, prompts: bool) -> Iterator[Edit]:
    """Yield cuts. The start of a line that `answers` is dear, as is the end of one that `prompts`."""
    last = len(extract.sentences) - 1
    for place, (start, stop) in enumerate(extract.sentences):
        ending = 1.0 * (place == last and prompts)
        yield from _clause_cuts(extract, start, stop, ending)
        if last and extract.words(0, start) + extract.words(stop, extract.size) >= 3:
            needed = not _DEPENDENT.isdisjoint(extract.symbols[stop : stop + 6])
            asks = extract.symbols[stop - 1] == "?"
            cost = 0.7 + 1.2 * (place == 0 and answers) + ending * (1 + 2 * asks) + 0.9 * needed
            yield Edit(start, stop, (), cost + 0.02 * extract.words(start, stop))


def _clause_cuts(extract: Extract, start: int, stop: int, ending: float) -> Iterator[Edit]:
    """Yield edits that end a statement at the joint of two clauses, or make two statements of it."""
    symbols = extract.symbols
    if symbols[stop - 1] not in (".", "!"):
        return
    for at in range(start + 4, stop - 3):
        if symbols[at] not in PAUSES or not _stands_alone(symbols[start + 1 : at]):
            continue
        if symbols[at] == ";" or symbols[at + 1] in _LOOSE_JOINS:
            is_list = symbols[at + 1] in ("and", "or") and "," in symbols[start + 3 : at]
            yield Edit(at, stop - 1, (), 0.9 + ending + is_list)
        if symbols[at + 1] == "and" and symbols[at + 2] in english.CLAUSE_OPENERS:
            yield Edit(at, at + 2, (extract.start + stop - 1, extract.start + start), 0.25)


def _stands_alone(clause: list[str]) -> bool:
    has_verb = not (english.CLAUSE_OPENERS | english.AUXILIARIES).isdisjoint(clause)
    return has_verb and english.SUBORDINATORS.isdisjoint(clause) and clause[-1] not in PAUSES
