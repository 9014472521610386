"""Times the app in a terminal: its first line, and its answer to keys while it is busy."""

import asyncio
import statistics
from itertools import cycle
from pathlib import Path

from msgspec.structs import replace

from benchmarks.harness import PLAYWRIGHTS, compare, gutenberg_files, report, scratch_home
from benchmarks.terminal import Terminal, running
from mummery_engine import Engine, Piece, SceneRequest

_MUMMERY = "from mummery_tui.__main__ import start; start()"
_EMPTY = "from textual.app import App; App().run()"
_EMPTY_BACKGROUND = "48;2;18;18;18"  # the escape code with which it paints itself
_UNSEEN_LETTERS = "абвгдежзийклмнопрстуфхцчшщъыьэюя"
_RUNS = 9
_PIECES = 5000
_STEPS = 150  # down the history, over several of its pages
_DOWN = "\x1b[B"


def start_up(home: Path, scene: Piece) -> None:
    """Time the first line, with and without the opening that each run leaves for the next."""
    first_words = " ".join(scene.lines[0].text.split()[:3])
    empty, unprepared, prepared = [], [], []
    opening = home / "cache" / "opening.json"
    for _ in range(_RUNS):
        with running(_EMPTY) as terminal:
            empty.append(terminal.until(_EMPTY_BACKGROUND))
        opening.unlink(missing_ok=True)
        with running(_MUMMERY) as terminal:
            unprepared.append(terminal.until(first_words))
            while not opening.exists():
                terminal.rest(0.2)
        with running(_MUMMERY) as terminal:
            prepared.append(terminal.until(first_words))
    compare("First line, against an empty app", min(prepared), min(empty), 1 / 1.5)
    report("  with no opening prepared", min(unprepared) / min(empty), "times the empty app")


def keys_while_compiling(home: Path) -> None:
    """Type into the side panel while a million words are compiled."""
    folder = home / "plays"
    folder.mkdir()
    for play in gutenberg_files(*PLAYWRIGHTS):
        (folder / play.name).symlink_to(play)
    config = home / "compiling.toml"
    config.write_text(f"[scene]\ncorpus = [{str(folder)!r}]\n", "utf-8")
    compiled = _compiled(home)
    with running(_MUMMERY, "--config", str(config)) as terminal:
        terminal.until("Length")
        for key, hint in (("o", "fairy"), (_DOWN, "Blend"), (_DOWN, "steer")):
            terminal.press(key)
            terminal.until(hint)
        delays, letters = [], cycle(_UNSEEN_LETTERS)
        while _compiled(home) == compiled:
            delays.append(_echo(terminal, next(letters)))
    _summarise("Key while a million words compile", delays)


def keys_in_a_long_history() -> None:
    """Open the history, walk down it, and search it."""
    with running(_MUMMERY) as terminal:
        terminal.until("Length")
        terminal.rest(3)
        terminal.press("h")
        report(f"Open a history of {_PIECES:,}", terminal.until(" pieces") * 1e3, "ms")
        terminal.rest(0.5)
        terminal.press(_DOWN)
        delays = []
        for number in range(_PIECES - 2, _PIECES - 2 - _STEPS, -1):
            terminal.rest(0.05)
            terminal.press(_DOWN)
            delays.append(terminal.until(f"seed {number} "))
        _summarise("Next piece in that history", delays)
        terminal.press("/")
        terminal.rest(0.3)
        terminal.press("number1234")
        report("Search it, from the first key", terminal.until("1 piece") * 1e3, "ms")


def _echo(terminal: Terminal, letter: str) -> float:
    """Type a letter that is nowhere on the screen, and wait to see it."""
    terminal.rest(0.05)
    terminal.press(letter)
    return terminal.until(letter)


def _compiled(home: Path) -> int:
    return len([*(home / "cache").rglob("*.corpus")])


def _summarise(label: str, delays: list[float]) -> None:
    report(f"{label}: median", statistics.median(delays) * 1e3, f"ms of {len(delays)}")
    report(f"{label}: worst", max(delays) * 1e3, "ms")


async def _fill_history(scene: Piece) -> None:
    async with Engine() as engine:
        copies = (replace(scene, title=f"Number{seed}", seed=seed) for seed in range(_PIECES))
        await asyncio.gather(*(engine.store.keep(piece, "tui") for piece in copies))


def main() -> None:
    with scratch_home() as home:
        (home / "config.toml").write_text("[scene]\nseed = 7001\n", "utf-8")
        scene = asyncio.run(Engine().write(SceneRequest(seed=7001)))
        start_up(home, scene)
        keys_while_compiling(home)
        asyncio.run(_fill_history(scene))
        keys_in_a_long_history()


if __name__ == "__main__":
    main()
