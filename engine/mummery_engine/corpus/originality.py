"""Tells whether a line copies the corpus, ignoring case and punctuation.

Runs of words are compared by a 64-bit hash. A collision can only turn a new line away.
"""

import re
from collections.abc import Callable
from functools import cached_property, lru_cache, partial
from itertools import accumulate, combinations

import numpy as np
from msgspec import Struct

from mummery_engine.corpus.arrays import Array, are_in, gathered, numbered, offsets, ranges
from mummery_engine.corpus.phrases import Phrases
from mummery_engine.corpus.text import SPEECH, Text
from mummery_engine.corpus.words import words_of

SENTENCE_WORDS = 5
"""A sentence this long or longer must not be one of the corpus's."""

USUAL_WINDOW = 8
_OTHER_SIZES = 3  # of window to keep, each at 8 bytes to a word
_BASE = 0x9E3779B97F4A7C15
_MASK = 2**64 - 1
_STOP = re.compile(r"[.!?:…。！？)\]]")


class Originality(Struct, frozen=True, dict=True):
    """Hashes of the corpus's windows and sentences."""

    spellings: str  # the distinct words, between spaces
    words: Array  # numbered from 1, so that each adds to a hash
    cues: Array  # the place among the words, and the number, of each word that names a speaker
    usual_windows: Array
    sentences: Array

    @cached_property
    def _ids(self) -> dict[str, int]:
        return {word: place for place, word in enumerate(self.spellings.split(" "), 1)}

    @cached_property
    def _other_windows(self) -> Callable[[int], Array]:
        return lru_cache(_OTHER_SIZES)(partial(_window_hashes, self.words, self.cues))

    def copies(self, line: str, max_copy: int) -> bool:
        """Whether a line has more than `max_copy` words in a row, or a sentence, of the corpus."""
        ids, unknown = self._ids, len(self._ids) + 1
        clauses = [[ids.get(word, unknown) for word in words_of(c)] for c in _STOP.split(line)]
        words = [word for clause in clauses for word in clause]
        size = max_copy + 1
        windows = [_hash(words[at : at + size]) for at in range(len(words) - max_copy)]
        known = self.usual_windows if size == USUAL_WINDOW else self._other_windows(size)
        # Any stop may end a sentence, so try the words between every two of them.
        stops = sorted({0, *accumulate(map(len, clauses))})
        spans = [words[a:b] for a, b in combinations(stops, 2) if b - a >= SENTENCE_WORDS]
        return _any_in(known, windows) or _any_in(self.sentences, [*map(_hash, spans)])


def index_originality(text: Text, phrases: Phrases) -> Originality:
    """Hash every window of the usual size, every sentence, and every run between two stops."""
    vocabulary, word_ids = numbered(symbol.rstrip(".") for symbol in phrases.vocabulary)
    is_word = phrases.along(phrases.is_word)
    words = gathered(word_ids.astype(np.uint32) + 1, phrases.stream[is_word])
    sentences = _span_hashes(words, *_long_spans(phrases, is_word))
    cues = _cues(text, vocabulary, offsets(is_word)[phrases.line_starts[:-1]])
    windows = _window_hashes(words, cues, USUAL_WINDOW)
    return Originality(" ".join(vocabulary), words, cues, windows, sentences)


def _cues(text: Text, vocabulary: list[str], line_starts: Array) -> Array:
    """Return `Originality.cues`. A word that is only ever a cue is numbered 0."""
    names = [words_of(name) for name in text.names]
    wanted = {word for name in names for word in name}
    ids = {word: place for place, word in enumerate(vocabulary, 1) if word in wanted}
    numbers = np.array([ids.get(word, 0) for name in names for word in name], np.int32)
    bounds = offsets([len(name) for name in names])
    speakers = _cued(text)
    sizes = np.diff(bounds)[speakers]
    return np.stack((np.repeat(line_starts, sizes), numbers[ranges(bounds[speakers], sizes)]))


def _cued(text: Text) -> Array:
    """Return whose cue stands before each line.

    A direction after a speech may have stood inside it, with the next cue right after the speech.
    """
    speeches = np.flatnonzero(text.kinds == SPEECH)
    speakers = text.speakers.copy()
    speakers[speeches[:-1] + 1] = text.speakers[speeches[1:]]
    return speakers


def _long_spans(phrases: Phrases, is_word: Array) -> tuple[Array, Array]:
    """Return where the sentences and clauses that must not be copied start and stop, in words."""
    before = offsets(is_word)
    is_stop = np.array([bool(_STOP.search(symbol)) for symbol in phrases.vocabulary])
    sentences = before[phrases.sentence_starts]
    clauses = np.sort(np.concatenate((sentences, before[1:][phrases.along(is_stop)])))
    starts = np.concatenate((sentences[:-1], clauses[:-1]))
    stops = np.concatenate((sentences[1:], clauses[1:]))
    long = stops - starts >= SENTENCE_WORDS
    return starts[long], stops[long]


def _hash(words: list[int]) -> int:
    value = 0
    for word in reversed(words):
        value = (value * _BASE + word) & _MASK
    return value


def _span_hashes(words: Array, starts: Array, stops: Array) -> Array:
    """Return `_hash` of many spans at once, sorted, from running sums that wrap at 64 bits."""
    running = _powers(_BASE, len(words) + 1)
    running[1:] *= words
    running.cumsum(out=running)
    hashes: Array = running[stops] - running[starts]
    del running
    hashes *= _powers(pow(_BASE, -1, 2**64), len(words) + 2)[starts + 1]
    hashes.sort()
    return hashes


def _powers(base: int, count: int) -> Array:
    """Return a base to the powers of 0, 1, 2 and so on."""
    powers = np.full(count, base, np.uint64)
    powers[0] = 1
    return powers.cumprod(out=powers)


def _window_hashes(words: Array, cues: Array, size: int) -> Array:
    """Return `_hash` of every run of `size` words, sorted.

    Runs through a speaker's cue count too, or "Is it ready, Ana?" could copy a file in which "Is it
    ready?" comes before "ANA:".
    """
    cued = np.insert(words, *cues)
    holds_cue = np.zeros(len(cued) + size, bool)
    for back in range(size):
        holds_cue[cues[0] + np.arange(cues.shape[1]) - back] = True
    starts = np.flatnonzero(holds_cue[: max(len(cued) - size + 1, 0)]).astype(np.int32)
    plain = max(len(words) - size + 1, 0)
    hashes = np.zeros(plain + len(starts), np.uint64)
    for at in reversed(range(size)):
        hashes *= _BASE
        hashes[:plain] += words[at : at + plain]
        hashes[plain:] += gathered(cued[at:], starts)
    hashes.sort()
    return hashes


def _any_in(hashes: Array, wanted: list[int]) -> bool:
    return bool(wanted) and bool(are_in(np.array(wanted, np.uint64), hashes).any())
