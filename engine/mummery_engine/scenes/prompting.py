"""Suggests the next word of a line that a user is typing, in a character's voice."""

from collections.abc import Iterator

import numpy as np

from mummery_engine.corpus.arrays import Array
from mummery_engine.corpus.compiled import Corpus
from mummery_engine.corpus.turns import WHOLE
from mummery_engine.corpus.words import with_openings
from mummery_engine.decency import offensive

_MOST_PLACES = 4000
_OWN_WEIGHT = 8


def next_words(corpus: Corpus, speaker: str, typed: str, count: int) -> list[str]:
    """Return likely next words, or likely endings of the last one if no space follows it."""
    is_unfinished = typed[-1:].isalnum() or typed.endswith(("'", "’"))
    before, _, last = typed.rpartition(" ") if is_unfinished else (typed, "", "")
    *context, _ = with_openings(f"{before} x")
    prefix = last.lower().replace("’", "'")
    is_speaker = np.array([own.name == speaker.upper() for own in corpus.cast.characters])
    found: dict[str, str] = {}
    for places in _places(corpus, context, prefix):
        for word, place in _likeliest(corpus, places, is_speaker):
            if word.startswith(prefix) and word not in (prefix, *found) and not offensive(word):
                found[word] = _spelled(
                    corpus, place, opens=corpus.phrases.encode(context[-1:]) == [0]
                )
            if len(found) >= count:
                return list(found.values())[:count]
    return list(found.values())


def _places(corpus: Corpus, context: list[str], prefix: str) -> Iterator[Array]:
    """Yield the places that follow the last three symbols, then two, one and none."""
    phrases = corpus.phrases
    for order in range(min(3, len(context)), 0, -1):
        yield (phrases.find(phrases.encode(context[-order:])) + order) % len(phrases.stream)
    if prefix:
        words = [word for word in phrases.vocabulary if word.startswith(prefix)]
        common = sorted(phrases.encode(words), key=lambda symbol: -phrases.counts.item(symbol))[:20]
        yield np.concatenate([np.zeros(0, np.int32), *(phrases.find([own]) for own in common)])


def _likeliest(corpus: Corpus, places: Array, is_speaker: Array) -> Iterator[tuple[str, int]]:
    """Yield the words spoken at some places, and a place of each. The speaker's count most."""
    phrases, turns = corpus.phrases, corpus.turns
    places = places[:: len(places) // _MOST_PLACES + 1]
    holders = turns.at(places)
    symbols = phrases.stream[places]
    kept = (holders >= 0) & (places < turns.stops[WHOLE, holders]) & phrases.is_word[symbols]
    distinct, firsts, owners = np.unique(symbols[kept], return_index=True, return_inverse=True)
    weights = np.bincount(owners, 1 + _OWN_WEIGHT * is_speaker[corpus.cast.of_turn[holders[kept]]])
    spoken = places[kept]
    for best in np.argsort(-weights, kind="stable").tolist():
        yield phrases.vocabulary[distinct[best]], int(spoken[firsts[best]])


def _spelled(corpus: Corpus, place: int, opens: bool) -> str:
    word = corpus.phrases.spelled(corpus.text, place, place + 1)[0].strip()
    keeps_capital = (
        corpus.phrases.is_name[corpus.phrases.stream[place]] or word.split("'")[0] == "I"
    )
    word = word if keeps_capital or word.startswith("I’") else word.lower()
    return word[0].upper() + word[1:] if opens else word
