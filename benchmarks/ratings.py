"""The store beside a bare aiosqlite loop, and the time that a long history takes to search.

With a URL in `MUMMERY_TEST_POSTGRES`, the votes also go to a scratch schema on that server.
"""

import asyncio
import os
import secrets
import time
from collections.abc import Awaitable, Callable
from pathlib import Path

import aiosqlite

from benchmarks import voters
from benchmarks.harness import compare, fill_store, report, scratch_home
from mummery_engine import Engine, Piece, SceneRequest
from mummery_engine.ratings.records import Ballot, Reaction

VOTES = 10_000
PIECES = 5_000


async def timed(work: Callable[[], Awaitable[object]], runs: int = 1) -> float:
    """Do `best_of`'s job for work that is awaited."""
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
        compare(f"{name}: {VOTES:,} votes, two processes", seconds, peer, 1)

        await store.ballots.open(Ballot(1, 1, 0, reacted))
        adding = (store.ballots.add(1, Reaction(voter, 3)) for voter in range(VOTES))
        compare(
            f"{name}: {VOTES:,} reactions", await timed(lambda: asyncio.gather(*adding)), peer, 1
        )
        assert [(await store.get(id)).votes for id in (voted, reacted)] == [VOTES, VOTES]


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


async def browsing() -> None:
    async with Engine() as engine:
        await fill_store(engine, PIECES)
        store = engine.store
        await store.close()
        tasks = {
            "open": (store.open, 1),
            "a page of history": (store.history, 5),
            "search that finds nothing": (lambda: store.history("zeugma"), 5),
            "count a search": (lambda: store.count("the"), 5),
        }
        for label, (work, runs) in tasks.items():
            report(f"{PIECES:,} pieces: {label}", 1e3 * await timed(work, runs), "ms")


async def main() -> None:
    with scratch_home() as home:
        scene = await Engine().write(SceneRequest(seed=0))
        peer = await bare_loop(home / "bare.db")
        await voting("SQLite", scene, peer)
        if url := os.environ.get("MUMMERY_TEST_POSTGRES"):
            await voting_on_postgres(url, scene, peer)
    with scratch_home():
        await browsing()


if __name__ == "__main__":
    asyncio.run(main())
