"""Fits the weights by ridge regression, and prints how well they foresee other authors' marks.

Run `python -m training.fit`, with the sample texts in `../shared`.
"""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

import msgspec
import numpy as np

from mummery_engine.corpus.arrays import Array
from mummery_engine.corpus.signs import KINDS, PARTS, WEIGHTS, Scale, Signs, kinds_of, scale
from mummery_engine.corpus.standing import end_signs, slots, start_signs
from mummery_engine.scenes.clarity import clarity_signs
from mummery_engine.scenes.joins import entrance_signs, join_signs
from mummery_engine.scenes.threads import find_threads
from training.examples import Group, column, groups

_RESTRAINT_OF_SIGNS = 3.0
_RESTRAINT_OF_WORDS = 40.0
_FEWEST_USES = 8


class Examples(NamedTuple):
    """One corpus's marks, with what should foresee them."""

    marks: Array
    signs: dict[str, Array]  # by example, or by step and example
    words: list[Counter[tuple[str, str]]]  # by example: how often a word stands in a place


def _starts(group: Group) -> Examples:
    first, _ = group.sentences(group.passages)
    return _of_sentences(group, "start", start_signs(group.spoken, group.corpus.terms), first)


def _ends(group: Group) -> Examples:
    spoken, terms = group.spoken, group.corpus.terms
    starts = scale("start").mark(start_signs(spoken, terms), slots(spoken), spoken.phrases, terms)
    _, last = group.sentences(group.passages)
    return _of_sentences(group, "end", end_signs(spoken, starts), last)


def _of_sentences(group: Group, mark: str, signs: Signs, sentences: Array) -> Examples:
    phrases = group.corpus.phrases
    kinds = kinds_of(phrases, group.corpus.terms).tolist()
    labels = [(*KINDS, word)[kind] for word, kind in zip(phrases.vocabulary, kinds, strict=True)]
    places = dict(slots(group.spoken))
    words = [
        Counter(
            (place, labels[symbol])
            for place, (starts, stops) in places.items()
            for symbol in phrases.stream[starts[at] : stops[at]]
        )
        for at in sentences
    ]
    own = {name: values[sentences] for name, values in signs}
    return Examples(column(group.passages, mark), own, words)


def _wholes(group: Group) -> Examples:
    signs = dict(clarity_signs(group.runs(group.passages)))
    return Examples(column(group.passages, "whole"), signs, [])


def _joins(group: Group) -> Examples:
    rows, count = group.joins, len(group.joins)
    if not rows:
        return Examples(np.zeros(0), {}, [])
    following = [
        {name.removeprefix("next_"): row[name] for name in row if name.startswith("next_")}
        for row in rows
    ]
    runs, befores = group.runs(rows + following), np.arange(count)
    signs = {
        name: np.broadcast_to(values, (2 * count, 2 * count))[befores, befores + count]
        for name, values in join_signs(runs, find_threads(runs))
    }
    signs |= {name: own[count:] * column(rows, "entrance") for name, own in entrance_signs(runs)}
    return Examples(column(rows, "join"), signs, [])


def _fitted(sets: list[Examples]) -> tuple[Scale, float]:
    """Return weights, and the share of the marks' variance that they explain in unseen corpora."""
    uses = Counter(word for own in sets for words in own.words for word in words)
    words = sorted(word for word, count in uses.items() if count >= _FEWEST_USES)
    table = np.vstack([_table(own, words) for own in sets])
    marks = np.concatenate([own.marks for own in sets])
    corpora = np.repeat(np.arange(len(sets)), [len(own.marks) for own in sets])
    restraints = np.full(table.shape[1], _RESTRAINT_OF_SIGNS)
    restraints[0], restraints[len(restraints) - len(words) :] = 0, _RESTRAINT_OF_WORDS

    def solve(rows: Array) -> Array:
        known = table[rows]
        return np.linalg.solve(known.T @ known + np.diag(restraints), known.T @ marks[rows])

    unseen = np.concatenate(
        [table[corpora == at] @ solve(corpora != at) for at in range(len(sets))]
    )
    weights = iter(np.rint(PARTS * solve(corpora >= 0)).astype(int).tolist())
    base = next(weights)
    signs = {
        name: [next(weights) for _ in np.atleast_2d(own)] for name, own in sets[0].signs.items()
    }
    places: dict[str, dict[str, int]] = {}
    for (place, word), weight in zip(words, weights, strict=True):
        places.setdefault(place, {})[word] = weight
    return Scale(base, signs, places), float(1 - np.mean((unseen - marks) ** 2) / marks.var())


def _table(examples: Examples, words: list[tuple[str, str]]) -> Array:
    """Return a row for each example: a 1, its signs, and its counts of some words."""
    counts = ([own[word] for own in examples.words] for word in words)
    return np.vstack((np.ones(len(examples.marks)), *examples.signs.values(), *counts)).T


def main() -> None:
    """Fit each scale in turn, since the later ones use the earlier."""
    corpora = groups()
    scales = msgspec.json.decode(WEIGHTS.read_bytes())
    sources: dict[str, Callable[[Group], Examples]] = {
        "start": _starts,
        "end": _ends,
        "whole": _wholes,
        "join": _joins,
    }
    for name, examples in sources.items():
        sets = [own for own in map(examples, corpora) if len(own.marks)]
        scales[name], explained = _fitted(sets)
        WEIGHTS.write_bytes(msgspec.json.format(msgspec.json.encode(scales), indent=0) + b"\n")
        scale.cache_clear()
        print(f"{name}: {sum(len(own.marks) for own in sets)} examples, R² {explained:.2f}")


if __name__ == "__main__":
    main()
