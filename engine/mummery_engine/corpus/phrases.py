"""The corpus as a stream of folded words and marks, indexed to find any phrase in it."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
from msgspec import Struct

from mummery_engine.corpus.arrays import (
    Array,
    changes,
    gathered,
    numbered,
    offsets,
    ordered,
    packed,
    ranges,
    tally,
)
from mummery_engine.corpus.text import SPEECH, Text
from mummery_engine.corpus.words import OPENING, SYMBOL, folded
from mummery_engine.errors import CorpusError

_BITS = 21  # three symbols fit one key
_TRIGRAM = (_BITS,) * 3
UNKNOWN = 2**_BITS - 1
"""The id of a symbol that the corpus lacks."""


class Phrases(Struct, frozen=True, dict=True):
    """Arrays by position in the stream, and by symbol id. Id 0 is `OPENING`."""

    spellings: str  # the distinct symbols, between spaces
    stream: Array
    token_starts: Array
    line_starts: Array
    trigrams: Array  # a key for the three symbols at each position, sorted
    trigram_positions: Array
    counts: Array
    is_word: Array
    is_name: Array

    @cached_property
    def vocabulary(self) -> list[str]:
        """The spelling of each symbol id."""
        return self.spellings.split(" ")

    @cached_property
    def ids(self) -> dict[str, int]:
        """The id of each symbol."""
        return dict(zip(self.vocabulary, range(len(self.counts)), strict=True))

    @cached_property
    def sentence_starts(self) -> Array:
        """The position of every opening, and then the length of the stream."""
        return np.append(np.flatnonzero(self.stream == 0), len(self.stream)).astype(np.int32)

    @cached_property
    def _keys(self) -> Sequence[int]:
        return self.trigrams.data  # bisecting a memoryview beats one call into NumPy

    def encode(self, symbols: Iterable[str]) -> list[int]:
        """Return the ids of some symbols."""
        ids = self.ids
        return [ids.get(symbol, UNKNOWN) for symbol in symbols]

    def among(self, symbols: Iterable[str]) -> Array:
        """Return whether each symbol id is one of `symbols`."""
        marks = np.zeros(len(self.counts), bool)
        marks[[self.ids[symbol] for symbol in symbols if symbol in self.ids]] = True
        return marks

    def along(self, by_symbol: Array) -> Array:
        """Return the value of the symbol at each position of the stream."""
        return gathered(by_symbol, self.stream)

    def symbols(self, start: int, stop: int) -> list[str]:
        """Return a stretch of the stream."""
        vocabulary = self.vocabulary
        return [vocabulary[symbol] for symbol in self.stream[start:stop].tolist()]

    def count(self, ids: Sequence[int]) -> int:
        """Return how often a phrase occurs."""
        if len(ids) > 3:
            return len(self.find(ids))
        low, high = self._range(ids)
        return high - low

    def find(self, ids: Sequence[int]) -> Array:
        """Return the positions at which a phrase starts."""
        low, high = self._range(ids[:3])
        found: Array = self.trigram_positions[low:high]
        for offset, symbol in enumerate(ids[3:], 3):
            if len(found):
                found = found[self.stream.take(found + offset, mode="wrap") == symbol]
        return found

    def place(self, ids: Sequence[int]) -> int | None:
        """Return one position at which a phrase starts, if there is any."""
        if len(ids) > 3:
            return next(iter(self.find(ids).tolist()), None)
        low, high = self._range(ids)
        return self.trigram_positions.item((low + high) // 2) if high > low else None

    def lookup(self, symbols: Array, sizes: Array) -> tuple[Array, Array]:
        """Return the count and one position of many phrases, each the first `size` of 3 symbols."""
        order = ordered(symbols[0], symbols[1])  # searching in order is several times faster
        shifts = _BITS * (3 - sizes.take(order).astype(np.int64))
        keys = packed(list(symbols), _TRIGRAM).take(order) >> shifts << shifts
        low, high = np.empty((2, len(keys)), np.int64)
        low[order] = self.trigrams.searchsorted(keys)
        high[order] = self.trigrams.searchsorted(keys + (1 << shifts))
        return high - low, self.trigram_positions.take((low + high) // 2, mode="clip")

    def pairs(self) -> tuple[Array, Array, Array]:
        """Return each distinct pair of neighbours and its uses, in the order of the trigrams."""
        firsts = np.flatnonzero(changes(self.trigrams >> _BITS))
        left, right = np.divmod(self.trigrams[firsts] >> _BITS, 1 << _BITS)
        return left, right, np.diff(firsts, append=len(self.trigrams))

    def token_at(self, positions: Array) -> Array:
        """Return the token that holds each symbol."""
        return self.token_starts.searchsorted(positions.astype(np.int32), "right") - 1

    def spelled(self, text: Text, start: int, stop: int) -> list[str]:
        """Return a stretch as it was written: a space before each token, "" for an opening."""
        first, last = self.token_at(np.array([start, stop - 1])).tolist()
        opens = text.opens_sentence[first : last + 1].tolist()
        pieces = []
        for token, opening in zip(text.tokens[first : last + 1].tolist(), opens, strict=True):
            head, *rest = SYMBOL.findall(text.vocabulary[token])
            pieces += ["", f" {head}", *rest] if opening else [f" {head}", *rest]
        skip = start - int(self.token_starts[first])
        return pieces[skip : skip + stop - start]

    def _range(self, ids: Sequence[int]) -> tuple[int, int]:
        key = 0
        for symbol in ids:
            key = key << _BITS | symbol
        shift = _BITS * (3 - len(ids))
        low = bisect_left(self._keys, key << shift)
        return low, bisect_left(self._keys, key + 1 << shift, low)


def index_phrases(text: Text) -> Phrases:
    """Split each distinct token once, then spread the results over the whole text."""
    vocabulary, symbols, bounds = _split(text.vocabulary)
    if len(vocabulary) >= UNKNOWN:
        raise CorpusError("That text has over two million different words. Use a part of it.")
    is_name = _names(text, symbols[bounds[:-1]], vocabulary)
    stream, token_starts = _stream(text, symbols, bounds)
    stream = np.append(stream, stream[:2])  # the last trigrams run on into the start
    trigrams, positions = _index_trigrams(stream)
    stream = stream[:-2]
    return Phrases(
        spellings=" ".join(vocabulary),
        stream=stream,
        token_starts=token_starts,
        line_starts=token_starts[text.line_starts],
        trigrams=trigrams,
        trigram_positions=positions,
        counts=tally(stream, len(vocabulary)),
        is_word=np.array([symbol[0].isalnum() for symbol in vocabulary]),
        is_name=is_name,
    )


def _split(tokens: list[str]) -> tuple[list[str], Array, Array]:
    """Return the distinct symbols, the ids of each token's symbols, and where those start."""
    spaced = [token if token.isalnum() else " ".join(SYMBOL.findall(token)) for token in tokens]
    vocabulary, symbols = numbered(folded(" ".join([OPENING, *spaced])).split(" "))
    return vocabulary, symbols, offsets([own.count(" ") + 1 for own in spaced]) + 1


