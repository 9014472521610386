"""A tale against 16 markovify sentences on the same books, and `story`'s start against `scene`'s.

python -m benchmarks.stories [--learn]    With --learn, also time learning from one book.
"""

import asyncio
import random
import sys

import markovify

from benchmarks.harness import (
    best_of,
    compare,
    fairy_tales,
    gutenberg_files,
    mummery,
    report,
    scratch_home,
)
from mummery_engine.engine import Engine
from mummery_engine.requests import StoryMethod, StoryRequest

TALES = 50


def peer_time() -> float:
    """Return the time for 16 default markovify sentences."""
    model = markovify.Text(fairy_tales())
    random.seed(0)
    return best_of(3, lambda: [model.make_sentence() for _ in range(16 * 10)]) / 10


def tale_time(engine: Engine, method: StoryMethod, about: str = "") -> float:
    """Return the mean time for a tale through the engine."""

    async def write() -> None:
        for seed in range(TALES):
            await engine.write(StoryRequest(seed=seed, method=method, about=about))

    return best_of(3, lambda: asyncio.run(write())) / TALES


def start_time(command: str) -> float:
    """Return the time for a whole command. The first run fills the cache."""
    return best_of(6, lambda: mummery(command, "--seed", "1"))


def main() -> None:
    with scratch_home():
        engine, peer = Engine(), peer_time()
        compare("planned tale", tale_time(engine, "planned"), peer, 2)
        compare("planned tale about a fox", tale_time(engine, "planned", "a fox"), peer, 2)
        compare("classic tale", tale_time(engine, "classic"), peer, 2)
        compare("`mummery story` against `scene`", start_time("story"), start_time("scene"), 1)
        if "--learn" in sys.argv:
            request = StoryRequest(corpus=str(gutenberg_files("lang")[0]))
            report("learning one book", best_of(1, lambda: asyncio.run(engine.write(request))), "s")


if __name__ == "__main__":
    main()
