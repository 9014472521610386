"""Finds every swap that the lexicon allows and the corpus bears out."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, takewhile
from operator import eq
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from mummery_engine.corpus import lexicon
from mummery_engine.corpus.arrays import Array, offsets, ordered, owners, ranges
from mummery_engine.corpus.lexicon import Phrase, Rule
from mummery_engine.corpus.marking import Marks
from mummery_engine.corpus.phrases import UNKNOWN, Phrases
from mummery_engine.corpus.shapes import Shapes, columns_of
from mummery_engine.corpus.shortening import find_shortenings
from mummery_engine.corpus.signs import PARTS, scale
from mummery_engine.corpus.stressing import find_stresses
from mummery_engine.corpus.swaps import Swaps
from mummery_engine.corpus.terms import Terms
from mummery_engine.corpus.trimming import find_trimmings

_COST_BY_SIDES_SEEN = np.array([0.9, 0.6, 0.3])
_COST_OF_RANK = 0.04  # for each choice that a rule lists earlier
_COST_OF_RARITY = 0.08  # for each factor of e by which a choice is rarer than what it replaces
_COST_OF_A_DROP = 0.1
_COST_OF_AN_UNSEEN_JOIN = 0.5
_COST_OF_A_MARK = 14.0
_IDIOM = 2.5  # uses beside a neighbour that a true synonym would be expected to have
_TYPES = (np.int32, np.int8, np.int32, np.int8, np.float32)  # of the columns of `Swaps`
_BATCH = 100_000  # places to test at once, which bounds the memory

_N = TypeVar("_N", float, Array)


class _Choice(NamedTuple, Generic[_N]):
    """A phrase that could replace another, as numbers; or many, as an array for each field."""

    length: _N
    place: _N
    first: _N
    second: _N
    last_but_one: _N
    last: _N
    same_start: _N  # symbols that the two phrases share, and a copied run would include
    same_end: _N
    share: _N  # how common it is beside the phrase that it replaces
    cost: _N


class _Target(NamedTuple):
    """A phrase that a rule replaces, and everywhere that it stands."""

    rule: Rule
    size: int
    places: Array
    choices: list[_Choice[float]]


def find_swaps(phrases: Phrases, terms: Terms, marks: Marks) -> Swaps:
    """Match the rules in batches, and price what they offer by its neighbours in the corpus."""
    neighbours = _Neighbours(phrases)
    matched = ((batch, *neighbours.matches(batch)) for batch in _batches(phrases))
    found = (_Offers(phrases, *matches).swaps() for matches in matched)
    shapes = Shapes(phrases, terms)
    by_shape = chain(find_trimmings(shapes), find_stresses(shapes), find_shortenings(shapes, marks))
    pieces = zip(_narrowed(columns_of(by_shape)), *map(_narrowed, found), strict=True)
    columns = list(map(np.concatenate, pieces))
    order = ordered(columns[0])
    return Swaps(*(column[order] for column in columns))


def _narrowed(columns: Iterable[Array]) -> list[Array]:
    return [column.astype(dtype) for column, dtype in zip(columns, _TYPES, strict=True)]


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

    def choice(old: Phrase, new: Phrase, cost: float) -> _Choice[float]:
        ids, same = phrases.encode(new) or [0], _agreement(old, new)
        same_end = _agreement(old[same:][::-1], new[same:][::-1])
        uses = find(new or old)
        share = len(uses) / len(find(old)) if old else 1
        ends = (ids[0], ids[1 % len(ids)], ids[-2 % len(ids)], ids[-1])
        cost += _COST_OF_A_MARK * _clumsiness(
            old[same : len(old) - same_end], new[same : len(new) - same_end]
        )
        return _Choice(len(new), uses.item(len(uses) // 2), *ends, same, same_end, share, cost)

    def choices(rule: Rule, old: Phrase) -> list[_Choice[float]]:
        return [
            choice(old, new, rule.cost + _COST_OF_RANK * rank)
            for rank, new in enumerate(rule.choices)
            if new != old and (not new or len(find(new))) and _words(new) != _words(old)
        ]

    def openings(rule: Rule) -> Array:
        return np.concatenate([find((word,)) for word in sorted(rule.right.words)])

    for rule in lexicon.rules():
        for old in rule.replaced:
            places = find(old) if old else openings(rule)
            if len(places) and (usable := choices(rule, old)):
                yield _Target(rule, len(old), places, usable)


def _clumsiness(old: Phrase, new: Phrase) -> float:
    """Return how much worse than most swaps readers have marked this one."""
    return scale("swap").slots.get(" ".join(old), {}).get(" ".join(new), 0) / PARTS


def _agreement(old: Phrase, new: Phrase) -> int:
    """Return how many symbols two phrases share at their start."""
    return len(list(takewhile(bool, map(eq, old, new))))


def _words(phrase: Phrase) -> list[str]:
    return [symbol for symbol in phrase if symbol[0].isalnum()]


class _Neighbours:
    """Which symbols suit each side of a rule. Those that no rule lists share a column."""

    def __init__(self, phrases: Phrases) -> None:
        sides = dict.fromkeys(side for rule in lexicon.rules() for side in (rule.left, rule.right))
        listed = sorted({word for side in sides for word in side.words} & phrases.ids.keys())
        columns = {word: column for column, word in enumerate(["", lexicon.NAME, "-", *listed])}
        self._phrases = phrases
        self._rows = {side: row for row, side in enumerate(sides)}
        self._columns = phrases.is_name.astype(np.int32)
        self._columns[phrases.encode(listed)] = [columns[word] for word in listed]
        self._columns[phrases.among("-'")] = columns["-"]  # inside a compound, nothing fits
        self._fits = np.zeros((len(sides), len(columns)), bool)
        for row, side in enumerate(sides):
            self._fits[row] = not side.wanted
            self._fits[row, [columns[word] for word in side.words if word in columns]] = side.wanted
        self._fits[:, columns["-"]] = False

    def matches(self, targets: list[_Target]) -> tuple[Array, Array]:
        """Return the places whose neighbours suit their rule, and the target of each."""
        stream = self._phrases.stream
        counts = [len(target.places) for target in targets]
        places = np.concatenate([target.places for target in targets])
        rows = [(self._rows[t.rule.left], self._rows[t.rule.right], t.size) for t in targets]
        lefts, rights, sizes = np.array(rows).T
        kept = np.flatnonzero(self._suit(np.repeat(lefts, counts), places - 1))
        places, own = places[kept], owners(offsets(counts))[kept]
        fits = self._suit(rights[own], places + sizes[own])
        fits &= ~self._phrases.is_name.take(stream.take(places)) | (sizes[own] == 0)
        return places[fits], own[fits]

    def _suit(self, rows: Array, positions: Array) -> Array:
        columns = self._columns.take(self._phrases.stream.take(positions, mode="wrap"))
        fits: Array = self._fits.take(rows * self._fits.shape[1] + columns)
        return fits


class _Offers:
    """Every choice at every match, and whether the corpus has it beside the same neighbours."""

    def __init__(self, phrases: Phrases, targets: list[_Target], places: Array, own: Array) -> None:
        counts = np.array([len(target.choices) for target in targets])
        chosen = ranges(offsets(counts)[own], counts[own])
        columns = zip(*(choice for target in targets for choice in target.choices), strict=True)
        self._phrases = phrases
        self._new = _Choice(*(np.array(column).take(chosen) for column in columns))
        self._starts = np.repeat(places, counts[own])
        self._sizes = np.repeat(np.array([target.size for target in targets])[own], counts[own])
        self._left = self._symbols(self._starts - 1)
        self._right = self._symbols(self._starts + self._sizes)
        self._is_drop = self._new.length == 0
        self._seen_left, self._seen_right = self._sides_seen()

    def swaps(self) -> Sequence[Array]:
        """Return the columns of `Swaps` for the offers that the corpus bears out."""
        new = self._new
        is_seen, places = self._wholes_seen()
        kept = (is_seen | (self._sizes > 0)) & ~self._breaks_idiom()
        kept &= self._seen_left | ~self._phrases.among(("a", "an"))[self._left]
        same = new.same_start + new.same_end
        columns = (
            self._starts + new.same_start,
            self._sizes - same,
            places + new.same_start,
            new.length - same,
            new.cost + self._doubt(is_seen),
        )
        return [column[kept] for column in columns]

    def _sides_seen(self) -> tuple[Array, Array]:
        """Look for each neighbour beside up to two symbols of the choice."""
        new, left, right = self._new, self._left, self._right
        is_short = new.length < 2
        opening = np.stack((left, np.where(self._is_drop, right, new.first), new.second))
        ending = np.where(is_short, (new.last, right, right), (new.last_but_one, new.last, right))
        span = np.where(is_short, 2, 3)
        return self._phrases.lookup(opening, span)[0] > 0, self._phrases.lookup(ending, span)[0] > 0

    def _wholes_seen(self) -> tuple[Array, Array]:
        """Return whether each choice is known between its neighbours, and where to take it from."""
        is_seen = self._seen_left & self._seen_right & ~self._is_drop
        places = self._new.place.copy()
        at = np.flatnonzero(is_seen & (self._new.length == 1))
        framed = np.stack((self._left[at], self._new.first[at], self._right[at]))
        counts, found = self._phrases.lookup(framed, np.full(len(at), 3))
        is_seen[at] = counts > 0
        places[at] = np.where(counts > 0, found + 1, places[at])
        return is_seen, places

    def _breaks_idiom(self) -> Array:
        """Mark the choices that are never seen with a neighbour that the old phrase often has."""
        breaks = np.zeros(len(self._starts), bool)
        edges = (self._starts - 1, self._starts + self._sizes - 1)
        for is_seen, edge in zip((self._seen_left, self._seen_right), edges, strict=True):
            at = np.flatnonzero(~is_seen & ~self._is_drop & ~breaks)
            pairs = self._symbols(edge[at] + np.arange(3)[:, None])
            habit, _ = self._phrases.lookup(pairs, np.full(len(at), 2))
            breaks[at] = (habit - 1) * self._new.share[at].clip(0, 2) > _IDIOM
        return breaks

    def _doubt(self, is_seen: Array) -> Array:
        sides = self._seen_left.astype(np.intp) + self._seen_right
        unseen = _COST_BY_SIDES_SEEN[sides] - _COST_OF_RARITY * np.log(self._new.share.clip(0, 1))
        dropped = _COST_OF_A_DROP + _COST_OF_AN_UNSEEN_JOIN * ~self._seen_left
        return np.where(self._is_drop, dropped, np.where(is_seen, 0, unseen))

    def _symbols(self, positions: Array) -> Array:
        return self._phrases.stream.take(positions, mode="wrap")
