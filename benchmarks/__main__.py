"""Time every feature through each interface that offers it, and print the tables in Markdown."""

import asyncio
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import click

from benchmarks import texts
from benchmarks.features import MILLION, Feature, features
from benchmarks.harness import scratch_home
from benchmarks.measuring import INTERFACES, Cell, Interface, driver_of, measure
from benchmarks.preparing import prepare, prepare_prose
from benchmarks.tables import Run, as_markdown


@dataclass(frozen=True)
class Choice:
    """Which cells to fill."""

    interfaces: Sequence[Interface]
    pattern: str
    unabridged: bool

    def affords(self, feature: Feature, interface: Interface, words: int) -> bool:
        """Say whether a cell is worth its time."""
        reach = feature.reach.library if interface.is_library else feature.reach.front_end
        return words <= reach or self.unabridged


def run(parts: Sequence[texts.Part], words: int, choice: Choice, is_first: bool) -> Run:
    """Measure one size. What doesn't depend on the text is measured only with the first."""
    parts = texts.sized(parts, words)
    subject, cast = texts.steering(parts)
    chosen = [
        feature
        for feature in features(subject, cast)
        if re.search(choice.pattern, feature.name, re.IGNORECASE) and (feature.sized or is_first)
    ]
    offered = {
        interface: [each for each in chosen if hasattr(driver_of(interface), each.action)]
        for interface in choice.interfaces
    }
    afforded = {
        interface: [each for each in offered[interface] if choice.affords(each, interface, words)]
        for interface in choice.interfaces
    }
    cells: dict[Interface, dict[str, Cell]] = {}
    with scratch_home() as home:
        asyncio.run(prepare(home, parts, [each for own in afforded.values() for each in own]))
        if INTERFACES["markovify"] in choice.interfaces:
            asyncio.run(prepare_prose(home, parts, cast))
        for interface, own in afforded.items():
            skipped = {each.name: "–" for each in offered[interface] if each not in own}
            cells[interface] = skipped | (measure(interface, home, own) if own else {})
    return Run(words, texts.describe(parts), chosen, cells)


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option(
    "--words",
    "sizes",
    type=click.IntRange(min=1000),
    multiple=True,
    default=(20_000, MILLION, 10 * MILLION),
    help="A size of text. Repeat it for more.",
)
@click.option(
    "--interface",
    "interfaces",
    type=click.Choice(INTERFACES),
    multiple=True,
    default=tuple(INTERFACES),
    help="A column. Repeat it for more.",
)
@click.option("--only", default="", metavar="REGEX", help="Time the rows whose names match.")
@click.option(
    "--texts",
    "folders",
    type=click.Path(exists=True, path_type=Path),
    multiple=True,
    help="A folder of scripts to use in place of the sample plays. Repeat it for more.",
)
@click.option("--unabridged", is_flag=True, help="Also run the slowest cells at the largest sizes.")
def main(
    sizes: Sequence[int],
    interfaces: Sequence[str],
    only: str,
    folders: Sequence[Path],
    unabridged: bool,
) -> None:
    choice = Choice([INTERFACES[name] for name in interfaces], only, unabridged)
    parts = texts.read_parts(folders)
    runs = []
    for words in sizes:
        print(f"{words:,} words", file=sys.stderr)
        runs.append(run(parts, words, choice, is_first=not runs))
    print(as_markdown(runs))
    if any("failed" in cells.values() for each in runs for cells in each.cells.values()):
        sys.exit("Some cells failed. Their tracebacks are above.")


if __name__ == "__main__":
    main()
