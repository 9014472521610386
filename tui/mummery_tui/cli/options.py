"""Options that several commands share. Ranges and choices are read from the request types."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

import click
from msgspec import Meta

from mummery_engine.export.formats import SUFFIXES
from mummery_engine.folders import user_folders
from mummery_engine.library.locating import BUNDLED
from mummery_engine.library.stored import stored_names
from mummery_engine.requests import Ending, Seed

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

MAX_COUNT = 100_000

Decorator = Callable[[Callable[..., None]], Callable[..., None]]


def range_of(annotated: Any) -> click.IntRange:
    """Return the range that a request's type allows."""
    limits: Meta = get_args(annotated)[1]
    return click.IntRange(limits.ge, limits.le)


def complete_corpus(
    _ctx: click.Context, _parameter: click.Parameter, typed: str
) -> list["CompletionItem"]:
    """Offer the installed names that fit, or else files."""
    from click.shell_completion import CompletionItem

    names = dict.fromkeys([*BUNDLED, *stored_names(user_folders())])
    fitting = [CompletionItem(name) for name in names if name.startswith(typed)]
    return fitting or [CompletionItem(typed, type="file")]


def _names(_ctx: click.Context, _parameter: click.Parameter, lists: tuple[str, ...]) -> Any:
    names = (name.strip() for each in lists for name in each.split(","))
    return tuple(filter(None, names))


def _together(*options: Decorator) -> Decorator:
    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


scripts = click.option(
    "--corpus",
    multiple=True,
    metavar="CORPUS",
    shell_complete=complete_corpus,
    help="A name, file or folder of scripts. Repeat it to blend several.",
)
about = click.option("--about", metavar="TEXT", help="A subject to steer towards.")
cast = click.option(
    "--cast", multiple=True, callback=_names, metavar="A,B", help="The characters who take part."
)
ending = click.option("--ending", type=click.Choice(get_args(Ending)), help="How it turns out.")

destination = _together(
    click.option(
        "-o",
        "--output",
        type=click.Path(dir_okay=False, readable=False, writable=True, path_type=Path),
        help="Write to this file, in the format of its extension.",
    ),
    click.option(
        "--format",
        type=click.Choice(list(SUFFIXES), case_sensitive=False),
        help="The format to write, whatever the extension.  [default: text]",
    ),
)

batch = _together(
    click.option("--seed", type=range_of(Seed), metavar="N", help="Replay the piece of this seed."),
    click.option(
        "--count",
        type=click.IntRange(1, MAX_COUNT),
        default=1,
        metavar="N",
        help="Write this many, with seeds that count up.",
    ),
    destination,
)
