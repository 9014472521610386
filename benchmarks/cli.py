"""Each command as a user runs it, in a new process, on a small corpus and a large one."""

import os
from pathlib import Path

from benchmarks.harness import best_of, gutenberg_files, python, report, scratch_home

CORPORA = {
    "one-play": gutenberg_files("wilde")[:1],
    "all-plays": gutenberg_files("wilde", "shaw", "chekhov", "ibsen", "shakespeare", "capek"),
}
BATCH = 200


def timed(*arguments: str | Path, runs: int = 3) -> float:
    """Return a command's best time in milliseconds."""
    return 1e3 * best_of(runs, lambda: python("-m", "mummery_tui", *arguments))


def writing(label: str, *command: str) -> None:
    first = timed(*command, "--seed", "1", runs=5)
    batch = timed(*command, "--seed", "1", "--count", str(BATCH + 1), "--format", "json", runs=1)
    report(f"{label}: first", first, "ms")
    report(f"{label}: each further", (batch - first) / BATCH, "ms")


def managing(name: str, files: list[Path]) -> None:
    report(f"{name}: add", timed("corpus", "add", name, *files, "--replace"), "ms")
    report(f"{name}: compile and a scene", timed("scene", "--corpus", name, runs=1), "ms")
    report(f"{name}: show", timed("corpus", "show", name), "ms")
    for format in ("json", "pdf"):
        report(
            f"{name}: export {format}", timed("corpus", "export", name, "--format", format), "ms"
        )


def main() -> None:
    with scratch_home() as home:
        # An installed program has its bytecode cached.
        os.environ |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(home / "bytecode")}
        timed("scene", runs=1)
        report("--version", timed("--version"), "ms")
        report("corpus list", timed("corpus", "list"), "ms")
        for name, files in CORPORA.items():
            managing(name, files)
            for method in ("plain", "reply"):
                writing(f"{name}: {method} scene", "scene", "--corpus", name, "--method", method)
        writing("story", "story")
        writing("play", "play")


if __name__ == "__main__":
    main()
