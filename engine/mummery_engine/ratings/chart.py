"""A report as a picture that can be read on a phone."""

import io
import textwrap
import threading
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mummery_engine.plurals import counted
from mummery_engine.ratings.records import SCORES
from mummery_engine.ratings.report import Report
from mummery_engine.ratings.results import Row

_MOST_ROWS = 16
_CAPTION_WIDTH = 24  # characters
_NARROWEST_LABELLED = 0.06  # the share of a bar in which a digit fits
_COLOURS = ("#b35806", "#f1a340", "#d9d9d9", "#998ec3", "#542788")  # ColorBrewer's PuOr, in part
_drawing = threading.Lock()  # Matplotlib is not thread-safe


def draw_chart(report: Report) -> bytes:
    """Return a PNG of each method's mean and its share of each score."""
    shown = sorted(report.rows, key=lambda row: (not row.control, -row.votes))[:_MOST_ROWS]
    rows = sorted(shown, key=lambda row: row.mean)
    image = io.BytesIO()
    with _drawing:
        figure = Figure(figsize=(8, 1.7 + 0.6 * len(rows)), layout="constrained")
        figure.suptitle(_title(report, len(rows)), fontweight="bold", fontsize=14)
        if rows:
            means, shares = figure.subplots(1, 2, sharey=True, width_ratios=(3, 2))
            _draw_means(means, rows)
            _draw_shares(shares, rows)
        figure.savefig(image, format="png", dpi=120)
    return image.getvalue()


def _title(report: Report, shown: int) -> str:
    if not report.rows:
        return "No votes yet"
    part = f" (the {shown} most rated methods)" if shown < len(report.rows) else ""
    return f"Sensibility, from {counted(report.votes, 'vote')}{part}"


def _draw_means(axes: Axes, rows: Sequence[Row]) -> None:
    for place, row in enumerate(rows):
        colour = "dimgrey" if row.control else _COLOURS[-1]
        if row.interval:
            axes.hlines(place, *row.interval, color=colour, linewidth=2)
        axes.plot(row.mean, place, "o", color=colour, markersize=8)
        axes.text(row.mean, place + 0.17, f"{row.mean:.1f}", ha="center", color=colour)
    captions = [textwrap.fill(row.caption, _CAPTION_WIDTH) for row in rows]
    axes.set_yticks(range(len(rows)), captions, size=11, parse_math=False)
    axes.set(xlim=(0.8, 5.2), xticks=SCORES, xlabel="Mean, with 95% interval")
    axes.set(ylim=(-0.5, len(rows) - 0.4), axisbelow=True, frame_on=False)
    axes.grid(axis="x", color="gainsboro")
    axes.tick_params(length=0)


def _draw_shares(axes: Axes, rows: Sequence[Row]) -> None:
    shares = np.array([np.divide(row.histogram, row.votes) for row in rows]).T
    starts = shares.cumsum(axis=0) - shares
    for score, share, start, colour in zip(SCORES, shares, starts, _COLOURS, strict=True):
        drawn = axes.barh(range(len(rows)), share, height=0.55, left=start, color=colour)
        labels = [str(score) if width > _NARROWEST_LABELLED else "" for width in share]
        ink = "white" if score in (1, 5) else "black"
        axes.bar_label(drawn, labels, label_type="center", color=ink)
    axes.set(xlim=(0, 1), xticks=[], xlabel="Share of each score", frame_on=False)
    axes.tick_params(length=0)
