"""Chooses the cheapest edits after which no copied run and no copied sentence is left."""

from bisect import bisect_right
from collections.abc import Collection, Iterable
from itertools import accumulate, combinations
from math import inf

from mummery_engine.corpus.originality import SENTENCE_WORDS
from mummery_engine.scenes.wording.extracts import Edit, Extract

_CROWDING = 0.8  # two edits that touch were each judged beside a word that is no longer there


def reaches(extract: Extract, max_copy: int, forbidden: Collection[int] = ()) -> list[int]:
    """Return, for each symbol, the last at which the next edit can start if copying resumes there.

    An edit at the extract's size stands for its end, and one past that for "no edit is needed".
    """
    before = [0, *accumulate(extract.is_word)]
    limits = [bisect_right(before, words + max_copy) - 1 for words in before[:-1]]
    for index in forbidden:
        limits[index] = index
    for start, stop in _sentences(extract):
        if before[stop] - before[start] >= SENTENCE_WORDS:
            last_word = bisect_right(before, before[stop] - 1)
            limits[start] = min(limits[start], last_word)
    return list(accumulate(reversed(limits), min))[::-1]


def cheapest(extract: Extract, edits: Iterable[Edit], reach: list[int]) -> tuple[float, list[Edit]]:
    """Return the cost and edits of the best cover, by a shortest path. With none, it is `inf`."""
    paths: list[tuple[int, float, list[Edit]]] = [(0, 0.0, [])]
    for edit in sorted(edits, key=lambda edit: edit[:2]):
        paths = [path for path in paths if reach[path[0]] >= edit.start]
        best, way = inf, None
        for resumed, cost, made in paths:
            if resumed < edit.start:
                total = cost
            elif resumed == edit.start and not (made and _clash(extract, made[-1], edit)):
                total = cost + _CROWDING * bool(made and extract.ids[resumed])
            else:
                continue
            if total < best:
                best, way = total, made
        if way is not None:
            paths.append((edit.stop, best + edit.cost, [*way, edit]))
    done = [(cost, made) for resumed, cost, made in paths if reach[resumed] > extract.size]
    return min(done, key=lambda cover: cover[0], default=(inf, []))


def _clash(extract: Extract, first: Edit, second: Edit) -> bool:
    inserts = first.start == first.stop or second.start == second.stop
    return inserts or (first.start == 0 and second.stop == extract.size)


def _sentences(extract: Extract) -> Iterable[tuple[int, int]]:
    """Yield the sentences, and the clauses that a colon makes look like sentences."""
    for start, stop in extract.sentences:
        colons = [at for at in range(start, stop) if extract.symbols[at] == ":"]
        yield from combinations([start, *colons, stop], 2)
