"""Writes an experiment up: `results.csv`, the figures, and one page that needs no other file."""

import csv
from base64 import b64encode
from io import StringIO
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from msgspec import Struct

from mummery_engine.experiment.figures import draw_figures
from mummery_engine.experiment.findings import Finding, Results, best_combinations, check_findings
from mummery_engine.experiment.folder import Folder
from mummery_engine.experiment.grid import CONTROLS, DEFAULT, Plan
from mummery_engine.experiment.measures import Result
from mummery_engine.export.saving import save
from mummery_engine.export.text import as_text
from mummery_engine.pieces import Piece
from mummery_engine.ratings.blinding import speeches

_SAMPLES = 5


class Outcome(Struct, frozen=True):
    """A finished experiment."""

    results: tuple[Result, ...]
    findings: tuple[Finding, ...]
    best: tuple[Result, ...]
    samples: tuple[Piece, ...]  # for rating: each best cell's first five with two speeches or more
    report: Path


def write_up(plan: Plan, results: Results, folder: Folder) -> Outcome:
    """Draw conclusions from the results, and save them."""
    best = best_combinations(results)
    samples = tuple(script for row in best for script in _fit_to_rate(folder.scripts(row.cell)))
    findings, report = check_findings(results), folder.path / "report.html"
    outcome = Outcome(tuple(results.values()), findings, best, samples, report)
    save(folder.path / "results.csv", _table(plan, outcome).encode())
    figures = draw_figures(results)
    for number, figure in enumerate(figures, 1):
        save(folder.path / f"figure-{number}.png", figure)
    save(report, _page(plan, outcome, figures, folder).encode())
    return outcome


def _fit_to_rate(scripts: list[Piece]) -> list[Piece]:
    return [script for script in scripts if len(speeches(script)) > 1][:_SAMPLES]


def _table(plan: Plan, outcome: Outcome) -> str:
    rows = [_row(plan, result, outcome.best) for result in outcome.results]
    table = StringIO()
    writer = csv.DictWriter(table, list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    return table.getvalue()


def _row(plan: Plan, result: Result, best: tuple[Result, ...]) -> dict[str, object]:
    cell, length, similarity = result.cell, result.length, result.similarity
    return {
        "method": cell.method,
        "order": cell.order,
        "matches": cell.matches,
        "attempts": cell.attempts,
        "scripts": len(result.lengths),
        "mean_length": length and round(length, 4),
        "shortest": min(result.lengths, default=None),
        "longest": max(result.lengths, default=None),
        "windows": result.windows,
        "copied_windows": result.copied,
        "similarity": similarity and round(similarity, 4),
        "rank": best.index(result) + 1 if result in best else None,
        "first_seed": plan.first_seed(cell),
    }


def _page(plan: Plan, outcome: Outcome, figures: list[bytes], folder: Folder) -> str:
    loader = PackageLoader("mummery_engine.experiment", "")
    pages = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    shown = (outcome.best[0].cell, CONTROLS[0], DEFAULT)
    return pages.get_template("report.html").render(
        plan=plan,
        outcome=outcome,
        baselines=[row for row in outcome.results if row.cell in (*CONTROLS, DEFAULT)],
        figures=[b64encode(figure).decode() for figure in figures],
        examples={cell: as_text(first) for cell in shown for first in folder.scripts(cell)[:1]},
    )
