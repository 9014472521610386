"""`mummery completion`."""

import click
from click.shell_completion import shell_complete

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
