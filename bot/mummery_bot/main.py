"""The `mummery-bot` command."""

import os
from pathlib import Path

import click

from mummery_bot.tokens import read_token
from mummery_engine import MummeryError, load_settings

_EXAMPLES = """\b
Examples:
  export DISCORD_TOKEN=...              the token from Discord's developer portal
  mummery-bot                           run, and print the invite link
  mummery-bot --config shard-0.toml     run with other settings
  mummery corpus fetch wilde            give the bot another corpus
  mummery ratings                       see the votes that it has collected
"""


@click.command(
    epilog=_EXAMPLES,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.option(
    "--config",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Read settings from this file instead of the usual config.toml.",
)
@click.version_option(package_name="mummery", prog_name="mummery-bot")
def main(config: Path | None) -> None:
    """Run the Discord bot, which writes scenes and tales and collects votes on them.

    The token comes from the environment variable DISCORD_TOKEN. Stop it with Ctrl+C or SIGTERM.
    """
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our matrices are too small to gain
    try:
        settings, token = load_settings(config), read_token()
        from mummery_bot.running import run  # slow, so after the quick ways to fail

        run(settings, token)
    except MummeryError as error:
        raise click.ClickException(str(error)) from error
