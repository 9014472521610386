"""Gives the lines of absent characters to those on stage."""

from mummery_engine.scenes import pool
from mummery_engine.scenes.stage import Stage

_OTHER_PRONOUN = 1.5
_TALKING_TO_ONESELF = 8.0


def recast_lines(stage: Stage, speakers: tuple[int, ...]) -> tuple[tuple[int, ...], float]:
    """Return who says each speech of a passage, and the cost. Those without a line go first."""
    idle = [who for who in stage.cast if who not in speakers]
    parts, cost = {}, 0.0
    for lender in (who for who in dict.fromkeys(speakers) if who not in stage.cast):
        misfits = {who: _misfit(stage, who, lender) for who in idle or stage.cast}
        parts[lender] = who = min(misfits, key=lambda who: misfits[who] + pool.loan(stage, who))
        cost += misfits[who] if idle else _TALKING_TO_ONESELF
        idle = [other for other in idle if other != who]
    return tuple(parts.get(who, who) for who in speakers), cost


def _misfit(stage: Stage, who: int, lender: int) -> float:
    characters = stage.corpus.cast.characters
    is_unlike = characters[who].pronoun != characters[lender].pronoun
    is_ready = who in stage.owes_speech or who != stage.last_speaker
    return _OTHER_PRONOUN * is_unlike + 0.3 * (not is_ready)
