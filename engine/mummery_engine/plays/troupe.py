"""Chooses the characters who act a play."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mummery_engine.errors import WritingError
from mummery_engine.plays.cues import thinned
from mummery_engine.scenes.stage import Stage

_CHORUS = re.compile(r"ALL|BOTH|EVERYONE|EVERYBODY|OMNES|.*VOICES?|.* (?:AND|&) .*")
_LARGEST = 6
_MOST_TURNS = 2_000  # looked at, to find a character's partners
_CLOSEST = 3  # partners of the hero, any of whom may be the companion


class Troupe(NamedTuple):
    """Characters with different names."""

    leads: list[int]  # the hero first. Each must have a role
    mate: int | None  # the hero's companion
    spares: list[int]

    @property
    def everyone(self) -> list[int]:
        """All who might act."""
        return self.leads + self.spares + ([] if self.mate is None else [self.mate])


def troupe_for(stage: Stage, named: Sequence[int]) -> Troupe:
    """Gather those who talk with the stage's first character. Two or more `named` are all."""
    actors = list(named) if len(named) > 1 else _colleagues(stage, named)[:_LARGEST]
    if len(actors) < 2:
        raise WritingError("This text has one speaker, and a play needs two. Add another script.")
    if len(actors) == 2:
        return Troupe(actors, None, [])
    leads = len(actors) - 1 if len(named) > 1 else 2
    return Troupe(actors[:leads], actors[leads], actors[leads + 1 :])


def _colleagues(stage: Stage, named: Sequence[int]) -> list[int]:
    """Return the hero and others. In a blend the foil comes from another corpus."""
    companies = stage.corpus.cast.companies
    company = _company(stage, stage.cast[0])
    sizes = np.diff(stage.corpus.cast.turn_starts)[company].astype(float) ** 2
    hero = named[0] if named else int(stage.rng.choice(company, p=sizes / sizes.sum()))
    visitors = [who for who in stage.cast if companies[who] != companies[hero]]
    partners = _partners(stage, hero)
    partners[:_CLOSEST] = stage.rng.permutation(partners[:_CLOSEST]).tolist()
    by_name: dict[str, int] = {}
    for who in [hero, *visitors[:1], *partners[:1], *visitors[1:], *partners[1:], *company]:
        if who == hero or not _CHORUS.fullmatch(stage.name(who)):
            by_name.setdefault(stage.name(who), who)
    return list(by_name.values())


def _company(stage: Stage, who: int) -> list[int]:
    """Return those who appear in the same works as a character, the largest part first."""
    cast = stage.corpus.cast
    members: list[int] = np.flatnonzero(cast.companies == cast.companies[who]).tolist()
    return sorted(members, key=lambda member: -cast.characters[member].speeches)


def _partners(stage: Stage, who: int) -> list[int]:
    """Return those who speak just before or after a character, the most frequent first."""
    cast = stage.corpus.cast
    own = thinned(cast.turns_of(who), _MOST_TURNS)
    beside = cast.of_turn.take([own - 1, own + 1], mode="clip")
    others, counts = np.unique(beside[beside != who], return_counts=True)
    ranked = others[np.argsort(-counts, kind="stable")]
    partners: list[int] = ranked[cast.companies[ranked] == cast.companies[who]].tolist()
    return partners
