"""Compiling and the `reply` method beside markovify, at three sizes, through the Python API.

The arguments are the sizes to run, in millions of words. Ten takes several minutes.
"""

import asyncio
import os
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Awaitable, Callable
from pathlib import Path

import markovify
from msgspec.structs import replace

from benchmarks.chains import million_words
from benchmarks.harness import best_of, compare, report, scratch_home
from mummery_engine import Engine, PlayRequest, SceneRequest, Speech

SIZES = {"20,000": 0.02, "1 million": 1, "10 million": 10}
RUNS = 40

# Linux's own figure: the one from getrusage starts at the parent's size.
_PEAK = "; print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
_OURS = "import asyncio, sys, mummery_engine as m; asyncio.run(m.Engine().warm(sys.argv[1:]))"
_THEIRS = "import markovify, sys; markovify.Text(open(sys.argv[1]).read()).compile(inplace=True)"


def save(speeches: list[Speech], millions: float, folder: Path) -> tuple[Path, Path]:
    """Write the same words as transcripts and as prose.

    Past a million, each copy has its own cast and its own spelling of the long words, so that the
    vocabulary and the phrases grow as they would in new text.
    """
    script, prose = folder / "script", folder / "prose.txt"
    script.mkdir(parents=True)
    speeches = speeches[: int(len(speeches) * min(millions, 1))]
    with prose.open("w", encoding="utf-8") as plain:
        for copy in range(max(int(millions), 1)):
            mark = "" if not copy else "abcdefghij"[copy]
            said = [re.sub(r"\b[a-z]{6,}", rf"\g<0>{mark}", line.text) for line in speeches]
            rows = (
                f"{s.speaker}{mark.upper()}: {t}\n" for s, t in zip(speeches, said, strict=True)
            )
            (script / f"{copy}.txt").write_text("".join(rows), "utf-8")
            plain.write("\n".join(said) + "\n")
    return script, prose


def process(program: str, argument: Path) -> tuple[float, float]:
    """Return a new process's seconds and its peak memory in MB."""
    start = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-c", program + _PEAK, argument], capture_output=True, check=True
    )
    return time.perf_counter() - start, int(done.stdout) / 1024


def compiling(label: str, script: Path, prose: Path, runs: int) -> None:
    """Ours reads, compiles with topics, and saves. Theirs builds and compiles."""
    ours, theirs = [], []
    for _ in range(runs):
        for compiled in Path(os.environ["MUMMERY_HOME"]).glob("cache/corpora/*"):
            compiled.unlink()
        ours.append(process(_OURS, script))
        theirs.append(process(_THEIRS, prose))
    compare(f"{label}: first compile", min(ours)[0], min(theirs)[0], 1)
    report(f"{label}: peak memory", min(ours)[1], f"MB, peer {min(theirs)[1]:,.0f} MB")


async def median(work: Callable[[int], Awaitable[object]]) -> float:
    """Return the median seconds over consecutive seeds."""
    times = []
    for seed in range(RUNS):
        start = time.perf_counter()
        await work(seed)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def sixteen_sentences(prose: Path) -> float:
    """Return markovify's median seconds, with its default checks."""
    model = markovify.Text(prose.read_text("utf-8")).compile(inplace=True)
    return statistics.median(
        best_of(1, lambda: [model.make_sentence() for _ in range(16)]) for _ in range(RUNS // 2)
    )


async def writing(label: str, script: Path, theirs: float) -> None:
    engine, corpus = Engine(), (str(script),)
    piece = await engine.write(SceneRequest(corpus=corpus, seed=0))
    cast = tuple(await engine.cast(corpus))[1:3]

    def scene(**settings: object) -> Callable[[int], Awaitable[object]]:
        request = SceneRequest(**{"corpus": corpus} | settings)
        return lambda seed: engine.write(replace(request, seed=seed))

    compare(f"{label}: a scene", await median(scene()), theirs, 2)
    compare(f"{label}: a plain scene", await median(scene(method="plain")), theirs, 2)
    others = {
        "a byline scene": scene(method="byline"),
        "a scriptlist scene": scene(method="scriptlist"),
        "a scene with a subject": scene(about="letter"),
        "a scene with a cast": scene(cast=cast),
        "a blended scene": scene(corpus=(*corpus, "marigold")),
        "a play": lambda seed: engine.write(PlayRequest(corpus=corpus, seed=seed)),
        "a rewritten line": lambda seed: engine.rewrite(piece, 6, seed),
        "an answer": lambda seed: engine.answer(piece, seed=seed),
        "next words": lambda _: engine.next_words(corpus, cast[0], "I don't "),
    }
    for name, work in others.items():
        report(f"{label}: {name}", 1e3 * await median(work), "ms")


def main() -> None:
    wanted = [float(size) for size in sys.argv[1:]] or SIZES.values()
    speeches = million_words()
    for label, millions in SIZES.items():
        if millions in wanted:
            with scratch_home() as home:
                os.environ |= {"PYTHONDONTWRITEBYTECODE": ""}
                script, prose = save(speeches, millions, home / "texts")
                report(f"{label}: corpus", len(prose.read_text("utf-8").split()), "words")
                compiling(label, script, prose, runs=3 if millions < 10 else 1)
                asyncio.run(writing(label, script, sixteen_sentences(prose)))


if __name__ == "__main__":
    main()
