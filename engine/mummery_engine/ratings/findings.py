"""Says in words what the tests against the control show."""

from collections.abc import Iterator, Sequence

from mummery_engine.plurals import counted
from mummery_engine.ratings.results import FEWEST_PIECES, Row
from mummery_engine.ratings.significance import p_in_words


def findings_of(rows: Sequence[Row]) -> Iterator[str]:
    """Yield a verdict on each row that was tested, and say what the others lack."""
    if not rows:
        yield "No votes yet. Rate a piece with the keys 1 to 5 in the app, or on Discord."
        return
    tested = [row for row in rows if row.p_holm is not None]
    untested = sum(row.blind_pieces > 0 and row.p_holm is None and not row.control for row in rows)
    yield from map(_verdict, tested)
    if untested or not tested:
        which = counted(untested, "other method") if tested else "any method"
        yield (
            f"Too few blind votes to compare {which} with the control. A test needs "
            f"{FEWEST_PIECES} blind-rated pieces of a method, and {FEWEST_PIECES} of the control "
            "that match them in corpus and length."
        )


def _verdict(row: Row) -> str:
    assert row.difference is not None
    assert row.p_holm is not None
    p = p_in_words(row.p_holm)
    if not row.significant:
        return f"{row.label}: no difference from the control shown ({row.difference:+.2f}, {p})."
    side = "above" if row.difference > 0 else "below"
    return f"{row.label}: rated {abs(row.difference):.2f} points {side} the control ({p})."
