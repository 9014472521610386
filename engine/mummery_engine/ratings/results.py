"""The paper's Table 1, worked out from each piece's votes."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from mummery_engine.ratings.arms import CONTROL, Arm, Variant
from mummery_engine.ratings.records import SCORES
from mummery_engine.ratings.significance import LEVEL, compare, holm, interval

FEWEST_PIECES = 5
"""A test needs this many blind-rated pieces on each side. With 3, no result could reach 5%."""


class Rated(NamedTuple):
    """The votes on one piece."""

    arm: Arm
    block: tuple[str, int]  # its corpus and length: only pieces that share both are compared
    histogram: Sequence[int]
    blind_votes: int
    blind_mean: float | None


class Row(Struct, frozen=True, kw_only=True):
    """One method and setting. Means are over pieces, so a popular piece counts only once."""

    label: str
    kind: str
    method: str
    settings: Variant
    control: bool
    pieces: int
    votes: int
    mean: float
    lowest: int
    highest: int
    interval: tuple[float, float] | None
    histogram: tuple[int, ...]
    blind_pieces: int
    blind_votes: int
    blind_mean: float | None
    difference: float | None = None  # from the control. This and the rest use blind votes only.
    p_value: float | None = None
    p_holm: float | None = None
    significant: bool | None = None

    @property
    def caption(self) -> str:
        """The label, with a mark if it is the control's."""
        return f"{self.label} (control)" if self.control else self.label


def tabulate(rated: Iterable[Rated]) -> tuple[Row, ...]:
    """Return a row for each arm, the control first, tested against it where votes allow."""
    by_arm: dict[Arm, list[Rated]] = defaultdict(list)
    for piece in rated:
        by_arm[piece.arm].append(piece)
    rows = [
        _compared(_row(arm, pieces), pieces, by_arm.get(CONTROL, []))
        for arm, pieces in by_arm.items()
    ]
    return _corrected(sorted(rows, key=lambda row: (not row.control, row.kind, row.label)))


def _row(arm: Arm, pieces: list[Rated]) -> Row:
    histograms = np.array([piece.histogram for piece in pieces])
    means = (histograms @ SCORES / histograms.sum(axis=1)).tolist()
    histogram = tuple(histograms.sum(axis=0).tolist())
    given = [score for score, count in zip(SCORES, histogram, strict=True) if count]
    blind = [piece.blind_mean for piece in pieces if piece.blind_mean is not None]
    return Row(
        label=str(arm),
        kind=arm.kind,
        method=arm.method,
        settings=arm.variant,
        control=arm == CONTROL,
        pieces=len(pieces),
        votes=sum(histogram),
        mean=fmean(means),
        lowest=given[0],
        highest=given[-1],
        interval=interval(means),
        histogram=histogram,
        blind_pieces=len(blind),
        blind_votes=sum(piece.blind_votes for piece in pieces),
        blind_mean=fmean(blind) if blind else None,
    )


def _compared(row: Row, pieces: list[Rated], controls: list[Rated]) -> Row:
    ours, theirs = _blind_means(pieces), _blind_means(controls)
    shared = [(ours[block], theirs[block]) for block in sorted(ours.keys() & theirs.keys())]
    sizes = [sum(len(pair[side]) for pair in shared) for side in (0, 1)]
    if row.control or min(sizes) < FEWEST_PIECES:
        return row
    difference, p_value = compare(shared)
    return replace(row, difference=difference, p_value=p_value)


def _blind_means(pieces: list[Rated]) -> dict[tuple[str, int], list[float]]:
    by_block = defaultdict(list)
    for piece in pieces:
        if piece.blind_mean is not None:
            by_block[piece.block].append(piece.blind_mean)
    return by_block


def _corrected(rows: list[Row]) -> tuple[Row, ...]:
    tested = {place: row.p_value for place, row in enumerate(rows) if row.p_value is not None}
    for place, p_holm in zip(tested, holm(list(tested.values())), strict=True):
        rows[place] = replace(rows[place], p_holm=p_holm, significant=p_holm < LEVEL)
    return tuple(rows)
