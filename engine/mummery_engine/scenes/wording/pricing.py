"""Prices edits for the place that a speech has in a scene."""

from collections import Counter
from collections.abc import Iterator, Sequence

from mummery_engine.corpus import english
from mummery_engine.scenes.stage import Stage
from mummery_engine.scenes.wording.extracts import Edit, Extract, Wording

ADDRESS = "a form of address"
"""The habit that every name counts towards."""

LOST_SUBJECT = 5000.0
"""The cost of an edit that takes out a word that the scene was asked to be about."""

_STRESS = "a word of emphasis"
_FILLERS = english.FUNCTION_WORDS - english.ADDRESSES - english.ENDEARMENTS
_ECHOED = 2.5  # for each nat
_KEPT_UP = 1.0
_REPEATED = 3.0
_ANSWERED = 0.5  # the "will" of "Will you?", before "I will."
_LOST = 0.25
_EACH_REPEAT = 2.0
_LEAST = 0.05


def priced(
    stage: Stage,
    extract: Extract,
    before: Wording | None,
    after: Extract | None,
    edits: Sequence[Edit],
    habits: Counter[str],
) -> Iterator[Edit]:
    """Add the cost of what each edit takes out that matters, and of what it puts in yet again.

    It is a gain to repeat a swap of the speech `before`, so that the reply still takes it up.
    """
    heard = extract.phrases.stream[before.positions].tolist() if before else []
    dear = _dearness(stage, extract, heard, after)
    habits = habits + Counter(extract.symbols[start + 1] for start, _ in extract.sentences)
    for edit in edits:
        start, stop, positions, cost = edit
        if not positions:
            cost += _LOST * sum(extract.is_common[start:stop])
        elif start == stop:
            cost += _EACH_REPEAT * habits[habit_of(extract, edit)]
        elif before and any(extract.is_common[start:stop]) and extract.swap(edit) in before.swaps:
            cost = -_KEPT_UP
        yield Edit(start, stop, positions, cost + sum(dear[start:stop]))


def jostled(edits: Sequence[Edit], noise: Sequence[float]) -> list[Edit]:
    """Return edits at slightly other prices, so that a speech is not always reworded alike."""
    pairs = zip(edits, noise, strict=True)
    return [
        Edit(a, b, said, max(cost + chance, min(cost, _LEAST)))
        for (a, b, said, cost), chance in pairs
    ]


def habit_of(extract: Extract, insertion: Edit) -> str:
    """Return what an insertion would make a habit of."""
    phrases = extract.phrases
    symbols = (phrases.vocabulary[phrases.stream.item(at)] for at in insertion.positions)
    word = next((symbol for symbol in symbols if symbol != ","), "")
    if word in english.STRESSES:
        return _STRESS
    return word if word in _FILLERS else ADDRESS


def _dearness(
    stage: Stage, extract: Extract, heard: Sequence[int], after: Extract | None
) -> list[float]:
    """Price the loss of each symbol."""
    echoes = stage.corpus.echoes
    keys = echoes.keys.take(extract.ids).tolist()
    uses = Counter(keys)
    echoed = Counter([*echoes.of(heard), *echoes.of(after.ids if after else ())])
    answered = english.AUXILIARIES.intersection(after.symbols[:6] if after else ())
    dear = [
        _ECHOED * echoes.nats.item(key) * echoed.get(key, 0) / uses[key]
        + _REPEATED * (is_common and uses[key] > 1)
        + _ANSWERED * (word in answered)
        for key, word, is_common in zip(keys, extract.symbols, extract.is_common, strict=True)
    ]
    low, high = stage.mentions.searchsorted([extract.start, extract.start + extract.size])
    for mention in stage.mentions[low:high].tolist():
        dear[mention - extract.start] += LOST_SUBJECT
    return dear
