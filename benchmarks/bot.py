"""The real `mummery-bot` under load, against the tests' loopback Discord.

Usage: python -m benchmarks.bot [PIECES]    PIECES are for the test of memory; 0 leaves it out.
"""

import asyncio
import itertools
import math
import random
import sys
import time

from benchmarks.harness import report, scratch_home, verdict
from benchmarks.memory import megabytes
from mummery_engine import Engine
from mummery_engine.ratings.store import Store
from tests.bot.loopback import Loopback, until
from tests.bot.payloads import GUILD
from tests.bot.process import launched

COMMANDS = 200
EVENTS = 10_000
PIECES = 10_000
WEIGHINGS = 10
MIX = ["scene"] * 7 + ["story"] * 2 + ["play"]

_askers = itertools.count(10_000)


def check(claim: str, holds: bool) -> None:
    print(f"{claim:<55} {verdict(holds)}", flush=True)


async def answered(server: Loopback, names: list[str]) -> list[int]:
    """Send commands all at once, each from a new user, and wait for their ends."""
    asked = [await server.ask(name, next(_askers)) for name in names]
    await until(lambda: all(server.seeded(id) or id in server.whispers for id in asked), 900)
    return asked


async def simultaneous_commands(server: Loopback) -> None:
    """A few others go first, so that the bot is already writing."""
    start = time.perf_counter()
    earlier = [await server.ask("scene", next(_askers)) for _ in range(20)]
    await until(lambda: server.posted(earlier[0]))
    asked = await answered(server, MIX * (COMMANDS // len(MIX)))
    slowest = max(server.acknowledged_at[id] - server.asked_at[id] for id in asked)
    report(f"{COMMANDS} commands at once: slowest acknowledged", slowest * 1e3, "ms")
    report(f"{COMMANDS} commands at once: all answered", time.perf_counter() - start, "s")
    check("All acknowledged within 3 s", slowest < 3)
    check("All answered with a piece", all(map(server.posted, asked)))


async def reaction_storm(server: Loopback, store: Store) -> None:
    """Add and remove reactions at random, and compare the store with a plain model of the rule."""
    ballots = (await store.ballots.recent(1))[:20]
    rng = random.Random(1)
    showing: dict[tuple[int, int], list[int]] = {}
    start = time.perf_counter()
    for _ in range(EVENTS):
        ballot, voter, score = rng.choice(ballots), rng.randrange(1, 200), rng.randint(1, 5)
        scores = showing.setdefault((ballot.piece, voter), [])
        shown = score not in scores
        (scores.append if shown else scores.remove)(score)
        await server.react(ballot.message, score, voter, shown=shown)
    wanted = {ballot.piece: [] for ballot in ballots}
    for (piece, _), scores in showing.items():
        wanted[piece] += scores[-1:]

    async def all_counted() -> bool:
        kept = [await store.get(piece, GUILD) for piece in wanted]
        totals = [(each.votes, round(each.votes * (each.mean or 0))) for each in kept]
        return totals == [(len(votes), sum(votes)) for votes in wanted.values()]

    await until(all_counted)
    report(f"{EVENTS:,} reaction events: all stored", time.perf_counter() - start, "s")
    check(f"None of {sum(map(len, wanted.values())):,} votes lost", await all_counted())


async def long_run(server: Loopback, process: int, pieces: int) -> None:
    """Weigh the bot at intervals while it writes many pieces."""
    sizes = []
    batch = MIX * 5
    for _ in range(WEIGHINGS):
        for _ in range(math.ceil(pieces / WEIGHINGS / len(batch))):
            asked = await answered(server, batch)
            if refused := [server.whispers[id] for id in asked if not server.posted(id)]:
                print("Refused:", *refused)
            server.messages.clear()
        sizes.append(megabytes(process))
    print(
        f"Memory after each {pieces // WEIGHINGS:,} pieces, MB:", *(f"{size:.0f}" for size in sizes)
    )
    check(f"Memory grew under 5% over {pieces:,} pieces", max(sizes) < sizes[0] * 1.05)


async def main(pieces: int) -> None:
    async with Loopback() as server, launched(server.port) as bot, Engine() as engine:
        await bot.says("Ready")
        await simultaneous_commands(server)
        await reaction_storm(server, engine.store)
        if pieces:
            await long_run(server, bot.process.pid, pieces)
        check("No error logged", "ERROR" not in bot.output)


if __name__ == "__main__":
    with scratch_home():
        asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else PIECES))
