"""The paper's permutation test, with the piece as the unit, and confidence intervals."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from mummery_engine.ratings.records import SCORES

PERMUTATIONS = 10_000
LEVEL = 0.05

_BATCH_VALUES = 1_000_000  # bounds the memory that one batch of permutations takes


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


def compare(corpora: Sequence[tuple[Sequence[float], Sequence[float]]]) -> tuple[float, float]:
    """Return an arm's lead over the control, and its p-value, from their means on each corpus.

    Scores are measured from their own corpus's average, or an arm that was mostly tried on a
    well-liked corpus would take the credit for it. With one corpus this is the paper's test.
    """
    centres = [np.mean([*ours, *theirs]) for ours, theirs in corpora]
    treated, control = (
        np.concatenate([np.subtract(*pair) for pair in zip(side, centres, strict=True)])
        for side in zip(*corpora, strict=True)
    )
    gaps = [np.mean(ours) - np.mean(theirs) for ours, theirs in corpora]
    weights = [1 / (1 / len(ours) + 1 / len(theirs)) for ours, theirs in corpora]
    return float(np.average(gaps, weights=weights)), _permutation_p(treated, control)


def _permutation_p(treated: NDArray[np.float64], control: NDArray[np.float64]) -> float:
    """Return how often shuffled labels give a gap as wide, either way. The shuffles are seeded."""
    from scipy.stats import permutation_test

    result = permutation_test(
        (np.sort(treated), np.sort(control)),
        lambda first, second, axis: abs(first.mean(axis) - second.mean(axis)),
        vectorized=True,
        n_resamples=PERMUTATIONS,
        batch=max(1, _BATCH_VALUES // (len(treated) + len(control))),
        alternative="greater",
        rng=np.random.default_rng(0),
    )
    return float(result.pvalue)


def holm(p_values: Sequence[float]) -> list[float]:
    """Return p-values raised by Holm's step-down rule, in the order they were given."""
    order = np.argsort(p_values)
    raised = np.maximum.accumulate(np.sort(p_values) * np.arange(len(order), 0, -1))
    return [min(float(p), 1.0) for p in raised[np.argsort(order)]]
