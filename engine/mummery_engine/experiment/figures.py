"""The paper's three figures."""

from io import BytesIO

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from mummery_engine.experiment.findings import SHORT, Results
from mummery_engine.experiment.grid import COMBINATIONS, CONTROLS, DEFAULT, FILTERS, ORDERS

_COLOURS: dict[str, str] = dict(zip(FILTERS, ("#2a6f97", "#c8553d"), strict=True))
_LENGTH = "Mean script length, in lines"


def draw_figures(results: Results) -> list[bytes]:
    """Return the figures as PNG files, in the paper's order."""
    return [_png(draw(results)) for draw in (_length_by_method, _length_by_order, _similarity)]


def _length_by_method(results: Results) -> Figure:
    figure, panels = _panels(rows=1, columns=len(FILTERS), across=_LENGTH, up="Combinations")
    for panel, method in zip(panels, FILTERS, strict=True):
        _histogram(panel, results, method, ORDERS).set_title(method)
    return figure


def _length_by_order(results: Results) -> Figure:
    figure, panels = _panels(len(FILTERS), len(ORDERS), across=_LENGTH, up="Combinations")
    settings = [(method, order) for method in FILTERS for order in ORDERS]
    for panel, (method, order) in zip(panels, settings, strict=True):
        _histogram(panel, results, method, (order,)).set_title(f"{method}, order {order}")
    return figure


def _similarity(results: Results) -> Figure:
    figure, panels = _panels(1, len(FILTERS), across="Markov order", up="8-word windows copied")
    for panel, method in zip(panels, FILTERS, strict=True):
        cells = [cell for cell in COMBINATIONS if cell.method == method]
        shares = np.array([results[cell].similarity for cell in cells], float)
        spread = np.tile(np.linspace(-0.12, 0.12, len(cells) // len(ORDERS)), len(ORDERS))
        orders = np.array([cell.order for cell in cells]) + spread
        panel.plot(orders, shares, "o", color=_COLOURS[method], alpha=0.7, label="a combination")
        plain = np.array([results[cell].similarity for cell in CONTROLS], float)
        panel.plot(ORDERS, plain, "_-", color="0.35", linewidth=1, label="plain")
        if (ours := results[DEFAULT].similarity) is not None:
            panel.axhline(ours, color="#3a7d44", linestyle="--", label=DEFAULT.method)
        panel.set(title=method, xticks=ORDERS, ylim=(-0.04, 1.04))
        panel.yaxis.set_major_formatter(PercentFormatter(1))
        panel.legend(frameon=False, loc="upper left")
    return figure


def _panels(rows: int, columns: int, across: str, up: str) -> tuple[Figure, list[Axes]]:
    figure = Figure(figsize=(9, 1.2 + 2.2 * rows), layout="constrained")
    figure.subplots(rows, columns, sharex=True, sharey=True)
    figure.supxlabel(across, fontsize="medium")
    figure.supylabel(up, fontsize="medium")
    for panel in figure.axes:
        panel.spines[["top", "right"]].set_visible(False)
    return figure, figure.axes


def _histogram(panel: Axes, results: Results, method: str, orders: tuple[int, ...]) -> Axes:
    lengths = {cell: results[cell].length or 0 for cell in COMBINATIONS}
    own = [lengths[cell] for cell in lengths if cell.method == method and cell.order in orders]
    edges = np.arange(1, max(*lengths.values(), SHORT) + 0.5, 0.25).tolist()
    panel.hist(own, edges, color=_COLOURS[method], edgecolor="white")
    panel.axvline(SHORT, color="0.35", linestyle=":")
    panel.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    return panel


def _png(figure: Figure) -> bytes:
    image = BytesIO()
    figure.savefig(image, format="png", dpi=150)
    return image.getvalue()
