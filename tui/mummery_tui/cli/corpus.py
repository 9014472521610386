"""`mummery corpus` and its subcommands."""

from pathlib import Path
from typing import Any

import click
import msgspec

from mummery_engine.export.formats import Format
from mummery_engine.settings import Settings
from mummery_tui.cli import options
from mummery_tui.cli.completion import complete_collection, complete_corpus, complete_path
from mummery_tui.cli.destination import Destination
from mummery_tui.cli.running import run, run_with_bar, tell

_EXAMPLES = """\b
Examples:
  mummery corpus add my-show season1/ pilot.pdf
  mummery corpus add bedtime tales.txt --tales
  mummery corpus show my-show
  mummery corpus alias my-show "THE HOUND=SANDOR"
  mummery corpus fetch wilde
  mummery corpus export my-show --output my-show.fountain
"""
_COUNTS = ("words", "speeches", "directions", "headings", "speakers", "tales")


def _pairs(
    _ctx: click.Context, _parameter: click.Parameter, pairs: tuple[str, ...]
) -> dict[str, str]:
    for pair in pairs:
        if "=" not in pair or not pair.partition("=")[0].strip():
            raise click.BadParameter(f"Write {pair!r} as OTHER=NAME, such as 'JON SNOW=JON'.")
    return dict(pair.split("=", 1) for pair in pairs)


_corpus = click.argument("corpus", shell_complete=complete_corpus)
_stored = click.argument("name", shell_complete=complete_corpus)
_tales = click.option("--tales", is_flag=True, help="The texts are tales, not scripts.")
_replace = click.option("--replace", is_flag=True, help="Overwrite a corpus of the same name.")
_as_json = options.printed_as("json")


@click.group(epilog=_EXAMPLES)
def corpus() -> None:
    """List, inspect, add, fetch and remove the texts to write from."""


@corpus.command("list")
@_as_json
@click.pass_obj
def list_(settings: Settings, format: str) -> None:
    """List what is installed and what can be fetched."""
    from mummery_tui.cli.summaries import print_entries

    entries = run(settings, lambda engine: engine.library.list())
    if format == "json":
        click.echo(msgspec.json.Encoder().encode_lines(entries), nl=False)
    else:
        print_entries(entries)


@corpus.command()
@_corpus
@_tales
@options.encoding
@_as_json
@click.pass_obj
def show(settings: Settings, corpus: str, tales: bool, format: str) -> None:
    """Show how a name, file or folder is understood."""
    from mummery_tui.cli.summaries import print_summary

    summary = run_with_bar(
        settings, lambda engine, bar: engine.library.show(corpus, bar, tales=tales)
    )
    fields = msgspec.structs.asdict(summary)
    if format == "json":
        click.echo(msgspec.json.encode({key: fields[key] for key in _COUNTS if key in fields}))
        tell(*summary.notes)
    elif "speakers" in fields:
        print_summary(
            summary, run_with_bar(settings, lambda engine, bar: engine.topics(corpus, bar))
        )
    else:
        print_summary(summary, topics=[])


@corpus.command()
@click.argument("name")
@click.argument(
    "paths",
    metavar="PATH...",
    nargs=-1,
    required=True,
    type=options.any_path,
    shell_complete=complete_path,
)
@_tales
@options.encoding
@click.option(
    "--alias",
    "aliases",
    multiple=True,
    callback=_pairs,
    metavar="OTHER=NAME",
    help="Read one speaker as another. Repeat it for more.",
)
@_replace
@click.pass_obj
def add(settings: Settings, /, name: str, paths: tuple[Path, ...], **chosen: Any) -> None:
    """Keep a copy of files and folders under a name."""
    from mummery_tui.cli.summaries import announce

    summary = run_with_bar(
        settings, lambda engine, bar: engine.library.add(name, paths, bar, **chosen)
    )
    announce("Added", summary)


@corpus.command()
@click.argument("source", shell_complete=complete_collection)
@click.option("--name", default="", metavar="NAME", help="Store it under this name.")
@_tales
@_replace
@options.mirror
@click.pass_obj
def fetch(settings: Settings, /, source: str, **chosen: Any) -> None:
    """Download a collection from the list, or any Project Gutenberg id."""
    from mummery_tui.cli.summaries import announce

    summary = run_with_bar(
        settings, lambda engine, bar: engine.library.fetch(source, bar, **chosen)
    )
    announce("Fetched", summary)


@corpus.command()
@_stored
@click.argument("aliases", metavar="OTHER=NAME...", nargs=-1, required=True, callback=_pairs)
@click.pass_obj
def alias(settings: Settings, name: str, aliases: dict[str, str]) -> None:
    """Correct who is who in a stored corpus.

    'JON SNOW=JON' makes two speakers one. 'JON=JON' keeps a speaker apart from a similar name.
    'JON=' forgets a correction.
    """
    from mummery_tui.cli.summaries import announce

    summary = run_with_bar(settings, lambda engine, bar: engine.library.alias(name, aliases, bar))
    announce("Updated", summary)


@corpus.command()
@_corpus
@_tales
@options.encoding
@options.destination
@click.pass_obj
def export(
    settings: Settings, corpus: str, tales: bool, output: Path | None, format: Format | None
) -> None:
    """Print a corpus as it was understood, scene by scene or tale by tale."""
    destination = Destination(output, format, [corpus])
    pieces = run_with_bar(
        settings, lambda engine, bar: engine.library.export(corpus, bar, tales=tales)
    )
    run(settings, lambda engine: destination.send(engine, pieces))


@corpus.command()
@_stored
@click.pass_obj
def remove(settings: Settings, name: str) -> None:
    """Delete the copy that 'add' or 'fetch' stored."""
    run(settings, lambda engine: engine.library.remove(name))
    tell(f"Removed {name}.")
