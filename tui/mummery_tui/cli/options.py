"""Options that several commands share. Ranges and choices are read from the request types."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, get_args, get_type_hints

import click
from msgspec import Struct
from msgspec.structs import replace

from mummery_engine.export.formats import SUFFIXES
from mummery_engine.export.screenplay import one_line
from mummery_engine.requests import Cast, Corpora, Ending, Phrase, Seed
from mummery_tui.cli.completion import complete_corpus, complete_path

MAX_COUNT = 100_000

Decorator = Callable[[Callable[..., None]], Callable[..., None]]


def number(request: type[Struct], field: str, help: str) -> Decorator:
    """Make the option for a request's whole number. It gives None if it is left out."""
    limits = _range_of(get_type_hints(request, include_extras=True)[field])
    flag = "--" + field.replace("_", "-")
    usual = getattr(request(), field)
    return click.option(flag, type=limits, metavar="N", help=f"{help} Usually {usual}.")


def given(chosen: dict[str, Any]) -> dict[str, Any]:
    """Return the options that were not left out."""
    return {field: value for field, value in chosen.items() if value not in (None, ())}


def printed_as(*formats: str, help: str = "The format to print.") -> Decorator:
    """Make `--format` for a report, which is text unless one of `formats` is chosen."""
    choice = click.Choice(["text", *formats], case_sensitive=False)
    return click.option("--format", type=choice, default="text", show_default=True, help=help)


def _setting(table: str, key: str, metavar: str, help: str) -> Decorator:
    """Make an option that overrides a setting, so that the command has nothing to pass on."""

    def override(ctx: click.Context, _parameter: click.Parameter, value: str | None) -> None:
        if value and not ctx.resilient_parsing:
            ctx.obj = replace(ctx.obj, **{table: replace(getattr(ctx.obj, table), **{key: value})})

    return click.option(
        f"--{key}", metavar=metavar, help=help, callback=override, expose_value=False
    )


def any_path(typed: str) -> Path:
    """Convert a path that the engine will check. An empty one would mean the working folder."""
    if not typed:
        raise click.BadParameter("A path is empty. Name a file or a folder.")
    return Path(os.path.expanduser(typed))  # noqa: PTH111


def _new_file(typed: str) -> Path:
    path = any_path(typed)
    if not os.path.basename(typed) or os.path.isdir(path):  # noqa: PTH112, PTH119
        raise click.BadParameter(f"{typed} is a folder. Name a file in it.")
    return path


def phrase(typed: str) -> str:
    """Convert an option's text to one line of a length that a request allows."""
    try:
        # In an ASCII locale, other letters arrive as escaped bytes.
        text = one_line(typed.encode(errors="surrogateescape").decode())
    except UnicodeError as error:
        raise click.BadParameter("It has letters that this locale lacks. Use UTF-8.") from error
    if len(text) > _limits(Phrase).max_length:
        raise click.BadParameter(f"Use at most {_limits(Phrase).max_length} characters.")
    return text


def _names(
    _ctx: click.Context, _parameter: click.Parameter, lists: tuple[str, ...]
) -> tuple[str, ...]:
    names = [phrase(name.strip()) for each in lists for name in each.split(",") if name.strip()]
    return _at_most(Cast, tuple(names))


def _at_most(annotated: Any, values: tuple[str, ...]) -> tuple[str, ...]:
    if len(values) > _limits(annotated).max_length:
        raise click.BadParameter(f"Name at most {_limits(annotated).max_length}.")
    return values


def _range_of(annotated: Any) -> click.IntRange:
    return click.IntRange(_limits(annotated).ge, _limits(annotated).le)


def _limits(annotated: Any) -> Any:
    return get_args(annotated)[1]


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
    callback=lambda _ctx, _parameter, names: _at_most(Corpora, names),
    shell_complete=complete_corpus,
    help="A name, file or folder of scripts. Repeat it to blend several.",
)
about = click.option("--about", type=phrase, metavar="TEXT", help="A subject to steer towards.")
cast = click.option(
    "--cast", multiple=True, callback=_names, metavar="A,B", help="The characters who take part."
)
ending = click.option("--ending", type=click.Choice(get_args(Ending)), help="How it turns out.")
encoding = _setting("corpora", "encoding", "NAME", "The files' encoding, if it is not detected.")
mirror = _setting("corpora", "mirror", "URL", "A Gutenberg mirror, with {id} for the book's id.")

destination = _together(
    click.option(
        "-o",
        "--output",
        type=_new_file,
        metavar="FILE",
        shell_complete=complete_path,
        help="Write to this file, in the format of its extension.",
    ),
    click.option(
        "--format",
        type=click.Choice(list(SUFFIXES), case_sensitive=False),
        help="The format to write, whatever the extension.  [default: text]",
    ),
    _setting("export", "font", "FILE", "A TrueType font for a PDF."),
)

batch = _together(
    click.option(
        "--seed", type=_range_of(Seed), metavar="N", help="Replay the piece of this seed."
    ),
    click.option(
        "--count",
        type=click.IntRange(1, MAX_COUNT),
        default=1,
        metavar="N",
        help="Write this many, with seeds that count up.",
    ),
    destination,
    encoding,
)
