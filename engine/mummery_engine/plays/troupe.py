"""Chooses the characters who act a play."""

from collections.abc import Sequence

import numpy as np

from mummery_engine.errors import WritingError
from mummery_engine.scenes.stage import Stage

_LARGEST = 4


def troupe(stage: Stage, named: Sequence[int]) -> list[int]:
    """Return the hero, then the other roles' players. Of three or more, the last is the companion.

    Two or more `named` characters are the whole troupe, in the order given.
    """
    if len(named) > 1:
        return list(named)
    hero, *others = stage.cast
    by_name = {stage.name(hero): hero}
    companies = stage.corpus.cast.companies
    visitors = [who for who in others if companies[who] != companies[hero]]
    partners = _partners(stage, hero)
    if len(partners) >= _LARGEST:
        partners[:_LARGEST] = stage.rng.permutation(partners[:_LARGEST]).tolist()
    for who in [*visitors[:1], *partners[:1], *visitors[1:], *partners[1:], *others]:
        by_name.setdefault(stage.name(who), who)
    chosen = list(by_name.values())[:_LARGEST]
    if len(chosen) < 2:
        raise WritingError("This text has one speaker, and a play needs two. Add another script.")
    return chosen


def _partners(stage: Stage, who: int) -> list[int]:
    """Return those who speak just before or after a character, the most frequent first."""
    cast = stage.corpus.cast
    beside = cast.of_turn.take(cast.turns_of(who) + np.array([[-1], [1]]), mode="clip")
    others, counts = np.unique(beside[beside != who], return_counts=True)
    ranked = others[np.argsort(-counts, kind="stable")]
    partners: list[int] = ranked[cast.companies[ranked] == cast.companies[who]].tolist()
    return partners
