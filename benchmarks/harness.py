"""What the benchmarks share: timing, reporting, a scratch user folder and the sample texts."""

import asyncio
import compileall
import gc
import os
import random
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable, Iterable, Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from unittest.mock import patch

from mummery_engine import Engine, Line, SceneRequest
from mummery_engine.ratings import schema
from mummery_engine.reading.files import origin_of
from mummery_engine.script import Origin
from mummery_engine.stories.books import read_tales

PLAYWRIGHTS = ("wilde", "shaw", "chekhov", "ibsen", "shakespeare", "capek")

_CHECKOUT = Path(__file__).parents[1]
_SAMPLES = _CHECKOUT.parent / "shared" / "data"
_VOTES_TO_A_PIECE = 4
_WEEK_SECONDS = 7 * 24 * 3600


def best_of(
    runs: int, work: Callable[[], object], clock: Callable[[], float] = time.perf_counter
) -> float:
    """Return the shortest time of `runs` calls, in seconds."""
    return min(timeit.repeat(work, gc.enable, clock, repeat=runs, number=1))


def python(*arguments: str | Path) -> None:
    """Run a new interpreter to its end."""
    done = subprocess.run([sys.executable, *arguments], capture_output=True)
    if done.returncode:
        raise RuntimeError(done.stderr.decode(errors="replace"))


def mummery(*arguments: str | Path) -> None:
    """Run the command line to its end."""
    python("-m", "mummery_tui", *arguments)


def compare(label: str, ours: float, theirs: float, wanted: float) -> None:
    """Print two times, how many times faster ours is, and whether that is enough."""
    ratio = theirs / ours
    print(
        f"{label:<44} {ours * 1e3:>10.1f} ms  peer {theirs * 1e3:>10.1f} ms"
        f"  {ratio:>6.2f}x  (wanted {wanted:.3g}x) {verdict(ratio >= wanted)}",
        flush=True,
    )


def report(label: str, value: float, unit: str) -> None:
    """Print a figure that has no peer."""
    print(f"{label:<44} {value:>10,.1f} {unit}", flush=True)


def verdict(met: bool) -> str:
    """Say whether a target was met."""
    return "ok" if met else "MISSED"


@contextmanager
def scratch_home() -> Iterator[Path]:
    """Give this process and its children an empty user folder, with no settings or database.

    The source is compiled first, since an installed program runs from bytecode.
    """
    for package in ("engine", "tui", "bot", "corpora"):
        compileall.compile_dir(_CHECKOUT / package, quiet=1)
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        patch.dict(os.environ, MUMMERY_HOME=folder),
        chdir(folder),
    ):
        os.environ.pop("MUMMERY_DATABASE", None)
        yield Path(folder)


async def fill_store(engine: Engine, pieces: int) -> None:
    """Keep voted blind scenes by two methods. They are a week old, so that the bot counts them."""
    store, rng = engine.store, random.Random(0)
    requests = [SceneRequest(method=m, seed=n) for m in ("reply", "plain") for n in range(10)]
    scenes = await asyncio.gather(*map(engine.write, requests))
    keeping = (store.keep(rng.choice(scenes), "tui", blind=True) for _ in range(pieces))
    voting = (
        store.vote(kept.id, rng.randint(1, 5), "button", voter)
        for kept in await asyncio.gather(*keeping)
        for voter in range(_VOTES_TO_A_PIECE)
    )
    await asyncio.gather(*voting)
    await store.database.execute(schema.pieces.update().values(created=time.time() - _WEEK_SECONDS))


def words_in(lines: Iterable[Line]) -> int:
    """Count the words of some lines."""
    return sum(len(line.text.split()) for line in lines)


def gutenberg_files(*groups: str) -> list[Path]:
    """Return the sample books of some groups, such as "shaw" or "lang"."""
    table = (_SAMPLES / "SOURCES.tsv").read_text("utf-8").splitlines()
    rows = [row.split("\t") for row in table]
    return [_SAMPLES / file for file, _title, _author, group, *_ in rows if group in groups]


def sample_origin(*groups: str) -> Origin:
    """Return the sample books of some groups as one corpus."""
    return Origin("the samples", {path.name: path for path in gutenberg_files(*groups)})


def fairy_tales() -> str:
    """Return the sentences of the Fairy Books."""
    tales = (tale for path in gutenberg_files("lang") for tale in read_tales(origin_of(path)))
    return " ".join(sentence for tale in tales for sentence in tale.sentences)
