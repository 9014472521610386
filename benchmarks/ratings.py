"""The store beside a bare aiosqlite loop, and the time that history, trials and reports take.

With a URL in `MUMMERY_TEST_POSTGRES`, the votes also go to a scratch schema on that server.
"""

import asyncio
import os
import random
import secrets
import time
from collections.abc import Awaitable, Callable
from pathlib import Path

import aiosqlite

from benchmarks import voters
from benchmarks.harness import best_of, compare, python, report, scratch_home
from mummery_engine import Engine, Piece, SceneRequest
from mummery_engine.ratings.chart import draw_chart
from mummery_engine.ratings.records import Ballot, Reaction
from mummery_engine.ratings.report import build_report

VOTES = 10_000
PIECES = 5_000


async def timed(work: Callable[[], Awaitable[object]], runs: int = 1) -> float:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        await work()
        times.append(time.perf_counter() - start)
    return min(times)


async def bare_loop(file: Path) -> float:
    """Time one process that commits each vote, in the journal mode that is quickest for it."""
    async with aiosqlite.connect(file) as database:
        await database.executescript(
            "PRAGMA journal_mode = WAL;"
            "CREATE TABLE votes (piece, voter, score, PRIMARY KEY (piece, voter))"
        )
        start = time.perf_counter()
        for voter in range(VOTES):
            await database.execute("INSERT INTO votes VALUES (1, ?, 3)", (voter,))
            await database.commit()
        return time.perf_counter() - start


async def voting(name: str, piece: Piece, peer: float) -> None:
    async with Engine() as engine:
        store = engine.store
        voted, reacted = [(await store.keep(piece, "discord")).id for _ in range(2)]
        pair = await voters.start(voted, VOTES)
        seconds = await timed(lambda: asyncio.gather(*map(voters.acknowledged, pair)))
        await asyncio.gather(*(process.wait() for process in pair))
        compare(f"{name}: 10,000 votes, two processes", seconds, peer, 1)

        await store.ballots.open(Ballot(1, 1, 0, reacted))
        adding = (store.ballots.add(1, Reaction(voter, 3)) for voter in range(VOTES))
        compare(f"{name}: 10,000 reactions", await timed(lambda: asyncio.gather(*adding)), peer, 1)
        assert [(await store.get(id)).votes for id in (voted, reacted)] == [VOTES, VOTES]
        report(f"{name}: one vote alone", 1e3 * await timed(lambda: store.vote(voted, 4), 50), "ms")


async def voting_on_postgres(url: str, piece: Piece, peer: float) -> None:
    import asyncpg

    schema = f"benchmark_{secrets.token_hex(8)}"
    server = await asyncpg.connect(url)
    await server.execute(f"CREATE SCHEMA {schema}")
    os.environ["MUMMERY_DATABASE"] = f"{url}{'&' if '?' in url else '?'}search_path={schema}"
    try:
        await voting("PostgreSQL", piece, peer)
    finally:
        del os.environ["MUMMERY_DATABASE"]
        await server.execute(f"DROP SCHEMA {schema} CASCADE")
        await server.close()


async def browsing(scenes: list[Piece]) -> None:
    async with Engine() as engine:
        store, rng = engine.store, random.Random(0)
        keeping = (store.keep(rng.choice(scenes), "tui", blind=True) for _ in range(PIECES))
        ids = [kept.id for kept in await asyncio.gather(*keeping)]
        votes = [(id, rng.randint(1, 5), "button", voter) for id in ids for voter in range(4)]
        await asyncio.gather(*(store.vote(*vote) for vote in votes))
        await store.close()
        tasks = {
            "open": (store.open, 1),
            "a page of history": (store.history, 5),
            "search that finds nothing": (lambda: store.history("zeugma"), 5),
            "count a search": (lambda: store.count("the"), 5),
            "report on 20,000 votes": (lambda: build_report(store), 2),
            "a blind trial": (lambda: engine.trial("tui"), 5),
        }
        for label, (work, runs) in tasks.items():
            report(f"5,000 pieces: {label}", 1e3 * await timed(work, runs), "ms")
        results = await build_report(store)
    report("5,000 pieces: chart", 1e3 * best_of(2, lambda: draw_chart(results)), "ms")
    command = "from mummery_tui.cli.main import main; main(['ratings'])"
    report("5,000 pieces: mummery ratings", 1e3 * best_of(2, lambda: python("-c", command)), "ms")


async def main() -> None:
    os.environ.pop("MUMMERY_DATABASE", None)
    with scratch_home() as home:
        requests = [SceneRequest(method=m, seed=n) for m in ("reply", "plain") for n in range(10)]
        scenes = await asyncio.gather(*map(Engine().write, requests))
        peer = await bare_loop(home / "bare.db")
        await voting("SQLite", scenes[0], peer)
        if url := os.environ.get("MUMMERY_TEST_POSTGRES"):
            await voting_on_postgres(url, scenes[0], peer)
    with scratch_home():
        await browsing(scenes)


if __name__ == "__main__":
    asyncio.run(main())
