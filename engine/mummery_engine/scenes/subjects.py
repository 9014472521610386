"""Finds in a corpus the subject that a user typed."""

from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path

import numpy as np
from msgspec import Struct

from mummery_engine.corpus import english
from mummery_engine.corpus.arrays import Array, distinct
from mummery_engine.corpus.compiled import Corpus
from mummery_engine.corpus.turns import WHOLE
from mummery_engine.corpus.words import words_of
from mummery_engine.errors import WritingError


class Subject(Struct, frozen=True):
    """Where a subject is spoken of."""

    mentions: Array  # positions in the stream, in order
    turns: Array  # those that hold the most of its words
    terms: list[int]
    notes: tuple[str, ...] = ()


def find_subject(corpus: Corpus, about: str) -> Subject:
    """Find the telling words of `about` in the dialogue, in any inflection."""
    typed = list(dict.fromkeys(words_of(about)))
    words = [word for word in typed if word not in english.FUNCTION_WORDS] or typed
    if not words:
        raise WritingError(f"The subject {about!r} has no words in it. Give a word or a phrase.")
    spoken = {word: _spoken(corpus, word) for word in words}
    found = [places for places in spoken.values() if len(places)]
    lacking = [_lacks(corpus, word) for word, places in spoken.items() if not len(places)]
    if not found:
        raise WritingError(" ".join(lacking))
    holding = [distinct(corpus.turns.at(places)) for places in found]
    turns, shares = np.unique(np.concatenate(holding), return_counts=True)
    rarest = min(holding, key=len)
    best = turns[shares == shares.max()] if shares.max() > 1 else rarest
    terms = corpus.terms.of_symbol[corpus.phrases.stream[[places[0] for places in found]]]
    return Subject(np.sort(np.concatenate(found)), best, terms.tolist(), tuple(lacking))


def _spoken(corpus: Corpus, word: str) -> Array:
    """Return where a word is said. Irregular forms can be other words too, so they come last."""
    places = _places(corpus, _forms(corpus, word))
    if len(places):
        return places
    return _places(corpus, [symbol for form in _irregular(word) for symbol in _forms(corpus, form)])


def _forms(corpus: Corpus, word: str) -> list[int]:
    """Return the symbols with a word's stem. "Universe" shares one with "university", so sift."""
    kin: list[int] = np.flatnonzero(
        np.isin(corpus.terms.of_symbol, corpus.terms.lookup([word]))
    ).tolist()
    root = english.uninflected(word)
    return [s for s in kin if english.uninflected(corpus.phrases.vocabulary[s]) == root] or kin


def _irregular(word: str) -> list[str]:
    rows = Path(__file__).with_name("irregular.txt").read_text("utf-8").splitlines()[1:]
    root = english.uninflected(word)
    families = (row.split() for row in rows)
    return next((forms for forms in families if root in map(english.uninflected, forms)), [])


def _places(corpus: Corpus, symbols: Sequence[int]) -> Array:
    found = [corpus.phrases.find([symbol]) for symbol in symbols]
    places = np.sort(np.concatenate([np.zeros(0, np.int32), *found]))
    turns = corpus.turns.at(places)
    spoken: Array = places[(turns >= 0) & (places < corpus.turns.stops[WHOLE, turns])]
    return spoken


def _lacks(corpus: Corpus, word: str) -> str:
    phrases = corpus.phrases
    alike = [other for other in phrases.vocabulary if abs(len(other) - len(word)) <= 2]
    close = get_close_matches(word, alike, n=8, cutoff=0.7)
    near = [other for other in close if len(_places(corpus, phrases.encode([other])))][:3]
    telling = np.argsort(
        -phrases.counts * corpus.terms.is_telling * ~phrases.is_name, kind="stable"
    )
    common = [phrases.vocabulary[symbol] for symbol in telling[:3].tolist()]
    advice = f"Near words: {', '.join(near)}." if near else f"Try one like {', '.join(common)}."
    return f"Nobody in this text says {word!r}. {advice}"
