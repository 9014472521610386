"""Sets out the results as Markdown."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from benchmarks.features import Feature
from benchmarks.measuring import Cell, Interface, Timing

_LEGEND = """\
Milliseconds at {sizes} words: the median of the calls after the first, over consecutive seeds. \
A long compile, import, export or experiment is run once. A lone figure doesn't depend on the \
text. A blank is not offered, and a dash was not run."""
_FIRST_CALLS = """\
First calls that take over twice as long as later ones, and 100 ms more. They load or compile \
whatever no earlier row or column has."""
_NOTABLE_RATIO = 2
_NOTABLE_SECONDS = 0.1


@dataclass(frozen=True)
class Run:
    """What was measured at one size."""

    words: int
    made_of: str
    features: Sequence[Feature]
    cells: dict[Interface, dict[str, Cell]]  # by the feature's name


def as_markdown(runs: Sequence[Run]) -> str:
    """Return the texts, the usual times, and the first calls that differ from them."""
    names = [feature.name for feature in runs[0].features]
    sizes = " / ".join(f"{run.words:,}" for run in runs)
    blocks = [_texts(runs), _LEGEND.format(sizes=sizes), _times(runs, names, lambda t: t.usual)]
    if slower := [name for name in names if _starts_slowly(runs, name)]:
        blocks += [_FIRST_CALLS, _times(runs, slower, lambda timing: timing.first, notable=True)]
    return "\n\n".join(blocks)


def _texts(runs: Sequence[Run]) -> str:
    weighed = [interface for interface in runs[0].cells if interface.is_library]
    rows = (
        [f"{run.words:,}", run.made_of, *(_peak(run.cells[each].values()) for each in weighed)]
        for run in runs
    )
    return _table(
        ["Words", "Made of", *(f"Peak in compiling: {each.title}" for each in weighed)], rows
    )


def _peak(cells: Iterable[Cell]) -> str:
    peak = next((cell.peak for cell in cells if isinstance(cell, Timing) and cell.peak), None)
    if peak is None:
        return "–"
    alone, together = f"{peak.alone:,.0f} MB", f"{peak.with_helpers:,.0f} MB"
    return alone if alone == together else f"{alone}; {together} with its helper processes"


def _times(
    runs: Sequence[Run],
    names: Sequence[str],
    seconds: Callable[[Timing], float],
    notable: bool = False,
) -> str:
    def entry(interface: Interface, name: str) -> str:
        cells = _across(runs, interface, name)
        if notable and not any(map(_is_notable, cells)):
            return ""
        return " / ".join(
            _milliseconds(seconds(cell)) if isinstance(cell, Timing) else cell for cell in cells
        )

    interfaces = list(runs[0].cells)
    rows = ([name, *(entry(interface, name) for interface in interfaces)] for name in names)
    return _table(["", *(interface.title for interface in interfaces)], rows)


def _across(runs: Sequence[Run], interface: Interface, name: str) -> list[Cell]:
    return [run.cells[interface][name] for run in runs if name in run.cells[interface]]


def _starts_slowly(runs: Sequence[Run], name: str) -> bool:
    return any(_is_notable(cell) for each in runs[0].cells for cell in _across(runs, each, name))


def _is_notable(cell: Cell) -> bool:
    return isinstance(cell, Timing) and cell.first > max(
        _NOTABLE_RATIO * cell.usual, cell.usual + _NOTABLE_SECONDS
    )


def _milliseconds(seconds: float) -> str:
    """Keep three figures at most."""
    rounded = float(f"{seconds * 1e3:.3g}")
    return f"{rounded:,.1f}" if rounded < 10 else f"{rounded:,.0f}"


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    ruled = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(row)} |" for row in ruled)
