"""Amounts drawn in text."""

from textual.content import Content
from textual.style import Style


def bar(share: float, width: int, colour: str = "$primary") -> Content:
    """Return a track that is filled to `share`. Its weight shows the level without colour too."""
    filled = round(min(max(share, 0), 1) * width)
    return Content.assemble(("━" * filled, colour), ("─" * (width - filled), "$foreground 20%"))


def progress(task: str, done: int, total: int) -> Content:
    """Return a report from the engine as one row."""
    if not total:
        return Content(f"{task}…")
    return Content.assemble(
        bar(done / total, 16), f" {done / total:.0%} ", (task, "$foreground-muted")
    )


def stars(score: int | None) -> Content:
    """Return five stars, each of which rates the piece when it is clicked."""
    return Content.assemble(
        *(
            Content.styled("★ " if star <= (score or 0) else "☆ ", "$text-primary").stylize(
                Style.from_meta({"@click": f"screen.rate({star})"})
            )
            for star in range(1, 6)
        )
    )
