"""Jumps that drop, move, exchange or add the words that address the hearer."""

from collections.abc import Iterator, Sequence

from mummery_engine.corpus import english
from mummery_engine.corpus.cast import Stretch
from mummery_engine.corpus.words import OPENING, PAUSES, STOPS
from mummery_engine.scenes.wording.extracts import Edit, Extract

_ADDING = 0.5


def addresses(
    extract: Extract, said: Sequence[Stretch], usual: Sequence[Stretch]
) -> Iterator[Edit]:
    """Yield edits to the forms that the extract `said`, given the speaker's `usual` ones."""
    phrases = extract.phrases
    for start, stop in said:
        yield from _dropped(extract, start, stop)
        for form in usual:
            if phrases.symbols(*form)[-1] != extract.symbols[stop - 1]:
                yield Edit(start, stop, range(*form), 0.45)
    is_unsaid = not said and all(
        phrases.symbols(*form)[-1] not in extract.symbols for form in usual
    )
    if usual and is_unsaid and (comma := phrases.place(phrases.encode(","))):
        yield from _added(extract, comma, min((range(*form) for form in usual), key=len))


def _dropped(extract: Extract, start: int, stop: int) -> Iterator[Edit]:
    before, after = extract.symbols[start - 1], extract.symbols[stop]
    if extract.symbols[start - 2] in english.ENDEARMENTS:
        return
    if before != OPENING:
        yield Edit(start - 1, stop, (), 0.1)
    elif after in PAUSES:
        yield Edit(start, stop + 1, (), 0.1)
    elif len(extract.sentences) > 1:
        yield Edit(*extract.sentence_at(start), (), 0.3)


def _added(extract: Extract, comma: int, form: range) -> Iterator[Edit]:
    """Address the hearer at the end of the first or last sentence, or of an opening clause."""
    symbols = extract.symbols
    for start, stop in dict.fromkeys((extract.sentences[0], extract.sentences[-1])):
        if symbols[stop - 1] in STOPS and extract.is_word[stop - 2]:
            crowded = "," in symbols[max(start, stop - 5) : stop]
            yield Edit(
                stop - 1, stop - 1, (comma, *form), _ADDING + 0.6 * crowded + 0.15 * len(form)
            )
        for at in range(start + 2, stop - 2):
            joins = symbols[at + 1] in ("and", "but", "so") and at > start + 3
            if symbols[at] == "," and joins and symbols[at + 2] in english.CLAUSE_OPENERS:
                yield Edit(at, at, (comma, *form), _ADDING + 0.15 * len(form))
