"""Puts a failure into words."""

import traceback
from contextlib import suppress
from pathlib import Path

from textual.content import Content

from mummery_engine.errors import MummeryError
from mummery_tui.phrasing import harmless


def worded(error: MummeryError) -> Content:
    """Return an expected failure's message, in the colour of errors."""
    return Content.styled(harmless(str(error)), "$text-error")


def explain(error: BaseException, folder: Path) -> str:
    """Return an expected failure's own message. Log a surprise in `folder`, and say where."""
    if isinstance(error, MummeryError):
        return harmless(str(error))
    message = f"Something unexpected went wrong: {error!r}."
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        with (folder / "errors.log").open("a", encoding="utf-8", errors="replace") as log:
            traceback.print_exception(error, file=log)
        return f"{message} The details are in {log.name}."
    return message
