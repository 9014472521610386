"""Gives the lines of absent characters to those on stage."""

from mummery_engine.scenes import pool
from mummery_engine.scenes.stage import Stage

_EACH_LENDER = 8.0
_OTHER_PRONOUN = 1.5
_JUST_SPOKE = 0.3
_TALKING_TO_ONESELF = 8.0


def recast_lines(stage: Stage, speakers: tuple[int, ...]) -> tuple[tuple[int, ...], float]:
    """Return who says each speech of a passage, and the cost.

    Newcomers keep their own lines while there are seats. The rest go first to those without a line.
    """
    newcomers = [who for who in dict.fromkeys(speakers) if who not in stage.cast]
    cast, lenders = stage.cast + newcomers[: stage.seats], newcomers[stage.seats :]
    idle = [who for who in cast if who not in speakers]
    parts, cost = {}, 0.0
    for lender in lenders:
        lines = speakers.count(lender)
        misfits = {who: _misfit(stage, who, lender, lines) for who in idle or cast}
        parts[lender] = who = min(misfits, key=misfits.__getitem__)
        cost += _EACH_LENDER + misfits[who] + _TALKING_TO_ONESELF * (not idle)
        idle = [other for other in idle if other != who]
    return tuple(parts.get(who, who) for who in speakers), cost


def _misfit(stage: Stage, who: int, lender: int, lines: int) -> float:
    own, other = (stage.corpus.cast.characters[place] for place in (who, lender))
    loan = pool.loan(stage, who) if own.company == other.company else pool.FOREIGN
    is_ready = who in stage.owes_speech or who != stage.last_speaker
    is_unlike = own.pronoun != other.pronoun
    return lines * loan + _OTHER_PRONOUN * is_unlike + _JUST_SPOKE * (not is_ready)
