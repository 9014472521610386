"""Word-level Markov chains that walk positions in the text, thousands of sentences at a time.

Positions that end the same `order` tokens form a group. One step jumps to a random member of the
group and takes the token after it, which draws each next word in proportion to its count.

A strand is one corpus's dialogue, or its directions, read as one text whose end joins its start.
No group spans two strands, and every position has a next one.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from msgspec import Struct
from numpy.random import Generator

from mummery_engine.corpus.arrays import (
    Array,
    changes,
    gathered,
    offsets,
    ordered,
    packed,
    widths_of,
)
from mummery_engine.corpus.text import DIRECTION, KINDS, SPEECH, Text

ORDERS = (2, 3, 4)
LONGEST_SENTENCE = 200
"""Tokens after which a walk is cut, so that a text without full stops can't run for ever."""


class Walks(Struct, frozen=True):
    """A batch of sentences, as runs of token positions."""

    positions: Array
    starts: Array

    def __getitem__(self, index: int) -> Array:
        return self.positions[self.starts[index] : self.starts[index + 1]]

    def spell(self, text: Text) -> list[str]:
        """Return each sentence as a string."""
        words = text.spelling_table.take(text.tokens.take(self.positions)).tolist()
        return [" ".join(words[start:stop]) for start, stop in pairwise(self.starts.tolist())]


class Chain(Struct, frozen=True):
    """One order's groups."""

    groups: Array  # by position: its group's start in `following`, and size, negative at a stop
    following: Array  # the position after each member, group by group
    stops: dict[int, list[Array]]  # sentence ends, by kind of line, for each corpus that has it

    def step(self, here: Array, rng: Generator) -> Array:
        """Draw the position after each of `here`. After a stop, it opens another sentence."""
        first, size = self.groups.take(here, axis=0).T
        return self._draw(first, abs(size), rng)

    def walk(self, here: Array, rng: Generator) -> Walks:
        """Walk from each of `here` to the end of a sentence."""
        walkers = np.arange(len(here))
        lengths = np.empty(len(here), np.int32)
        steps: list[tuple[Array, Array]] = []
        while len(walkers) and len(steps) < LONGEST_SENTENCE:
            steps.append((walkers, here))
            lengths[walkers] = len(steps)
            groups = self.groups.take(here, axis=0)
            (going,) = (groups[:, 1] > 0).nonzero()
            groups, walkers = groups.take(going, axis=0), walkers.take(going)
            here = self._draw(groups[:, 0], groups[:, 1], rng)
        bounds = offsets(lengths)
        positions = np.empty(bounds[-1], np.int32)
        for step, (walkers, here) in enumerate(steps):
            positions[step:][bounds.take(walkers)] = here
        return Walks(positions, bounds)

    def _draw(self, first: Array, size: Array, rng: Generator) -> Array:
        return self.following.take((rng.random(len(first)) * size).astype(np.intp) + first)


def build_chains(text: Text) -> Iterator[Chain]:
    """Yield the chain of each order in turn. Each refines the groups of the one before."""
    builder = _Builder(text)
    return (builder.next_chain() for _ in ORDERS)


class _Builder:
    """Between two orders, holds little but the group of each position."""

    def __init__(self, text: Text) -> None:
        self._text = text
        self._strands = text.parts[text.works] * len(KINDS) + text.kinds  # by line
        self._next_lines = _next_lines(self._strands)
        self._stops = _stops(text, self._strands)
        self._groups = text.tokens

    def next_chain(self) -> Chain:
        members, is_first = self._regroup()
        following = gathered(self._next_positions(), members)
        del members
        spans = gathered(_spans(is_first), self._groups)
        spans[self._text.ends_sentence, 1] *= -1
        return Chain(spans, following, self._stops)

    def _regroup(self) -> tuple[Array, Array]:
        """Look one token further back. Return the positions by group, and which open a group."""
        columns = self._take_columns()
        members = ordered(*columns)
        keys = packed(columns, widths_of(columns))
        del columns
        keys.sort()
        is_first = changes(keys)
        del keys
        self._groups = np.empty_like(members)
        self._groups[members] = offsets(is_first)[1:]
        self._groups -= 1
        return members, is_first

    def _take_columns(self) -> tuple[Array, ...]:
        """Return each token, whether it stops, its strand, and the group of the position before."""
        text = self._text
        before = np.roll(self._groups, 1)
        before[text.line_starts[self._next_lines]] = self._groups[text.line_starts[1:] - 1]
        del self._groups
        strands = np.repeat(self._strands.astype(np.int8), np.diff(text.line_starts))
        return text.tokens, text.ends_sentence, strands, before

    def _next_positions(self) -> Array:
        starts = self._text.line_starts
        after = np.arange(1, starts[-1] + 1, dtype=np.int32)
        after[starts[1:] - 1] = starts[self._next_lines]
        return after


def _spans(is_first: Array) -> Array:
    """Return each group's start and size."""
    starts = np.arange(len(is_first), dtype=np.int32)[is_first]
    return np.column_stack((starts, np.diff(starts, append=np.int32(len(is_first)))))


def _next_lines(strands: Array) -> Array:
    """Return the line that follows each in its strand."""
    following = np.empty(len(strands), np.int32)
    for strand in set(strands.tolist()):
        lines = np.flatnonzero(strands == strand)
        following[lines] = np.roll(lines, -1)
    return following


def _stops(text: Text, line_strands: Array) -> dict[int, list[Array]]:
    stops = np.flatnonzero(text.ends_sentence).astype(np.int32)
    strands = line_strands[text.line_at(stops)]
    present = sorted(set(line_strands.tolist()))
    return {
        kind: [stops[strands == strand] for strand in present if strand % len(KINDS) == kind]
        for kind in (SPEECH, DIRECTION)
    }
