"""Fits the weights by ridge regression, and prints how well they foresee other authors' marks.

Run `python -m training.fit`, with the sample texts in `../shared`.
"""

from collections import Counter, defaultdict
from collections.abc import Callable
from typing import NamedTuple

import msgspec
import numpy as np
from scipy import sparse

from mummery_engine.corpus.arrays import Array
from mummery_engine.corpus.signs import KINDS, PARTS, WEIGHTS, Scale, Signs, kinds_of, scale
from mummery_engine.corpus.standing import end_signs, slots, start_signs
from mummery_engine.scenes.answering import Answers, Prompt
from mummery_engine.scenes.clarity import clarity_signs
from mummery_engine.scenes.joins import entrance_signs, join_signs
from mummery_engine.scenes.threads import find_threads
from mummery_engine.scenes.wording.spelling import spell
from training.examples import Group, Row, column, following, groups, rows_of
from training.ridge import fit

_RESTRAINT_OF_SIGNS = 3.0
_RESTRAINT_OF_WORDS = 40.0
_RESTRAINT_OF_SWAPS = 4
_LEAST_EXCESS = 0.05
_FEWEST_USES = 15
_BATCH = 200  # joins, since every run is compared with every other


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
    rows = group.joins
    batches = [_join_signs(group, rows[at : at + _BATCH]) for at in range(0, len(rows), _BATCH)]
    signs = {name: np.hstack([own[name] for own in batches]) for name in batches[0]}
    return Examples(column(rows, "join"), signs, [])


def _join_signs(group: Group, rows: list[Row]) -> dict[str, Array]:
    count = len(rows)
    runs, befores = group.runs([*rows, *map(following, rows)]), np.arange(count)
    signs = {
        name: np.broadcast_to(values, (2 * count, 2 * count))[befores, befores + count]
        for name, values in join_signs(runs, find_threads(runs))
    }
    entrances = column(rows, "entrance")
    return signs | {name: own[count:] * entrances for name, own in entrance_signs(runs)}


def _replies(group: Group) -> Examples:
    """Use the answers that were shown as a speech would still be cut."""
    corpus, marks, signs = group.corpus, [], defaultdict(list)
    for row in group.replies:
        turn, start, stop = group.speech(following(row))
        is_shown = (corpus.turns.starts[:, turn] == start) & (corpus.turns.stops[:, turn] == stop)
        if is_shown.any():
            prompt = Prompt(corpus, spell(corpus, range(*group.speech(row)[1:]))[0])
            answer = Answers(np.array([turn]), is_shown.argmax(keepdims=True))
            marks.append(int(row["reply"]))
            for name, values in (*prompt.quick_signs(answer), *prompt.slow_signs(answer)):
                signs[name].append(values[0])
    return Examples(np.array(marks), {name: np.array(own) for name, own in signs.items()}, [])


def _needs(group: Group) -> Examples:
    signs = group.marks.reasons.signs(group.setting(group.cuts))
    return Examples(column(group.cuts, "need"), dict(signs), [])


def _fitted(sets: list[Examples]) -> tuple[Scale, float]:
    uses = Counter(word for own in sets for words in own.words for word in words)
    words = sorted(word for word, count in uses.items() if count >= _FEWEST_USES)
    tables, marks = [_table(own, words) for own in sets], [own.marks for own in sets]
    restraints = np.full(tables[0].shape[1], _RESTRAINT_OF_SIGNS)
    restraints[len(restraints) - len(words) :] = _RESTRAINT_OF_WORDS
    weights, explained = fit(tables, marks, restraints)
    base = np.mean(np.concatenate(marks) - sparse.vstack(tables) @ weights)
    return _scale(sets[0], words, np.append(base, weights)), explained


def _scale(examples: Examples, words: list[tuple[str, str]], fitted: Array) -> Scale:
    weights = iter(np.rint(PARTS * fitted).astype(int).tolist())
    base = next(weights)
    signs = {
        name: [next(weights) for _ in np.atleast_2d(own)] for name, own in examples.signs.items()
    }
    places: dict[str, dict[str, int]] = {}
    for (place, word), weight in zip(words, weights, strict=True):
        places.setdefault(place, {})[word] = weight
    return Scale(base, signs, places)


def _table(examples: Examples, words: list[tuple[str, str]]) -> sparse.csr_array:
    """Return a row for each example: its signs, and its counts of some words."""
    columns = {word: place for place, word in enumerate(words)}
    counts = sparse.dok_array((len(examples.marks), len(words)))
    for row, own in enumerate(examples.words):
        for word in own.keys() & columns.keys():
            counts[row, columns[word]] = own[word]
    signs = np.vstack([*examples.signs.values()], dtype=float).T
    return sparse.hstack((sparse.csr_array(signs), counts), format="csr")


def _swaps() -> Scale:
    """Return by how much some swaps are worse than most. A few marks count for little."""
    rows = rows_of("swaps")
    uses, marks = column(rows, "uses"), column(rows, "marks")
    usual = marks.sum() / uses.sum()
    excesses = np.rint(PARTS * (marks - uses * usual) / (uses + _RESTRAINT_OF_SWAPS)).astype(int)
    worse: dict[str, dict[str, int]] = {}
    for row, excess in zip(rows, excesses.tolist(), strict=True):
        if excess > _LEAST_EXCESS * PARTS:
            worse.setdefault(row["old"], {})[row["new"]] = excess
    return Scale(round(PARTS * usual), {}, worse)


def main() -> None:
    """Fit each scale in turn, since the later ones use the earlier."""
    corpora = groups()
    scales = msgspec.json.decode(WEIGHTS.read_bytes()) | {"swap": _swaps()}
    sources: dict[str, Callable[[Group], Examples]] = {
        "start": _starts,
        "end": _ends,
        "whole": _wholes,
        "join": _joins,
        "reply": _replies,
        "need": _needs,
    }
    for name, examples in sources.items():
        sets = [own for own in map(examples, corpora) if len(own.marks)]
        scales[name], explained = _fitted(sets)
        WEIGHTS.write_bytes(msgspec.json.format(msgspec.json.encode(scales), indent=0) + b"\n")
        scale.cache_clear()
        for group in corpora:
            group.refresh()
        print(f"{name}: {sum(len(own.marks) for own in sets)} examples, R² {explained:.2f}")


if __name__ == "__main__":
    main()
