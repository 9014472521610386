"""The turns that a scene could use next, with what each would cost and bring.

Costs throughout the method share one scale: 10 is about a tenth of a point of a scene's rating.
"""

from collections.abc import Sequence

import numpy as np

from mummery_engine.corpus.arrays import Array, distinct
from mummery_engine.corpus.turns import EASY_WORDS, FULL_SPEECH
from mummery_engine.scenes.casting import is_small_part
from mummery_engine.scenes.stage import Stage

_OWN_TURNS = 500  # for each character, however large the corpus
_AROUND = 60
_AROUND_A_SMALL_PART = 240
_AHEAD = 50  # turns, beyond those that the stage's leeway gives
_MENTIONS = 40
_TO_A_MENTION = np.arange(3)  # turns back

_WORTH_OF_A_WORD = 0.3  # or the method would drift to "Yes." and "No."
_EACH_HARD_WORD = 0.06
_WORDLESS = 6.0
_EACH_FLAW = 2.0
_PER_NAT = 0.65  # plain words are easier to follow out of their place
_PER_DOUBLING = 1.5
_BACKWARDS = 2.5
_SMALL_LOAN, _LARGE_LOAN = 1.5, 6.0

PER_EDIT = 0.45
"""What the costs of rewording count for in choosing passages. Readers mind them less than joins."""

FOREIGN = 10.0
"""What it costs a character to say a line from another company."""


def gather(stage: Stage, voices: Sequence[int], reach: int, more: Array | None = None) -> Array:
    """Return free turns in order: those of `voices` near the scene, and others to borrow."""
    cast, count = stage.corpus.cast, len(stage.corpus.turns.lines)
    found = [np.zeros(0, int) if more is None else more]
    for who in voices:
        own = cast.turns_of(who)
        centre = min(int(own.searchsorted(np.int32(stage.near))), len(own) - 1)
        low = max(centre - reach * _OWN_TURNS // 2, 0)
        found.append(own[low : low + reach * _OWN_TURNS])
        span = reach**2 * (_AROUND_A_SMALL_PART if is_small_part(stage.corpus, who) else _AROUND)
        found.append(np.arange(max(own[centre] - span, 0), min(own[centre] + span, count)))
    around = neighbourhood(stage, reach)
    found.append(np.arange(around.start, around.stop))
    if len(stage.mentions):
        drawn = stage.rng.choice(stage.mentions, _MENTIONS)
        holders = stage.corpus.turns.at(drawn)
        found.append((holders[:, None] - _TO_A_MENTION).ravel())
    turns = distinct(np.concatenate(found).clip(0, count - 1))
    free: Array = turns[stage.is_free(turns)]
    return free


def neighbourhood(stage: Stage, reach: int = 1) -> range:
    """Return the turns that a scene from here would most likely use."""
    behind, ahead = stage.leeway, 2 * stage.leeway + _AHEAD
    count = len(stage.corpus.turns.lines)
    return range(max(stage.near - reach * behind, 0), min(stage.near + reach * ahead, count))


def hardship(stage: Stage, cuts: Array | int, turns: Array) -> Array:
    """Return the cost of speeches that are very long, broken, or hard to reword."""
    known = stage.corpus.turns
    words = known.words[cuts, turns]
    costs: Array = (
        PER_EDIT * known.effort[cuts, turns]
        + _EACH_FLAW * known.flaws[cuts, turns]
        + _EACH_HARD_WORD * (words - EASY_WORDS).clip(0)
        + _WORDLESS * (words == 0)
    )
    return costs


def strain(stage: Stage, cut: int, turns: Array) -> Array:
    """Return that, with what it costs in a passage for speeches to be short or odd."""
    words = stage.corpus.turns.words[cut].take(turns)
    costs: Array = (
        hardship(stage, cut, turns)
        + stage.flow * _PER_NAT * stage.corpus.oddness[cut].take(turns)
        - (1 + stage.flow) / 2 * _WORTH_OF_A_WORD * words.clip(0, FULL_SPEECH)
    )
    return costs


def borrowing(stage: Stage, voices: Sequence[int], turns: Array) -> Array:
    """Return the least cost at which one of `voices` can say each turn."""
    speakers = stage.corpus.cast.of_turn.take(turns)
    companies = stage.corpus.cast.companies.take(speakers)
    costs = np.full(turns.shape, FOREIGN)
    for who in voices:
        character = stage.corpus.cast.characters[who]
        lent = np.where(companies == character.company, loan(stage, who), FOREIGN)
        costs = np.minimum(costs, np.where(speakers == who, 0, lent))
    return costs


def loan(stage: Stage, who: int) -> float:
    """Return what it costs a character to say a line of someone else in their company."""
    return _SMALL_LOAN if is_small_part(stage.corpus, who) else _LARGE_LOAN


def term_weights(stage: Stage, terms: Array) -> Array:
    """Return how much it means for two lines to share each term. The cast's names mean nothing."""
    known = stage.corpus.terms
    weights = known.weights(terms)
    for name in known.lookup(stage.names):
        weights[terms == name] = 0
    return weights


def recalled(stage: Stage, turns: Array) -> Array:
    """Return the weight of the terms that each turn shares with the scene so far."""
    terms = stage.corpus.terms
    uses, owners = terms.of_lines(stage.corpus.turns.lines.take(turns))
    own = terms.uses.take(uses)
    return np.bincount(owners, term_weights(stage, own) * stage.memory.take(own), len(turns))


def distance(stage: Stage, turns: Array) -> Array:
    """Guess the cost of jumping to some turns from where the scene is."""
    apart = (np.abs(turns - stage.near) - stage.leeway).clip(stage.gap + 1) / (stage.gap + 1)
    costs: Array = _PER_DOUBLING * np.log2(apart) + _BACKWARDS * (turns < stage.near - stage.leeway)
    return costs
