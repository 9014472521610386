"""Finds stage business with a thing that the scene has been speaking of."""

from collections.abc import Iterator
from itertools import compress

import numpy as np

from mummery_engine.corpus import english
from mummery_engine.corpus.text import DIRECTION
from mummery_engine.lines import Direction
from mummery_engine.scenes.actions import Action, action_for, action_in
from mummery_engine.scenes.directions import MID_SCENE, Cue, cheapest_first
from mummery_engine.scenes.passages import Passage
from mummery_engine.scenes.stage import Stage

_REACH = 60  # lines


def business(stage: Stage, passage: Passage, actors: set[int]) -> Direction | None:
    """Return what one of the `actors` does with such a thing, as near the passage as can be."""
    return next(cheapest_first(stage, _cues(stage, passage, actors)), None)


def _cues(stage: Stage, passage: Passage, actors: set[int]) -> Iterator[Cue]:
    corpus, terms = stage.corpus, stage.corpus.terms
    text, centre = corpus.text, corpus.turns.lines.item(passage.first)
    lines = np.arange(max(centre - _REACH, 0), min(centre + _REACH, len(text.kinds)))
    lines = lines[(text.kinds[lines] == DIRECTION) & (text.scenes[lines] == text.scenes[centre])]
    uses, owners = terms.of_lines(lines)
    is_spoken_of = (stage.memory[terms.uses[uses]] > 0) & terms.is_noun[terms.uses[uses]]
    for line in dict.fromkeys(lines[owners[is_spoken_of]].tolist()):
        before = max(int(corpus.turns.lines.searchsorted(np.int32(line))) - 1, 0)
        action = action_in(stage, line, corpus.cast.of_turn.item(before), MID_SCENE)
        if action and action.who in actors:
            yield from _fitting(stage, action, abs(line - centre))
        for who in sorted(actors - {action.who}) if action else ():
            if borrowed := action_for(stage, line, who, MID_SCENE):
                yield from _fitting(stage, borrowed, abs(line - centre) + _REACH)


def _fitting(stage: Stage, action: Action, cost: int) -> Iterator[Cue]:
    stops = (stop for stop in action.stops if _has_only_known_things(stage, action, stop))
    return (Cue(cost, 0, action, stop) for stop in stops)


def _has_only_known_things(stage: Stage, action: Action, stop: int) -> bool:
    terms, extract, after_verb = stage.corpus.terms, action.extract, slice(action.start + 1, stop)
    words = zip(extract.ids[after_verb], extract.symbols[after_verb], strict=True)
    things = [
        terms.of_symbol.item(symbol)
        for symbol, word in compress(words, extract.is_common[after_verb])
        if word not in english.AT_HAND and not word.endswith("ly")
    ]
    return bool(things) and bool(stage.memory[things].all())
