"""Finishes names and paths as they are typed."""

import asyncio
import os
from collections.abc import Callable, Iterable
from contextlib import suppress

from textual.suggester import Suggester


class Completer(Suggester):
    """Shows what a function would complete. It may read a folder, so it runs in a thread."""

    def __init__(self, complete: Callable[[str], str | None]) -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self._complete = complete

    async def get_suggestion(self, value: str) -> str | None:
        return await asyncio.to_thread(self._complete, value)


def complete_name(typed: str, names: Iterable[str]) -> str | None:
    """Return the name that was typed, or else the first that begins so, in any case."""
    fitting = [name for name in names if name.casefold().startswith(typed.casefold())]
    exact = (name for name in fitting if len(name) == len(typed))
    return next(exact, fitting[0]) if fitting else None


def complete_path(typed: str) -> str | None:
    """Return the first path that begins with what was typed. A folder ends in a separator."""
    folder, start = os.path.split(typed)
    with suppress(OSError, ValueError), os.scandir(os.path.expanduser(folder) or ".") as entries:  # noqa: PTH111
        names = [
            entry.name + os.sep * entry.is_dir()
            for entry in entries
            if start and entry.name.startswith(start) and entry.name.isprintable()
        ]
        return typed + min(names)[len(start) :] if names else None
    return None


def complete_last(typed: str, complete: Callable[[str], str | None]) -> str | None:
    """Complete the last item of a list with commas."""
    last = typed.rpartition(",")[2].lstrip()
    whole = complete(last) if last else None
    return typed.removesuffix(last) + whole if whole else None
