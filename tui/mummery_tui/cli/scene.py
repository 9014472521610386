"""`mummery scene`."""

from typing import Any, get_args

import click

from mummery_engine.requests import SceneMethod, SceneRequest
from mummery_engine.settings import Settings
from mummery_tui.cli import options
from mummery_tui.cli.writing import write

_EXAMPLES = """\b
Examples:
  mummery scene --about "the parcel" --cast pim,fenwick
  mummery scene --corpus my-play.pdf --lines 30 --output scene.fountain
  mummery scene --corpus wilde --corpus marigold
  mummery scene --seed 7 --count 100 --format json
"""


@click.command(epilog=_EXAMPLES)
@options.scripts
@options.number(SceneRequest, "lines", "The length of the scene.")
@options.about
@options.cast
@click.option(
    "--method",
    type=click.Choice(get_args(SceneMethod)),
    help="'reply', the usual one, writes a conversation. The rest are the script paper's controls.",
)
@options.number(SceneRequest, "order", "Words of context in the chain.")
@options.number(
    SceneRequest, "matches", "Topic words that a line must share, for byline and scriptlist."
)
@options.number(SceneRequest, "attempts", "Tries at each line, for byline and scriptlist.")
@options.number(SceneRequest, "max_copy", "The most words in a row that may come from the corpus.")
@click.option("--critic/--no-critic", default=None, help="Let a small language model pick lines.")
@options.batch
@click.pass_obj
def scene(settings: Settings, /, **chosen: Any) -> None:
    """Print a new scene in the voices of a script."""
    write(settings, settings.scene, **chosen)
