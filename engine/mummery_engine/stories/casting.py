"""Fills a plan's roles with the corpus's people, creatures, things and places."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Literal

from msgspec import Struct

from mummery_engine.stories.lexicon import lexicon, nouns_of
from mummery_engine.stories.planning import Limits, allowed
from mummery_engine.stories.vocabulary import Vocabulary

Pronoun = Literal["he", "she", "they", "it"]

_OPPOSITE: dict[str, Pronoun] = {"he": "she", "she": "he"}


class Player(Struct, frozen=True):
    """Someone whom the user puts in a tale."""

    name: str
    pronoun: Pronoun = "they"


class Figure(Struct, frozen=True):
    """Whoever or whatever fills a role."""

    role: str
    noun: str
    like: str  # a listed noun of the same kinds: itself, unless the user brought it
    adjective: str = ""
    pronoun: Pronoun = "it"
    name: str = ""


def cast(
    roles: Iterable[str],
    limits: Limits,
    players: Mapping[str, Player],
    vocabulary: Vocabulary,
    rng: Random,
) -> dict[str, Figure] | None:
    """Return a different figure for each role, or None if the nouns that fit run out."""
    choices = {role: _fitting(role, limits, players.get(role)) for role in roles}
    figures: dict[str, Figure] = {}
    for role in sorted(choices, key=lambda role: (len(choices[role]), role)):
        if not (noun := vocabulary.noun(choices[role])):
            return None
        player = players.get(role) or Player("", _pronoun(noun, role, figures, rng))
        name = player.name or (vocabulary.name(player.pronoun) if role == "hero" else "")
        adjective = vocabulary.adjective(noun, role)
        figures[role] = Figure(role, noun, noun, adjective, player.pronoun, name)
    return figures


def is_being(role: str) -> bool:
    """Say whether a role is for a person or a creature."""
    return allowed(role) <= nouns_of("BEING")


def is_place(role: str) -> bool:
    """Say whether a role is for a place."""
    return allowed(role) <= nouns_of("PLACE")


def first_names(pronoun: str) -> list[str]:
    """Return the listed names and titles that go with a pronoun."""
    return f"{lexicon().names[pronoun]} {lexicon().names[f'also_{pronoun}']}".split()


def _fitting(role: str, limits: Limits, player: Player | None) -> frozenset[str]:
    nouns = limits.get(role, allowed(role))
    if player is None:
        return nouns
    suited = nouns - nouns_of({"he": "FEMALE", "she": "MALE"}.get(player.pronoun, "MALE FEMALE"))
    return nouns if len(nouns) == 1 else suited


def _pronoun(noun: str, role: str, others: Mapping[str, Figure], rng: Random) -> Pronoun:
    """Where the noun leaves it open, lean towards telling people apart by their pronouns."""
    if noun in nouns_of("MALE"):
        return "he"
    if noun in nouns_of("FEMALE"):
        return "she"
    if noun not in nouns_of("PERSON"):
        return "it"
    rivals = ("love", "guest", "foe") if role == "hero" else ("hero",)
    rival = next((others[each] for each in rivals if each in others), None)
    if rival and rival.pronoun in _OPPOSITE and (rival.role != "foe" or rng.random() < 0.4):
        return _OPPOSITE[rival.pronoun]
    return rng.choice(list(_OPPOSITE.values()))
