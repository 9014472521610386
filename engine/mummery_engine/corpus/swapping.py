"""Finds every swap that the lexicon allows and the corpus bears out."""

from collections.abc import Iterator
from functools import cache
from itertools import takewhile
from operator import eq
from typing import NamedTuple

import numpy as np

from mummery_engine.corpus import lexicon
from mummery_engine.corpus.arrays import Array, offsets, ranges
from mummery_engine.corpus.lexicon import Phrase, Rule, Side
from mummery_engine.corpus.phrases import UNKNOWN, Phrases
from mummery_engine.corpus.swaps import Swaps
from mummery_engine.corpus.terms import Terms
from mummery_engine.corpus.trimming import find_trimmings

_COST_BY_SIDES_SEEN = np.array([0.6, 0.3, 0.05])
_IDIOM = 2.5  # uses beside a neighbour that a true synonym would be expected to have
_BATCH = 400_000  # places to test at once, which bounds the memory


class _Choice(NamedTuple):
    """A phrase that could replace another. All its fields are numbers, so that it fits an array."""

    length: int
    place: int
    first: int
    second: int
    last_but_one: int
    last: int
    same_start: int  # symbols that the two phrases share, and a copied run would include
    same_end: int
    share: float  # how common it is beside the phrase that it replaces
    cost: float


class _Target(NamedTuple):
    """A phrase that a rule replaces, and everywhere that it stands."""

    rule: Rule
    size: int
    places: Array
    choices: list[_Choice]


def find_swaps(phrases: Phrases, terms: Terms) -> Swaps:
    """Match the rules in batches, and price what they offer by its neighbours in the corpus."""
    neighbours = _Neighbours(phrases)
    found = [_priced(phrases, batch, *neighbours.matches(batch)) for batch in _batches(phrases)]
    starts, sizes, places, lengths, costs = np.concatenate(
        [find_trimmings(phrases, terms), *found], axis=1
    )
    order = np.argsort(starts, kind="stable")
    return Swaps(
        starts=starts[order].astype(np.int32),
        sizes=sizes[order].astype(np.int8),
        places=places[order].astype(np.int32),
        lengths=lengths[order].astype(np.int8),
        costs=costs[order].astype(np.float32),
    )


