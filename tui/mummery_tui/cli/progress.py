"""A progress bar on standard error, for terminals only."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

from mummery_engine.background import Progress, unreported


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Give a `Progress` whose bar appears at the first report and goes when the block ends."""
    if not sys.stderr.isatty():
        yield unreported
        return
    with ExitStack() as stack:
        bar = cache(lambda: stack.enter_context(_bar()))
        is_open = True

        def report(task: str, done: int, total: int) -> None:
            if is_open:  # a report may still be on its way when the block ends
                bar()(task, done, total)

        try:
            yield report
        finally:
            is_open = False


@contextmanager
def _bar() -> Iterator[Progress]:
    from rich import progress
    from rich.console import Console

    with progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as bar:
        row = bar.add_task("")
        yield lambda task, done, total: bar.update(
            row, description=task, completed=done, total=total or None
        )
