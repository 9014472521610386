"""Checks the paper's findings against our results, and picks the best combinations."""

from collections.abc import Callable, Mapping
from itertools import product
from statistics import fmean

import numpy as np
from msgspec import Struct
from scipy.stats import permutation_test, rankdata

from mummery_engine.corpus.arrays import Array
from mummery_engine.experiment.grid import ATTEMPTS, COMBINATIONS, FILTERS, MATCHES, ORDERS, Cell
from mummery_engine.experiment.measures import Result
from mummery_engine.ratings.significance import LEVEL, p_in_words

SHORT = 4  # lines: the paper found most of its combinations to average fewer
_BEST = 10

Results = Mapping[Cell, Result]
Measure = Callable[[Result], float | None]


class Finding(Struct, frozen=True):
    """One of the paper's claims, and what this corpus shows."""

    claim: str
    held: bool | None  # None if there was nothing to measure
    evidence: str

    @property
    def verdict(self) -> str:
        """Whether it held, in words."""
        return {True: "Held", False: "Did not hold", None: "Not measurable"}[self.held]


def check_findings(results: Results) -> tuple[Finding, ...]:
    """Return a verdict on each finding that needs no readers."""
    return (
        _mostly_short(results),
        _scriptlist_longer(results),
        _by_order("Higher orders give shorter scripts", results, _length, -1, "{:.2f} lines"),
        _by_order("Higher orders copy more", results, _similarity, 1, "{:.1%} of windows copied"),
    )


def best_combinations(results: Results) -> tuple[Result, ...]:
    """Return the ten with the best sum of ranks for great length and low similarity."""
    rows = [results[cell] for cell in COMBINATIONS]
    by_length = rankdata([-_length(row) for row in rows])
    by_similarity = rankdata([1 if row.similarity is None else row.similarity for row in rows])
    places = np.lexsort((by_length, by_length + by_similarity))
    return tuple(rows[place] for place in places[:_BEST])


def _length(result: Result) -> float:
    return result.length or 0


def _similarity(result: Result) -> float | None:
    return result.similarity


def _mostly_short(results: Results) -> Finding:
    lengths = [_length(results[cell]) for cell in COMBINATIONS]
    short = sum(length < SHORT for length in lengths)
    return Finding(
        "Most filtered scripts average under four lines",
        2 * short > len(lengths),
        f"{short} of the {len(lengths)} combinations average under four lines. "
        f"Their means run from {min(lengths):.2f} to {max(lengths):.2f}.",
    )


def _scriptlist_longer(results: Results) -> Finding:
    byline, scriptlist = (
        np.array([_length(results[cell]) for cell in COMBINATIONS if cell.method == method])
        for method in FILTERS
    )
    held, test = _beyond_chance(scriptlist - byline)
    return Finding(
        "Scriptlist runs longer than byline",
        held,
        f"Scriptlist averages {scriptlist.mean():.2f} lines and byline {byline.mean():.2f}. {test}",
    )


def _by_order(claim: str, results: Results, measure: Measure, sign: int, form: str) -> Finding:
    """Set orders 3 and 4 together against order 2, as the paper does, other settings equal.

    `sign` is 1 if the claim is that the measure rises, and -1 if it falls. `form` formats a mean.
    """
    rows = [
        [measure(results[Cell(method, order, matches, attempts)]) for order in ORDERS]
        for method, matches, attempts in product(FILTERS, MATCHES, ATTEMPTS)
    ]
    table = np.array([row for row in rows if None not in row])
    if len(table) < 2:
        return Finding(claim, None, "Too few lines were eight words long.")
    held, test = _beyond_chance(sign * (table[:, 1:].mean(axis=1) - table[:, 0]))
    means = (
        f"Order {order}: {form.format(fmean(column))}."
        for order, column in zip(ORDERS, table.T, strict=True)
    )
    return Finding(claim, held, " ".join([*means, test]))


def _beyond_chance(gaps: Array) -> tuple[bool, str]:
    """Test whether the gaps between matched settings lean the paper's way."""
    p = permutation_test(
        [gaps], np.mean, permutation_type="samples", alternative="greater", random_state=0
    ).pvalue
    agreeing = sum(gap > 0 for gap in gaps)
    doubt = ", which chance could explain" if p >= LEVEL and gaps.mean() > 0 else ""
    evidence = f"{agreeing} of {len(gaps)} matched settings agree{doubt} ({p_in_words(p)})."
    return bool(p < LEVEL), evidence