def _stream(text: Text, symbols: Array, bounds: Array) -> tuple[Array, Array]:
    """Return the text's symbols, with an opening to each sentence, and where each token starts."""
    opens = text.opens_sentence
    sizes = gathered(np.diff(bounds), text.tokens) + opens
    token_starts = offsets(sizes)
    stream = gathered(symbols, ranges(gathered(bounds, text.tokens) - opens, sizes))
    stream[token_starts[:-1][opens]] = 0
    return stream, token_starts


def _index_trigrams(stream: Array) -> tuple[Array, Array]:
    """Return the sorted keys of the trigrams, and their positions."""
    columns = (stream[:-2], stream[1:-1], stream[2:])
    positions = ordered(*columns)
    keys = packed(columns, _TRIGRAM)
    keys.sort()
    return keys, positions


def _names(text: Text, first_symbols: Array, vocabulary: list[str]) -> Array:
    """Find the words that keep a capital where neither a sentence nor a verse asks for one."""
    telling = ~text.opens_sentence & np.repeat(text.kinds == SPEECH, np.diff(text.line_starts))
    telling[text.row_starts[:-1]] = False
    uses = tally(text.tokens[telling], len(first_symbols))
    capital = np.array([token[0].isupper() for token in text.vocabulary])
    upper = np.bincount(first_symbols, uses * capital, len(vocabulary))
    lower = np.bincount(first_symbols, uses * ~capital, len(vocabulary))
    is_i = np.array([symbol == "i" or symbol.startswith("i'") for symbol in vocabulary])
    names: Array = (upper > 3 * lower) & ~is_i
    return names
