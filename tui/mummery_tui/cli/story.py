"""`mummery story`."""

from typing import Any, get_args

import click

from mummery_engine.requests import StoryMethod
from mummery_engine.settings import Settings
from mummery_tui.cli import options
from mummery_tui.cli.completion import complete_corpus
from mummery_tui.cli.writing import write

_EXAMPLES = """\b
Examples:
  mummery story --hero Ada --about "a ring" --ending happy
  mummery story --count 5 --output bedtime.pdf
"""


@click.command(epilog=_EXAMPLES)
@click.option(
    "--corpus",
    metavar="CORPUS",
    shell_complete=complete_corpus,
    help="A name, file or folder of tales.",
)
@click.option("--hero", type=options.phrase, metavar="NAME", help="What the hero is called.")
@options.about
@options.ending
@click.option(
    "--method",
    type=click.Choice(get_args(StoryMethod)),
    help="'planned', the usual one, follows a plot. 'classic' is the story paper's control.",
)
@options.batch
@click.pass_obj
def story(settings: Settings, /, **chosen: Any) -> None:
    """Print a new fairy tale."""
    write(settings, settings.story, **chosen)
