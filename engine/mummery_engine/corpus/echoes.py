"""What it means for a speech to take up a word of the one before."""

from collections.abc import Iterable

import numpy as np
from msgspec import Struct

from mummery_engine.corpus import english
from mummery_engine.corpus.arrays import Array
from mummery_engine.corpus.phrases import Phrases
from mummery_engine.corpus.terms import Terms

# Nats that a reader saves, rounded from a regression on SmolLM2's for 9,700 pairs of speeches.
_COMMON_NATS = 4.5  # to repeat a word that is commoner than this tells nothing
_FOR_A_SMALL_WORD = 0.6  # as a share
_A_NOUN = 1.0
_A_NAME = 7.0
_A_PRONOUN = 2.0

_PRONOUNS = (english.MALE_PRONOUNS, english.FEMALE_PRONOUNS, english.PLURAL_PRONOUNS)


class Echoes(Struct, frozen=True):
    """Symbols with one key echo each other: the forms of a word, or "she" and "her"."""

    keys: Array  # by symbol id
    nats: Array  # by key

    def of(self, symbols: Iterable[int]) -> set[int]:
        """Return the keys of some symbols."""
        return set(self.keys.take(list(symbols)).tolist())


def index_echoes(phrases: Phrases, terms: Terms) -> Echoes:
    """Weigh every word by its rarity and its kind."""
    keys = terms.of_symbol.copy()
    uses = np.bincount(keys, phrases.counts)
    rarity = (np.log(len(phrases.stream) / uses) - _COMMON_NATS).clip(0)
    nats = np.zeros(len(uses), np.float32)
    for marks, values in (
        (phrases.is_word, _FOR_A_SMALL_WORD * rarity),
        (terms.is_telling, rarity + _A_NOUN * terms.is_noun),
        (terms.is_telling & phrases.is_name, np.full(len(uses), _A_NAME)),
    ):
        nats[keys[marks]] = values[keys[marks]]
    for family in map(phrases.among, _PRONOUNS):
        keys[family] = keys[family.argmax()]
        nats[keys[family]] = _A_PRONOUN
    return Echoes(keys, np.rint(4 * nats) / 4)  # quarters add up the same everywhere
