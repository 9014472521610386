"""Puts a failure into words."""

import traceback
from contextlib import suppress
from pathlib import Path

from mummery_engine.errors import MummeryError


def explain(error: BaseException, folder: Path) -> str:
    """Return an expected failure's own message. Log a surprise in `folder`, and say where."""
    if isinstance(error, MummeryError):
        return str(error)
    message = f"Something unexpected went wrong: {error!r}."
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        with (folder / "errors.log").open("a", encoding="utf-8", errors="replace") as log:
            traceback.print_exception(error, file=log)
        return f"{message} The details are in {log.name}."
    return message
