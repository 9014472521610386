"""Gives a scene its title."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from mummery_engine.corpus import english
from mummery_engine.corpus.compiled import Corpus
from mummery_engine.corpus.words import STOPS
from mummery_engine.lines import Source
from mummery_engine.scenes.stage import Stage
from mummery_engine.scenes.wording.spelling import spell

_ARTICLES = ("the", "a", "an", "my", "your", "our")
_AFTER_AN_ADJECTIVE = english.ADDRESSES | {"thing", "things", "one", "way", "little", "old", "time"}
_ANY_WORD, _A_NOUN, _THE_SUBJECT = 0.03, 0.5, 5.0  # their worth as a title


def title_of(stage: Stage, speeches: Sequence[Sequence[int]]) -> tuple[str, tuple[Source, ...]]:
    """Name a scene after the thing that its speeches, given as positions, dwell on most."""
    corpus = stage.corpus
    terms, stream = corpus.terms, corpus.phrases.stream
    worth, places = defaultdict[int, float](float), {}
    said = np.concatenate(speeches)
    said = said[corpus.phrases.is_word[stream[said]]]
    asked = set(said[stage.mentions_at(said)].tolist())
    for position in said.tolist():
        symbol = stream.item(position)
        word = corpus.phrases.vocabulary[symbol]
        if terms.is_telling.item(symbol) and word not in stage.names and "'" not in word:
            term, framed = terms.of_symbol.item(symbol), len(_noun_phrase(corpus, position)) > 1
            kind = _ANY_WORD + terms.is_noun.item(term) * (_A_NOUN + framed)
            worth[term] += terms.rarity.item(term) * kind + _THE_SUBJECT * (position in asked)
            if framed or term not in places:
                places[term] = position
    position = places[max(worth, key=worth.__getitem__)] if worth else said.item(0)
    text, sources = spell(corpus, _noun_phrase(corpus, position))
    return " ".join(word[0].upper() + word[1:] for word in text.split()), sources


def _noun_phrase(corpus: Corpus, position: int) -> range:
    """Return a word with its article and any adjective between, if it ends such a phrase."""
    phrases, terms, is_telling = corpus.phrases, corpus.terms, corpus.terms.is_telling
    ids = phrases.stream.take(range(position - 2, position + 2), mode="clip").tolist()
    far, near, word, after = (phrases.vocabulary[symbol] for symbol in ids)
    is_adjective = after not in STOPS and not terms.is_noun[terms.of_symbol[ids[2]]]
    is_adjective |= after in _AFTER_AN_ADJECTIVE
    if is_telling[ids[3]] or after == "-" or is_adjective:
        return range(position, position + 1)
    is_mismatched = far in ("a", "an") and word.endswith("s")  # "what a nuisance parents are"
    has_adjective = far in _ARTICLES and is_telling[ids[1]] and not is_mismatched
    back = 1 if near in _ARTICLES else 2 if has_adjective else 0
    return range(position - back, position + 1)
