"""The entry point. It loads only the subcommand that was asked for, and presents failures."""

import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from mummery_engine.errors import MummeryError
from mummery_engine.settings import load_settings
from mummery_tui.leaving import INTERRUPTED
from mummery_tui.phrasing import harmless

_COMMANDS = ("scene", "story", "play", "corpus", "ratings", "experiment", "completion")

_EXAMPLES = """\b
Examples:
  mummery                                open the app
  mummery scene --about "the parcel"     print a scene
  mummery story --hero Ada               print a fairy tale
  mummery play --output play.pdf         save a screenplay
  mummery corpus add my-show scripts/    bring your own texts
"""


def _config_first(args: list[str]) -> list[str]:
    """Move `--config` and its file to the front. One that lacks a file is left alone to fail."""
    for start, argument in enumerate(args):
        if argument.partition("=")[0] == "--config":
            end = start + (1 if "=" in argument else 2)
            return args[start:end] + args[:start] + args[end:] if end <= len(args) else [argument]
    return args


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if name not in _COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"mummery_tui.cli.{name}"), name)
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Accept `--config` after a subcommand as well as before it."""
        return super().parse_args(ctx, _config_first(args))

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        if args[0] not in _COMMANDS and not ctx.resilient_parsing:
            ctx.fail(f"There is no command {args[0]!r}. Use one of {', '.join(_COMMANDS)}.")
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except MummeryError as error:
            raise click.ClickException(harmless(str(error))) from error
        except KeyboardInterrupt:
            click.echo("\nStopped.", err=True)
            ctx.exit(INTERRUPTED)


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    epilog=_EXAMPLES,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.option(
    "--config",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Read settings from this file instead of the usual config.toml.",
)
@click.version_option(package_name="mummery", prog_name="mummery")
@click.pass_context
def main(ctx: click.Context, config: Path | None) -> None:
    """Write new scenes and fairy tales from the texts you bring.

    With no command, opens the app, or prints a scene if there is no terminal.
    """
    ctx.obj = load_settings(config)
    if ctx.invoked_subcommand:
        return
    # The app draws on standard error.
    if all(stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        from mummery_tui.app.main import run

        run(ctx.obj)
    else:
        from mummery_tui.cli.scene import scene

        ctx.invoke(scene)
