"""Gives the talk a reason to turn between two passages: someone arrives, or stops to think."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from mummery_engine.corpus import english
from mummery_engine.corpus.compiled import Corpus
from mummery_engine.lines import Direction
from mummery_engine.scenes.business import business
from mummery_engine.scenes.directions import direction, lead_in
from mummery_engine.scenes.joins import PROMPT_ARRIVAL
from mummery_engine.scenes.passages import Passage
from mummery_engine.scenes.stage import Stage

_MOST_USES = 20  # beyond which a way of saying something is no likelier


class _Way(NamedTuple):
    verb: str
    positions: range
    uses: int


def has_arrivals(corpus: Corpus) -> bool:
    """Whether the corpus has words for an entrance."""
    return any(_ways(corpus, english.ARRIVALS))


def turning_points(stage: Stage, passage: Passage, due: int, left: int) -> dict[int, Direction]:
    """Return directions by the speech that each precedes. An entrance needn't wait to be `due`."""
    if not stage.last:
        line = business(stage, passage, {*passage.speakers}) if due > 0 else None
        return {0: line} if line else {}
    if not left:
        return {}
    found = _entrances(stage, passage, max(due, 1)) if stage.has_entrances else {}
    if due > 0 and not found:
        line = (
            business(stage, passage, {*passage.speakers} & {*stage.heard})
            or lead_in(stage, passage)
            or stock(stage, passage.speakers[0], english.BEATS)
        )
        found = {0: line} if line else {}
    return found


def _entrances(stage: Stage, passage: Passage, most: int) -> dict[int, Direction]:
    heard = stage.heard
    found: dict[int, Direction] = {}
    for who in [who for who in dict.fromkeys(passage.speakers) if who not in heard][:most]:
        slot = passage.speakers.index(who)
        if line := stock(stage, who, english.ARRIVALS):
            found[0 if slot < PROMPT_ARRIVAL and not found else slot] = line
    return found


def stock(stage: Stage, who: int, actions: Iterable[str]) -> Direction | None:
    """Have someone do one of some things, the likelier the more often the corpus has it."""
    ways = sorted(_ways(stage.corpus, actions), key=lambda way: stage.rng.exponential() / way.uses)
    for way in sorted(ways, key=lambda way: way.verb in stage.recent_acts):
        if line := direction(stage, who, way.positions):
            stage.recent_acts.append(way.verb)
            return line
    return None


def _ways(corpus: Corpus, actions: Iterable[str]) -> Iterator[_Way]:
    """Yield the actions that the corpus has words for."""
    phrases = corpus.phrases
    for words in map(str.split, actions):
        ids = phrases.encode(words)
        if (place := phrases.place(ids)) is not None:
            yield _Way(
                words[0], range(place, place + len(ids)), min(phrases.count(ids), _MOST_USES)
            )
