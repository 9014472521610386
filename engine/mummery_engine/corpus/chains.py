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

from mummery_engine.corpus.arrays import Array, grouped, offsets
from mummery_engine.corpus.text import DIRECTION, SPEECH, Text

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
    line_strands = (text.parts[text.works] * 3 + text.kinds).astype(np.int8)
    strands = np.repeat(line_strands, np.diff(text.line_starts))
    after = _next_positions(text, line_strands)
    stops = _stops(text, strands)
    own = ((text.tokens.astype(np.int64) * 2 + text.ends_sentence) << 5 | strands) << 30
    states, context = text.tokens, np.empty_like(text.tokens)
    for _ in ORDERS:
        context[after] = states
        members, ranks = grouped(own | context)
        states = np.empty_like(ranks)
        states[members] = ranks
        sizes = np.bincount(ranks).astype(np.int32)
        groups = np.column_stack((offsets(sizes)[:-1], sizes)).take(states, axis=0)
        groups[text.ends_sentence, 1] *= -1
        yield Chain(groups, after.take(members), stops)


def _next_positions(text: Text, line_strands: Array) -> Array:
    after = np.arange(1, len(text.tokens) + 1, dtype=np.int32)
    for strand in np.unique(line_strands):
        lines = np.flatnonzero(line_strands == strand)
        after[text.line_starts[lines + 1] - 1] = text.line_starts[np.roll(lines, -1)]
    return after


def _stops(text: Text, strands: Array) -> dict[int, list[Array]]:
    stops = np.flatnonzero(text.ends_sentence).astype(np.int32)
    strands = strands[stops]
    return {
        kind: [stops[strands == strand] for strand in np.unique(strands[strands % 3 == kind])]
        for kind in (SPEECH, DIRECTION)
    }
