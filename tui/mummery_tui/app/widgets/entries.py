"""A stored piece as an entry in a list."""

from datetime import datetime

from textual.content import Content

from mummery_engine.ratings.records import Kept


def entry(kept: Kept, between: str = "\n") -> Content:
    """Return its rating and title, then when and from what it was written."""
    piece = kept.piece
    facts = [when(kept.created), piece.kind, *["edited"] * kept.edited, piece.corpus]
    return Content.assemble(
        (f"{kept.score}★ " if kept.score else "", "$text-primary"),
        (piece.title, "bold"),
        (between + " · ".join(facts), "$foreground-muted"),
    )


def when(moment: datetime) -> str:
    """Return a moment in local time, as briefly as is clear."""
    local = moment.astimezone()
    return local.strftime("%H:%M" if local.date() == datetime.now().date() else "%Y-%m-%d")
