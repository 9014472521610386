"""The paper's permutation test, with the piece as the unit, and confidence intervals."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from mummery_engine.ratings.records import SCORES

PERMUTATIONS = 10_000
LEVEL = 0.05

Block = tuple[Sequence[float], Sequence[float]]
"""The mean votes of an arm's pieces and of the control's, which are alike in all else."""

_BATCH_VALUES = 200_000  # bounds the memory that one batch of permutations takes


def interval(means: Sequence[float]) -> tuple[float, float] | None:
    """Return Student's 95% interval for the mean of some pieces' means, within the scale.

    There is none when the pieces show no spread, since that would claim certainty.
    """
    if len(set(means)) < 2:
        return None
    from scipy.special import stdtrit

    centre = float(np.mean(means))
    error = np.std(means, ddof=1) / np.sqrt(len(means))
    margin = float(stdtrit(len(means) - 1, 1 - LEVEL / 2) * error)
    return max(centre - margin, SCORES[0]), min(centre + margin, SCORES[-1])


def compare(blocks: Sequence[Block]) -> tuple[float, float]:
    """Return an arm's lead over the control, and how often shuffling gives one as wide, either way.

    Pieces are shuffled only within their block, or an arm that was mostly tried on a well-liked
    corpus would take the credit for it. With one block this is the paper's test. The shuffles are
    seeded, so the same votes always give the same answer.
    """
    from scipy.stats import permutation_test

    pooled = [np.array(sorted(ours) + sorted(theirs)) for ours, theirs in blocks]
    scores = np.concatenate([means - means.mean() for means in pooled])
    block = np.repeat(np.arange(len(blocks), dtype=np.uint16), [len(means) for means in pooled])
    treated = np.concatenate(
        [[True] * len(ours) + [False] * len(theirs) for ours, theirs in blocks]
    )
    weight = sum(1 / (1 / len(ours) + 1 / len(theirs)) for ours, theirs in blocks)

    def width(order: NDArray[np.float64], axis: int) -> NDArray[np.float64]:
        places = order.astype(np.intp)
        regrouped = np.argsort(block[places], axis, kind="stable")
        drawn = np.take_along_axis(places, regrouped[..., treated], axis)
        leads: NDArray[np.float64] = scores[drawn].sum(axis)
        return np.abs(leads).round(9)  # so that the order of adding can't break a tie

    result = permutation_test(
        (np.arange(len(scores), dtype=float),),
        width,
        permutation_type="pairings",
        vectorized=True,
        n_resamples=PERMUTATIONS,
        batch=max(1, _BATCH_VALUES // len(scores)),
        alternative="greater",
        rng=np.random.default_rng(0),
    )
    return float(scores[treated].sum() / weight), float(result.pvalue)


def holm(p_values: Sequence[float]) -> list[float]:
    """Return p-values raised by Holm's step-down rule, in the order they were given."""
    order = np.argsort(p_values)
    raised = np.maximum.accumulate(np.sort(p_values) * np.arange(len(order), 0, -1))
    return [min(float(p), 1.0) for p in raised[np.argsort(order)]]
