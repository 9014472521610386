"""Turns positions in the corpus back into text, with the source of every word."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from mummery_engine.corpus import english
from mummery_engine.corpus.arrays import changes
from mummery_engine.corpus.compiled import Corpus
from mummery_engine.lines import Source


def spell(corpus: Corpus, positions: Sequence[int]) -> tuple[str, tuple[Source, ...]]:
    """Return the text at some positions, with capitals and spaces mended at the jumps."""
    text, phrases = corpus.text, corpus.phrases
    places = np.array(positions, np.int32)
    tokens = phrases.token_at(places)
    rows = text.row_starts.searchsorted(tokens.astype(np.int32), "right") - 1
    jumps = changes(places - np.arange(len(places)))
    pieces = _pieces(corpus, positions, np.flatnonzero(jumps).tolist())
    symbols = phrases.stream[places]
    # A capital that only marked the start of a sentence or of a verse must go.
    opened = (text.row_starts[rows] == tokens) | text.opens_sentence[tokens]
    before_name = np.roll(phrases.is_name[symbols] & ~jumps, -1)
    is_title = np.isin(symbols, phrases.encode(english.TITLES)) if before_name.any() else False
    stray = (opened | jumps) & ~phrases.is_name[symbols] & ~(before_name & is_title)
    _mend(pieces, jumps.tolist(), stray.tolist())
    runs = np.cumsum(jumps | changes(rows))
    words = np.flatnonzero(phrases.is_word[symbols])
    firsts = words[changes(runs[words])] if len(words) else np.zeros(1, int)
    bounds = [0, *(_token_start(pieces, first) for first in firsts[1:].tolist()), len(pieces)]
    parts = ["".join(pieces[a:b]).strip() for a, b in pairwise(bounds)]
    cited = zip(parts, text.places(tokens[firsts]), strict=True)
    return "".join(pieces).strip(), tuple(Source(part, *place) for part, place in cited)


def _pieces(corpus: Corpus, positions: Sequence[int], starts: list[int]) -> list[str]:
    pieces = []
    for start, stop in zip(starts, [*starts[1:], len(positions)], strict=True):
        pieces += corpus.phrases.spelled(corpus.text, positions[start], positions[stop - 1] + 1)
    return pieces


def _mend(pieces: list[str], jumps: list[bool], stray: list[bool]) -> None:
    opening, previous = False, ""
    for at, piece in enumerate(pieces):
        symbol = piece.lstrip()
        if not symbol[:1].isalnum():
            opening |= not symbol
            if jumps[at] and symbol in ",.;:!?":
                pieces[at] = symbol
        else:
            if opening:
                symbol = symbol[0].upper() + symbol[1:]
            elif stray[at] and not _is_i(symbol) and (jumps[at] or symbol.istitle()):
                symbol = symbol.lower()
            spaced = not previous.startswith(("--", "—")) if jumps[at] else piece[0] == " "
            pieces[at], opening = " " * spaced + symbol, False
        previous = pieces[at]


def _is_i(word: str) -> bool:
    return word in ("I", "O") or word.startswith(("I'", "I’"))


def _token_start(pieces: list[str], word: int) -> int:
    """Return where a word's source starts: at a quotation mark that opens just before it."""
    opens = pieces[word - 1].startswith(" ") and not pieces[word].startswith(" ")
    return word - 1 if opens and not pieces[word - 1][-1].isalnum() else word
