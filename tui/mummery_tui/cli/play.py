"""`mummery play`."""

from typing import Any

import click

from mummery_engine.settings import Settings
from mummery_tui.cli import options
from mummery_tui.cli.writing import write

_EXAMPLES = """\b
Examples:
  mummery play --cast pim,fenwick --ending sad
  mummery play --corpus wilde --output play.pdf
"""


@click.command(epilog=_EXAMPLES)
@options.scripts
@options.about
@options.cast
@options.ending
@options.batch
@click.pass_obj
def play(settings: Settings, /, **chosen: Any) -> None:
    """Print a short screenplay whose scenes follow a planned tale."""
    write(settings, settings.play, **chosen)
