"""Runs features through one interface, in a process of its own so that first calls are first."""

import asyncio
import multiprocessing
import statistics
import sys
import time
import traceback
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name
from typing import Literal, NamedTuple

from benchmarks import memory
from benchmarks.drivers import Driver, NotOfferedError
from benchmarks.features import QUICK, Feature


class Interface(NamedTuple):
    """A column of the tables."""

    title: str
    driver: str
    is_library: bool = False


INTERFACES = {
    "api": Interface("API", "api:Api", is_library=True),
    "markovify": Interface("markovify", "peer:Markovify", is_library=True),
    "cli": Interface("Command line", "command_line:CommandLine"),
    "app": Interface("App", "app:App"),
    "bot": Interface("Bot", "bot:Bot"),
}

_MOST_REPEATS = 40
_FEWEST_REPEATS = 3
_REPEATING_SECONDS = 0.6
_SCENE_SECONDS = 4.0  # a scene's time varies so much by seed that every size needs the same seeds
_SLOW_SECONDS = 0.2  # a slow feature is repeated once, and only if it takes less


@dataclass(frozen=True)
class Timing:
    """Seconds for the first call, and the median of the later ones, or else the first again."""

    first: float
    usual: float
    peak: memory.Peak | None = None  # for a library's first compile


Cell = Timing | Literal["–", "failed"]  # the dash is for one that was not run


def driver_of(interface: Interface) -> type[Driver]:
    """Import a driver. One process imports no more than it needs, since its memory is measured."""
    return resolve_name(f"benchmarks.drivers.{interface.driver}")


def measure(interface: Interface, home: Path, features: Sequence[Feature]) -> dict[str, Cell]:
    """Return a cell for each feature that the interface offers, by name."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        measured = process.submit(_in_this_process, interface, home, features)
    if error := measured.exception():  # the interface didn't start, or it died
        traceback.print_exception(error)
        return {feature.name: "failed" for feature in features}
    return measured.result()


def _in_this_process(
    interface: Interface, home: Path, features: Sequence[Feature]
) -> dict[str, Cell]:
    return asyncio.run(_cells(interface, driver_of(interface)(home), features))


async def _cells(
    interface: Interface, driver: Driver, features: Sequence[Feature]
) -> dict[str, Cell]:
    cells: dict[str, Cell] = {}
    async with driver.running():
        for feature in features:
            start = time.perf_counter()
            weigh = interface.is_library and feature.action == "compile"
            is_varied = interface.is_library and feature.action == "scene"
            try:
                cells[feature.name] = await _timing(driver, feature, weigh, is_varied)
            except NotOfferedError:
                continue
            except Exception:  # one failure shouldn't cost the rest of a long run
                traceback.print_exc(file=sys.__stderr__)
                cells[feature.name] = "failed"
            spent = time.perf_counter() - start
            print(f"{spent:6.1f} s  {interface.title}: {feature.name}", file=sys.__stderr__)
    return cells


async def _timing(driver: Driver, feature: Feature, weigh: bool, is_varied: bool) -> Timing:
    async def call(seed: int) -> float:
        await getattr(driver, feature.action)(seed, **feature.options)
        return driver.seconds

    with memory.watched() if weigh else nullcontext() as peak:
        first = await call(0)
    if feature.reach != QUICK:
        return Timing(first, first if first > _SLOW_SECONDS else await call(1), peak)
    later: list[float] = []
    end = time.perf_counter() + (_SCENE_SECONDS if is_varied else _REPEATING_SECONDS)
    for seed in range(1, _MOST_REPEATS + 1):
        later.append(await call(seed))
        if seed >= _FEWEST_REPEATS and time.perf_counter() > end:
            break
    return Timing(first, statistics.median(later))
