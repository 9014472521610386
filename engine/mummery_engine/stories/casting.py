"""Fills a plan's roles with the corpus's people, creatures, things and places."""

from collections.abc import Mapping
from functools import cache
from random import Random
from typing import Literal

from msgspec import Struct

from mummery_engine.stories.lexicon import nouns_of
from mummery_engine.stories.planning import Plan, allowed
from mummery_engine.stories.vocabulary import Vocabulary

Pronoun = Literal["he", "she", "they", "it"]

GENDERS: tuple[Pronoun, ...] = ("he", "she")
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
    found: Plan, players: Mapping[str, Player], vocabulary: Vocabulary, rng: Random
) -> dict[str, Figure] | None:
    """Return a different figure for each role, or None if the nouns that fit run out."""
    hero = players.get("hero") or _stranger(found, vocabulary, rng)
    players = {**players, "hero": hero}
    choices = {role: _fitting(role, found, players.get(role)) for role in found.roles}
    # A tale reads best when its people can be told apart by their pronouns.
    alike = _gendered(hero.pronoun)
    other = _OPPOSITE.get(hero.pronoun) or rng.choice(GENDERS)
    figures = {}
    for role in sorted(choices, key=lambda role: (len(choices[role]), role)):
        noun = vocabulary.noun(choices[role], frozenset() if role in players else alike)
        if not noun:
            return None
        player = players.get(role, Player("", _pronoun(noun) or other))
        adjective = vocabulary.adjective(noun, role)
        figures[role] = Figure(role, noun, noun, adjective, player.pronoun, player.name)
    return figures


@cache
def is_being(role: str) -> bool:
    """Say whether a role is for a person or a creature."""
    return allowed(role) <= nouns_of("BEING")


@cache
def is_place(role: str) -> bool:
    """Say whether a role is for a place."""
    return allowed(role) <= nouns_of("PLACE")


def gender_of(noun: str) -> Pronoun | None:
    """Return "he" for a king, "she" for a witch, and None for a noun that could be either."""
    return next((pronoun for pronoun in GENDERS if noun in _gendered(pronoun)), None)


def _fitting(role: str, found: Plan, player: Player | None) -> frozenset[str]:
    nouns = found.limits.get(role, allowed(role))
    if player and len(nouns) > 1:
        nouns -= nouns_of("MALE FEMALE") - _gendered(player.pronoun)
    if is_place(role):
        return nouns
    return nouns.difference(*(event.bystanders for event in found.events)) or nouns


def _stranger(found: Plan, vocabulary: Vocabulary, rng: Random) -> Player:
    """Make up a hero, of the right gender if the user asked for, say, a milkmaid."""
    nouns = found.limits.get("hero", allowed("hero"))
    pronoun = rng.choice([each for each in GENDERS if nouns - _gendered(_OPPOSITE[each])])
    return Player(vocabulary.name(pronoun), pronoun)


def _gendered(pronoun: str) -> frozenset[str]:
    return nouns_of({"he": "MALE", "she": "FEMALE"}.get(pronoun, ""))


def _pronoun(noun: str) -> Pronoun | None:
    """Return the pronoun that a noun must take, or None for a person who could take either."""
    return gender_of(noun) or (None if noun in nouns_of("PERSON") else "it")
