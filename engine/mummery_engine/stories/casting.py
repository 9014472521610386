"""Fills a plan's roles with the corpus's people, creatures, things and places."""

from collections.abc import Mapping
from functools import cache
from random import Random
from typing import Literal

from msgspec import Struct

from mummery_engine.stories.lexicon import lexicon, nouns_of
from mummery_engine.stories.planning import Plan, allowed
from mummery_engine.stories.vocabulary import Vocabulary

Pronoun = Literal["he", "she", "they", "it"]

_GENDERS: tuple[Pronoun, ...] = ("he", "she")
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
    choices = {role: _fitting(role, found, players.get(role)) for role in found.roles}
    narrowest_first = sorted(choices, key=lambda role: (len(choices[role]), role))
    nouns = {role: vocabulary.noun(choices[role]) for role in narrowest_first}
    if not all(nouns.values()):
        return None
    hero = players.get("hero") or _hero(nouns, vocabulary, rng)
    other = _OPPOSITE.get(hero.pronoun) or rng.choice(_GENDERS)
    figures = {}
    for role, noun in nouns.items():
        player = hero if role == "hero" else players.get(role, Player("", _pronoun(noun) or other))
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


def first_names(pronoun: str) -> list[str]:
    """Return the listed names and titles that go with a pronoun."""
    return f"{lexicon().names[pronoun]} {lexicon().names[f'also_{pronoun}']}".split()


def _fitting(role: str, found: Plan, player: Player | None) -> frozenset[str]:
    nouns = found.limits.get(role, allowed(role))
    if player and len(nouns) > 1:
        nouns -= nouns_of({"he": "FEMALE", "she": "MALE"}.get(player.pronoun, "MALE FEMALE"))
    if is_place(role):
        return nouns
    return nouns.difference(*(event.bystanders for event in found.events)) or nouns


def _hero(nouns: Mapping[str, str], vocabulary: Vocabulary, rng: Random) -> Player:
    """Where the nouns leave it open, lean towards a pronoun that sets the hero apart."""
    foil = nouns.get("love") or nouns.get(rng.choice(("foe", "sage")), "")
    apart = _OPPOSITE.get(_pronoun(foil) or "")
    pronoun = _pronoun(nouns["hero"]) or apart or rng.choice(_GENDERS)
    return Player(vocabulary.name(pronoun), pronoun)


def _pronoun(noun: str) -> Pronoun | None:
    """Return the pronoun that a noun must take, or None for a person who could take either."""
    if noun in nouns_of("MALE"):
        return "he"
    if noun in nouns_of("FEMALE"):
        return "she"
    return None if noun in nouns_of("PERSON") else "it"
