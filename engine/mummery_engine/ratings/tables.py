"""A report as cells to display, as JSON and as CSV. None of them names a voter or a server."""

import csv
import io
import math
import re
from collections.abc import Sequence

import msgspec
from msgspec.structs import asdict

from mummery_engine.ratings.arms import Variant
from mummery_engine.ratings.records import SCORES
from mummery_engine.ratings.redacting import redacted
from mummery_engine.ratings.report import Report
from mummery_engine.ratings.results import Row
from mummery_engine.ratings.significance import p_in_table

HEADINGS = ("Method", "Pieces", "Votes", "Mean", "Range", "95% CI", "1–5", "Blind", "p")

_BARS = "·▁▂▃▄▅▆▇█"
_DISCORD_ID = re.compile(r"\d{17,}")  # longer than any seed
_SPREAD = {  # the fields of a row that take several columns of the CSV
    "settings": Variant.__struct_fields__,
    "interval": ("interval_low", "interval_high"),
    "histogram": tuple(f"votes_{score}" for score in SCORES),
}


def cells(row: Row) -> tuple[str, ...]:
    """Return what to show under `HEADINGS`. Blind counts votes, and p is after correction."""
    return (
        row.caption,
        f"{row.pieces:,}",
        f"{row.votes:,}",
        f"{row.mean:.2f}",
        f"{row.lowest}–{row.highest}",
        "{:.1f}–{:.1f}".format(*row.interval) if row.interval else "–",
        bars(row.histogram),
        f"{row.blind_votes:,}",
        "–" if row.p_holm is None else p_in_table(row.p_holm),
    )


def bars(histogram: Sequence[int]) -> str:
    """Return a histogram as one character a score. Only a count of zero has no bar."""
    tallest = max(*histogram, 1)
    return "".join(_BARS[math.ceil(count * (len(_BARS) - 1) / tallest)] for count in histogram)


def as_json(report: Report) -> bytes:
    """Return the whole report on one line, without the ids that a mention leaves in a subject."""
    anonymous = redacted(report, lambda text: _DISCORD_ID.sub("0", text))
    return msgspec.json.encode(anonymous) + b"\n"


def as_csv(report: Report) -> bytes:
    """Return the table, with a column for each setting, bound and score."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(name for field in Row.__struct_fields__ for name in _SPREAD.get(field, [field]))
    writer.writerows(map(_inert, _values(row)) for row in report.rows)
    return text.getvalue().encode()


def _values(row: Row) -> list[object]:
    spread = {
        "settings": asdict(row.settings).values(),
        "interval": row.interval or (None, None),
        "histogram": row.histogram,
    }
    return [part for field, value in asdict(row).items() for part in spread.get(field, [value])]


def _inert(value: object) -> object:
    """Return a cell that a spreadsheet won't run as a formula."""
    if isinstance(value, str) and value and not value[0].isalnum():
        return f"'{value}"
    return float(f"{value:.6g}") if isinstance(value, float) else value
