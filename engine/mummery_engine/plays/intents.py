"""Finds the corpus's sentences that do a job, such as refusing, and little else."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from mummery_engine.corpus import english
from mummery_engine.corpus.arrays import Array, ranges
from mummery_engine.corpus.compiled import Corpus
from mummery_engine.corpus.turns import WHOLE
from mummery_engine.corpus.words import DASHES, OPENING
from mummery_engine.decency import SLURS

DATA = Path(__file__).parent / "data"

_CHOICE = re.compile(r"\[([^\]]*)\]")
_LONG_FORMS = {
    "can't": "cannot",
    "won't": "will not",
    "shan't": "shall not",
    "let's": "let us",
    "n't": " not",
    "'m": " am",
    "'re": " are",
    "'ve": " have",
    "'ll": " [will|shall]",
    "'s ": " is ",
}
_CONTRACTION = re.compile("|".join(_LONG_FORMS))
_HARMLESS = frozenset("oh o ah well now please really then , . ! ?".split()) | {OPENING}
_TURNING = frozenset("not no never but if unless because though only yes except or nor".split())
_NOISY = frozenset("\"“”«»()[]'‘’:_*") | DASHES | {"...", "…"}
_MOST_PLACES = 150  # of one cue, however large the corpus


class Cue(NamedTuple):
    """Words to search for, around an optional place for a noun."""

    before: tuple[str, ...]
    after: tuple[str, ...]
    has_noun: bool
    ends_clause: bool
    asks: bool


class Found(NamedTuple):
    """Arrays by sentence. Costs are on the scale of the scenes: 1 is a slip that is noticed."""

    cues: Array
    turns: Array
    starts: Array
    stops: Array
    nouns: Array  # the position of the cue's noun, or 0
    costs: Array


@cache
def intents() -> dict[str, str]:
    """Return each intent's cues, as written."""
    return tomllib.loads((DATA / "intents.toml").read_text("utf-8"))


@cache
def cues_of(intent: str) -> tuple[Cue, ...]:
    """Return an intent's cues, with every choice and long form spelled out."""
    short = [text for written in intents()[intent].split("; ") for text in _choices(written)]
    long = [text for own in short for text in _choices(_CONTRACTION.sub(_long_form, own))]
    return tuple(map(_cue, dict.fromkeys(short + long)))


class Phrasebook:
    """Looks intents up in one corpus."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        stream = corpus.phrases.stream
        self._openings = np.append(np.flatnonzero(stream == 0), len(stream))
        self._oddness = _oddness(corpus)

    def find(self, intent: str) -> Found:
        """Return the spoken sentences that hold a cue, priced by what else they hold."""
        phrases, turns, cues = self._corpus.phrases, self._corpus.turns, cues_of(intent)
        found = [self._places(cue) for cue in cues]
        places = np.concatenate(found)
        which = np.repeat(np.arange(len(cues)), [len(own) for own in found])
        lead, trail, has_noun, ends_clause, asks = np.array(
            [(len(cue.before), len(cue.after), *cue[2:]) for cue in cues]
        )[which].T
        ends = places + lead + has_noun + trail
        sentences = self._openings.searchsorted(places, "right")
        starts, stops = self._openings[sentences - 1], self._openings[sentences]
        holders = turns.starts[WHOLE].searchsorted(places, "right") - 1
        last, following = phrases.stream[stops - 1], phrases.stream.take(ends, mode="clip")
        fits = (holders >= 0) & (places < turns.stops[WHOLE, holders]) & (ends < stops)
        fits &= np.where(asks, phrases.among("?")[last], phrases.among(".!")[last])
        fits &= ~(ends_clause.astype(bool) & (phrases.is_word | phrases.among("-"))[following])
        costs = 1.5 * self._extras(starts, places) + self._extras(ends, stops)
        costs += 0.8 * phrases.is_word[phrases.stream[places - 1]]
        columns = (which, holders, starts, stops, has_noun * (places + lead), costs)
        return Found(*(column[fits] for column in columns))

    def _places(self, cue: Cue) -> Array:
        phrases, terms = self._corpus.phrases, self._corpus.terms
        places = phrases.find(phrases.encode(cue.before))
        if cue.has_noun:
            nouns = phrases.stream.take(places + len(cue.before), mode="clip")
            places = places[terms.is_telling[nouns] & ~phrases.is_name[nouns]]
            for step, symbol in enumerate(phrases.encode(cue.after), len(cue.before) + 1):
                places = places[phrases.stream.take(places + step, mode="clip") == symbol]
        return places[:: len(places) // _MOST_PLACES + 1]

    def _extras(self, starts: Array, stops: Array) -> Array:
        """Price the words of some stretches, apart from those that address the hearer."""
        cast, sizes = self._corpus.cast, (stops - starts).clip(0)
        places = ranges(starts, sizes)
        odd = self._oddness[self._corpus.phrases.stream[places]]
        opened = cast.address_starts.searchsorted(places, "right")
        odd[opened > cast.address_stops.searchsorted(places, "right")] = 0.05
        return np.bincount(np.repeat(np.arange(len(sizes)), sizes), odd, len(sizes))


def _oddness(corpus: Corpus) -> Array:
    """Return how far each symbol would lead a line away from its job."""
    phrases, terms = corpus.phrases, corpus.terms
    telling = terms.rarity[terms.of_symbol] * (0.6 + terms.is_noun[terms.of_symbol])
    odd: Array = 0.1 + telling * terms.is_telling + 0.6 * phrases.among(_TURNING)
    odd += 0.3 * phrases.among(english.POINTERS | {"the"})
    people = english.MALE_PRONOUNS | english.FEMALE_PRONOUNS | english.ADDRESSES
    odd[phrases.is_name | phrases.among(people | _NOISY)] = 3
    odd[phrases.among(SLURS)] = 100
    odd[phrases.among(_HARMLESS)] = 0
    return odd


def _choices(text: str) -> Iterator[str]:
    if choice := _CHOICE.search(text):
        for option in choice[1].split("|"):
            yield from _choices(text[: choice.start()] + option + text[choice.end() :])
    else:
        yield text


def _long_form(contraction: re.Match[str]) -> str:
    return _LONG_FORMS[contraction[0]]


def _cue(text: str) -> Cue:
    before, noun, after = text.rstrip("?.").partition("@")
    return Cue(
        tuple(before.split()), tuple(after.split()), bool(noun), text.endswith("."), "?" in text
    )
