"""Jumps that drop, move, exchange or add the words that address the hearer."""

from collections.abc import Iterator, Sequence

from mummery_engine.corpus import english
from mummery_engine.corpus.cast import Stretch
from mummery_engine.corpus.words import OPENING, PAUSES, STOPS
from mummery_engine.scenes.wording.extracts import Edit, Extract

_DROPPING = 0.1
_DROPPING_IN_DOUBT = 2.0  # it may be a subject, or in a list
_DROPPING_A_SENTENCE = 0.3
_EXCHANGING = 6.0
_ADDING = 1.0
_EACH_WORD = 0.15
_OUT_OF_THE_WAY = 0.6
_AT_A_REST = 1.5
_CLAUSE_ENDS = STOPS | PAUSES
_NO_ADDRESS_BEFORE = frozenset(("and", "or", "nor", "not", "who", "whom", "whose"))
_AFTER_A_SUBJECT = (["of", "course"], ["too", ","], ["however", ","])
_AFTER_AN_ADDRESS = english.CLAUSE_OPENERS | english.QUESTION_WORDS | {"do", "don't", "please"}


def addresses(
    extract: Extract, said: Sequence[Stretch], usual: Sequence[Stretch]
) -> Iterator[Edit]:
    """Yield edits to the forms that the extract `said`, given the speaker's `usual` ones."""
    phrases = extract.phrases
    for start, stop in said:
        yield from _dropped(extract, start, stop)
        for form in usual:
            if phrases.symbols(*form)[-1] != extract.symbols[stop - 1]:
                yield Edit(start, stop, range(*form), _EXCHANGING)
    if said or not usual or _names_someone(extract, usual):
        return
    if comma := phrases.place(phrases.encode(",")):
        yield from _added(extract, comma, min((range(*form) for form in usual), key=len))


def _names_someone(extract: Extract, usual: Sequence[Stretch]) -> bool:
    """Whether it has the hearer's name, or ends a clause with any name or title, as it would with
    an address that the corpus has only once."""
    symbols = extract.symbols
    return any(extract.phrases.symbols(*form)[-1] in symbols for form in usual) or any(
        symbols[at + 1] in _CLAUSE_ENDS
        and (extract.is_name[at] or symbols[at] in english.ADDRESSES)
        for at in range(1, extract.size)
    )


def _dropped(extract: Extract, start: int, stop: int) -> Iterator[Edit]:
    symbols = extract.symbols
    before, after = symbols[start - 1], symbols[stop]
    if symbols[start - 2] in english.ENDEARMENTS:
        return
    if extract.is_word[start - 2] and before != OPENING:
        is_inside = before == after == "," and not _pauses_anyway(extract, start - 2, stop + 1)
        is_sure = before == "," and (after in STOPS or symbols[stop + 1] not in _NO_ADDRESS_BEFORE)
        yield Edit(start - 1, stop + is_inside, (), _DROPPING if is_sure else _DROPPING_IN_DOUBT)
    elif symbols[stop + 1 : stop + 3] in _AFTER_A_SUBJECT:
        return
    elif after in PAUSES:
        is_sure = before == OPENING and symbols[stop + 1] in _AFTER_AN_ADDRESS
        yield Edit(start, stop + 1, (), _DROPPING if is_sure else _DROPPING_IN_DOUBT)
    elif before == OPENING and len(extract.sentences) > 1:
        yield Edit(*extract.sentence_at(start), (), _DROPPING_A_SENTENCE)


def _pauses_anyway(extract: Extract, before: int, after: int) -> bool:
    """Tell "Yes, [sir,] will you?" and "Go, [sir,] and wait" from "History[, sir,] will lie"."""
    symbols = extract.symbols
    is_interjection = symbols[before] in english.INTERJECTIONS
    is_question = not english.SUBJECTS.isdisjoint(symbols[after + 1 : after + 2])
    continues = symbols[after] in english.AUXILIARIES | {"that", "to", "of"} and not is_question
    return is_interjection or not continues or symbols[after] in english.CLAUSE_OPENERS


def _added(extract: Extract, comma: int, form: range) -> Iterator[Edit]:
    """Address the hearer at the end of a clause, or of a sentence."""
    symbols, said = extract.symbols, (comma, *form)
    cost = _ADDING + _EACH_WORD * len(form)
    for place, (start, stop) in enumerate(extract.sentences):
        if symbols[stop - 1] in STOPS and extract.is_word[stop - 2]:
            crowded = "," in symbols[max(start, stop - 5) : stop]
            is_inner = 0 < place < len(extract.sentences) - 1
            yield Edit(stop - 1, stop - 1, said, cost + _OUT_OF_THE_WAY * (crowded + is_inner))
        for _, at in extract.rests(start, stop):
            yield Edit(at, at, said, cost + _AT_A_REST)
