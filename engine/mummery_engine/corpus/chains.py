"""Word-level Markov chains that walk positions in the text, thousands of sentences at a time.

Positions that end the same `order` tokens form a group. One step jumps to a random member of the
group and takes the token after it, which draws each next word in proportion to its count.
"""

from collections.abc import Iterator

import numpy as np
from msgspec import Struct
from numpy.random import Generator

from mummery_engine.corpus.arrays import Array, grouped, offsets, owners
from mummery_engine.corpus.text import Text

ORDERS = (2, 3, 4)
LONGEST_SENTENCE = 200
"""Tokens after which a walk is cut, so that a text without full stops can't run for ever."""


class Chain(Struct, frozen=True):
    """One order's groups. None mixes dialogue with directions, or the corpora of a blend."""

    groups: Array  # by position: where its group starts in `following`, and its size, 0 at a stop
    following: Array  # the position after each member, group by group


class Walks(Struct, frozen=True):
    """A batch of sentences, as runs of token positions."""

    positions: Array
    starts: Array

    def __getitem__(self, index: int) -> Array:
        return self.positions[self.starts[index] : self.starts[index + 1]]


def build_chains(text: Text) -> Iterator[Chain]:
    """Yield the chain of each order in turn. Each refines the groups of the one before."""
    lines = owners(text.line_starts)
    strands = text.parts[text.works[lines]] * 3 + text.kinds[lines]
    own = (text.tokens.astype(np.int64) * 2 + text.ends_sentence) << 5 | strands
    before = text.tokens
    for _ in ORDERS:
        context = np.where(text.opens_sentence, 0, np.roll(before, 1) + 1)
        members, ranks = grouped(own << 30 | context)
        before = np.empty_like(ranks)
        before[members] = ranks
        sizes = np.bincount(ranks).astype(np.int32)
        groups = np.column_stack((offsets(sizes)[:-1], sizes)).take(before, axis=0)
        groups[text.ends_sentence, 1] = 0
        yield Chain(groups, members + 1)


def sentence_starts(text: Text, kind: int) -> list[Array]:
    """Return where sentences of one kind of line start, for each corpus that has any."""
    starts = np.flatnonzero(text.opens_sentence).astype(np.int32)
    lines = text.line_at(starts)
    parts = np.where(text.kinds[lines] == kind, text.parts[text.works[lines]], -1)
    return [own for part in range(text.parts[-1] + 1) if len(own := starts[parts == part])]


def walk(chain: Chain, starts: list[Array], count: int, rng: Generator) -> Walks:
    """Walk `count` sentences, each from a corpus drawn evenly from `starts`."""
    parts = rng.integers(len(starts), size=count)
    here = np.choose(parts, [own[rng.integers(len(own), size=count)] for own in starts])
    walkers = np.arange(count)
    lengths = np.empty(count, np.int32)
    steps: list[tuple[Array, Array]] = []
    while len(walkers) and len(steps) < LONGEST_SENTENCE:
        steps.append((walkers, here))
        lengths[walkers] = len(steps)
        groups = chain.groups.take(here, axis=0)
        going = np.flatnonzero(groups[:, 1])
        first, size = groups.take(going, axis=0).T
        walkers = walkers.take(going)
        here = chain.following.take(first + (rng.random(len(going)) * size).astype(np.int32))
    bounds = offsets(lengths)
    positions = np.empty(bounds[-1], np.int32)
    for step, (walkers, here) in enumerate(steps):
        positions[bounds.take(walkers) + step] = here
    return Walks(positions, bounds)


def spell_walks(text: Text, walks: Walks) -> list[str]:
    """Return each walk as a string."""
    words = text.spelling_table.take(text.tokens.take(walks.positions))
    words[walks.starts[1:] - 1] += "\n"
    return " ".join([*words.tolist(), ""]).split("\n ")[:-1]
