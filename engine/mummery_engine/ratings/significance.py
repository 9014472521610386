"""The paper's permutation test, with the piece as the unit, and confidence intervals."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from mummery_engine.ratings.records import SCORES

PERMUTATIONS = 10_000
LEVEL = 0.05

Block = tuple[Sequence[float], Sequence[float]]
"""The mean votes of an arm's pieces and of the control's, which are alike in all else."""

_TIE = 1e-9  # so that the order of adding can't break a tie
_SMALLEST_SHOWN = 0.001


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
    rng = np.random.default_rng(0)
    lead, shuffled = 0.0, np.zeros(PERMUTATIONS)
    for ours, theirs in blocks:
        pooled = np.array([*ours, *theirs])
        scores = pooled - pooled.mean()
        lead += scores[: len(ours)].sum()
        shuffled += _drawn_totals(scores, len(ours), rng)
    weight = sum(1 / (1 / len(ours) + 1 / len(theirs)) for ours, theirs in blocks)
    as_wide = np.count_nonzero(np.abs(shuffled) >= abs(lead) - _TIE)
    return float(lead / weight), float((as_wide + 1) / (PERMUTATIONS + 1))


def _drawn_totals(
    scores: NDArray[np.float64], size: int, rng: np.random.Generator
) -> NDArray[np.float64]:
    """Return the total of the first `size` scores after each shuffle.

    Mean votes take few values, so it is far quicker to draw how many of each come first.
    """
    values, counts = np.unique(scores, return_counts=True)
    return rng.multivariate_hypergeometric(counts, size, PERMUTATIONS) @ values


def holm(p_values: Sequence[float]) -> list[float]:
    """Return p-values raised by Holm's step-down rule, in the order they were given."""
    order = np.argsort(p_values)
    raised = np.maximum.accumulate(np.sort(p_values) * np.arange(len(order), 0, -1))
    return [min(float(p), 1.0) for p in raised[np.argsort(order)]]


def p_in_words(p: float) -> str:
    """Return a p-value for a sentence, such as "p = 0.042"."""
    return f"p < {_SMALLEST_SHOWN}" if p < _SMALLEST_SHOWN else f"p = {p:.3f}"


def p_in_table(p: float) -> str:
    """Return a p-value for a narrow column."""
    return f"<{_SMALLEST_SHOWN}" if p < _SMALLEST_SHOWN else f"{p:.3f}"