def _batches(phrases: Phrases) -> Iterator[list[_Target]]:
    batch, size = [], 0
    for target in _targets(phrases):
        batch.append(target)
        size += len(target.places)
        if size > _BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _targets(phrases: Phrases) -> Iterator[_Target]:
    @cache
    def find(phrase: Phrase) -> Array:
        ids = phrases.encode(phrase)
        return phrases.stream[:0] if UNKNOWN in ids else phrases.find(ids)

    def choice(old: Phrase, new: Phrase, cost: float) -> _Choice:
        ids, same = phrases.encode(new) or [0], _agreement(old, new)
        same_end = _agreement(old[same:][::-1], new[same:][::-1])
        uses = find(new) if new else find(old)
        place, share = uses.item(len(uses) // 2), len(uses) / len(find(old)) if old else 1
        ends = (ids[0], ids[1 % len(ids)], ids[-2 % len(ids)], ids[-1])
        return _Choice(len(new), place, *ends, same, same_end, share, cost)

    for rule in lexicon.rules():
        for old in rule.replaced:
            places = (
                find(old) if old else np.concatenate([find((w,)) for w in sorted(rule.right.words)])
            )
            offered = enumerate(rule.choices) if len(places) else ()
            usable = [
                (n, new) for n, new in offered if _differ(old, new) and (not new or len(find(new)))
            ]
            if usable:
                choices = [choice(old, new, rule.cost + 0.04 * rank) for rank, new in usable]
                yield _Target(rule, len(old), places, choices)


def _agreement(old: Phrase, new: Phrase) -> int:
    return sum(1 for _ in takewhile(bool, map(eq, old, new)))


def _differ(old: Phrase, new: Phrase) -> bool:
    return [word for word in old if word[0].isalnum()] != [
        word for word in new if word[0].isalnum()
    ]


class _Neighbours:
    """Which symbols suit each side of a rule. Those that no rule lists share a column."""

    def __init__(self, phrases: Phrases) -> None:
        sides = list(
            dict.fromkeys(
                side for rule in lexicon.rules() for side in rule[:2] if isinstance(side, Side)
            )
        )
        listed = sorted({word for side in sides for word in side.words} & phrases.ids.keys())
        columns = {word: column for column, word in enumerate(["", lexicon.NAME, "-", *listed])}
        self._phrases = phrases
        self._rows = {side: row for row, side in enumerate(sides)}
        self._columns = phrases.is_name.astype(np.int32)
        self._columns[phrases.encode(listed)] = [columns[word] for word in listed]
        self._columns[phrases.among("-'")] = columns["-"]  # inside a compound, nothing fits
        self._fits = np.zeros((len(sides), len(listed) + 3), bool)
        for row, side in enumerate(sides):
            self._fits[row] = not side.wanted
            self._fits[row, [columns[word] for word in side.words if word in columns]] = side.wanted
        self._fits[:, columns["-"]] = False

    def matches(self, targets: list[_Target]) -> tuple[Array, Array]:
        """Return the places whose neighbours suit their rule, and the target of each."""
        stream = self._phrases.stream
        places = np.concatenate([target.places for target in targets])
        owners = np.repeat(np.arange(len(targets)), [len(target.places) for target in targets])
        rows = [(self._rows[t.rule.left], self._rows[t.rule.right], t.size) for t in targets]
        lefts, rights, sizes = np.array(rows).T
        kept = self._fits[lefts[owners], self._columns[stream[places - 1]]]
        places, owners = places[kept], owners[kept]
        after = stream.take(places + sizes[owners], mode="wrap")
        kept = self._fits[rights[owners], self._columns[after]]
        kept &= ~self._phrases.is_name[stream[places]] | (sizes[owners] == 0)
        return places[kept], owners[kept]


def _priced(phrases: Phrases, targets: list[_Target], places: Array, owners: Array) -> Array:
    """Return the columns of `Swaps` for every choice at every match that the corpus bears out."""
    counts = np.array([len(target.choices) for target in targets])
    table = np.array([choice for target in targets for choice in target.choices])
    chosen = ranges(offsets(counts)[owners], counts[owners])
    starts = np.repeat(places, counts[owners])
    sizes = np.repeat(np.array([target.size for target in targets])[owners], counts[owners])
    length, place, first, second, last_but_one, last, same_start, same_end = (
        table[:, :8].astype(np.int32)[chosen].T
    )
    share, cost = table[chosen, 8:].T

    def symbol(positions: Array) -> Array:
        return phrases.stream.take(positions, mode="wrap")

    left, right = symbol(starts - 1), symbol(starts + sizes)
    is_short, is_drop = length < 2, length == 0
    span = 3 - is_short
    seen_left, _ = phrases.lookup(np.stack((left, np.where(is_drop, right, first), second)), span)
    ending = np.where(is_short, (last, right, right), (last_but_one, last, right))
    seen_right, _ = phrases.lookup(ending, span)
    seen_whole, between = phrases.lookup(np.stack((left, first, right)), np.full(len(left), 3))
    is_seen = np.where(is_short, seen_whole > 0, (seen_left > 0) & (seen_right > 0)) & ~is_drop
    unseen = np.stack((seen_left, seen_right)) == 0
    doubt = _COST_BY_SIDES_SEEN[2 - unseen.sum(axis=0)] - 0.08 * np.log(share.clip(0, 1))
    doubt = np.where(is_drop, 0.1 + 0.5 * unseen[0], np.where(is_seen, 0, doubt))
    kept = ~(unseen[0] & phrases.among(("a", "an"))[left]) & (is_seen | (sizes > 0))
    for side, edge in zip(unseen & ~is_drop, (starts - 1, starts + sizes - 1), strict=True):
        at = np.flatnonzero(side)
        habit, _ = phrases.lookup(symbol(edge[at] + np.arange(3)[:, None]), np.full(len(at), 2))
        kept[at] &= (habit - 1) * share[at].clip(0, 2) <= _IDIOM
    place = np.where(is_seen & is_short, between + 1, place)
    same = same_start + same_end
    columns = (starts + same_start, sizes - same, place + same_start, length - same, cost + doubt)
    swaps: Array = np.stack(columns)[:, kept]
    return swaps
