"""Processes that cast votes side by side, and report each one that the store acknowledges."""

import asyncio
import sys
from asyncio.subprocess import PIPE, Process

from mummery_engine import Engine

_AT_ONCE = 250  # votes that each process keeps in flight


async def start(piece: int, count: int) -> list[Process]:
    """Start two processes that share `count` voters, and set them off when both are ready."""
    shares = [(1, count // 2 + 1), (count // 2 + 1, count + 1)]
    commands = [(sys.executable, __file__, str(piece), *map(str, share)) for share in shares]
    pair = [await asyncio.create_subprocess_exec(*c, stdin=PIPE, stdout=PIPE) for c in commands]
    for process in pair:
        await process.stdout.readline()
    for process in pair:
        process.stdin.close()
    return pair


async def acknowledged(process: Process, stop_after: int = 0) -> list[int]:
    """Return the voters that a process reports, killing it once there are `stop_after`."""
    voters = []
    async for line in process.stdout:
        if line.endswith(b"\n"):
            voters.append(int(line))
        if len(voters) == stop_after:
            process.kill()
    return voters


async def vote_and_be_killed(piece: int, count: int) -> tuple[list[int], list[int]]:
    """Return the acknowledged voters of a process that is killed midway, and of one that isn't."""
    doomed, spared = await start(piece, count)
    voters = await asyncio.gather(acknowledged(doomed, count // 5), acknowledged(spared))
    await asyncio.gather(doomed.wait(), spared.wait())
    return voters


async def _vote(piece: int, first: int, end: int) -> None:
    voters = iter(range(first, end))

    async def keep_voting() -> None:
        for voter in voters:
            await engine.store.vote(piece, voter % 5 + 1, "button", voter)
            print(voter, flush=True)

    async with Engine() as engine:
        await engine.store.open()
        print("ready", flush=True)
        sys.stdin.read()
        await asyncio.gather(*(keep_voting() for _ in range(_AT_ONCE)))


if __name__ == "__main__":
    asyncio.run(_vote(*map(int, sys.argv[1:])))
