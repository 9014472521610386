"""Brings on the characters who speak late, since an arrival gives the talk a reason to turn."""

from collections.abc import Iterator

from mummery_engine.corpus import english
from mummery_engine.corpus.compiled import Corpus
from mummery_engine.lines import Direction
from mummery_engine.scenes.directions import direction
from mummery_engine.scenes.passages import Passage
from mummery_engine.scenes.stage import Stage


def has_arrivals(corpus: Corpus) -> bool:
    """Whether the corpus has words for an entrance."""
    return any(_arrivals(corpus))


def entrances(stage: Stage, passage: Passage, most: int) -> dict[int, Direction]:
    """Return directions for those who are new in a passage, by the speech that each precedes."""
    if not (stage.has_entrances and stage.just_played and stage.last):
        return {}
    late = [who for who in dict.fromkeys(passage.speakers) if who not in stage.heard]
    found: dict[int, Direction] = {}
    for who in late[:most]:
        slot = passage.speakers.index(who)
        if line := _entrance(stage, who):
            found[0 if slot == 1 and not found else slot] = line
    return found


def _entrance(stage: Stage, who: int) -> Direction | None:
    """Say that someone arrives, as often as the corpus does in each of its ways."""
    ways = sorted(_arrivals(stage.corpus), key=lambda way: stage.rng.exponential() / way[1])
    return next(filter(None, (direction(stage, who, words) for words, _ in ways)), None)


def _arrivals(corpus: Corpus) -> Iterator[tuple[range, int]]:
    """Yield a place and the count of each way to arrive that the corpus has."""
    for arrival in english.ARRIVALS:
        ids = corpus.phrases.encode(arrival.split())
        if (place := corpus.phrases.place(ids)) is not None:
            yield range(place, place + len(ids)), corpus.phrases.count(ids)
