"""`mummery completion`, and what it offers for a corpus or a path."""

import click
from click.shell_completion import CompletionItem, shell_complete

from mummery_engine.folders import user_folders
from mummery_engine.library.locating import BUNDLED
from mummery_engine.library.stored import stored_names

_EXAMPLES = """\b
Add one line to your shell's start-up file:
  eval "$(mummery completion bash)"    in ~/.bashrc
  eval "$(mummery completion zsh)"     in ~/.zshrc
  mummery completion fish | source     in ~/.config/fish/config.fish
"""


@click.command(epilog=_EXAMPLES)
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(ctx: click.Context, shell: str) -> None:
    """Print the script that gives a shell tab completion."""
    shell_complete(ctx.find_root().command, {}, "mummery", "_MUMMERY_COMPLETE", f"{shell}_source")


def complete_corpus(
    _ctx: click.Context, _parameter: click.Parameter, typed: str
) -> list[CompletionItem]:
    """Offer the installed names that fit, or else files."""
    names = dict.fromkeys([*BUNDLED, *stored_names(user_folders())])
    fitting = [CompletionItem(name) for name in names if name.startswith(typed)]
    return fitting or [CompletionItem(typed, type="file")]


def complete_path(
    ctx: click.Context, parameter: click.Parameter, typed: str
) -> list[CompletionItem]:
    """Offer files and folders."""
    return click.Path().shell_complete(ctx, parameter, typed)


def complete_collection(_ctx: click.Context, _parameter: click.Parameter, typed: str) -> list[str]:
    """Offer the names in the catalogue."""
    from mummery_engine.library.catalogue import catalogue

    return [name for name in catalogue() if name.startswith(typed)]
