"""Lets the writes that arrive together share a commit."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")
R = TypeVar("R")

_LARGEST = 2000  # bounds how long other processes wait, and a statement's parameters


class _Job(NamedTuple):
    apply: Callable[[list[Any]], Awaitable[Sequence[Any]]]
    item: Any
    done: asyncio.Future[Any]


class Batcher:
    """Applies items in order of arrival. Neighbours with the same `apply` go in one call."""

    def __init__(self) -> None:
        self._jobs: deque[_Job] = deque()
        self._worker: asyncio.Task[None] | None = None

    def submit(self, apply: Callable[[list[T]], Awaitable[Sequence[R]]], item: T) -> Awaitable[R]:
        """Queue an item, and return its result to come. Cancelling that does not stop it."""
        done = asyncio.get_running_loop().create_future()
        self._jobs.append(_Job(apply, item, done))
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._work())
        return done

    async def drain(self) -> None:
        """Wait until everything submitted has been applied."""
        if self._worker:
            await asyncio.wait([self._worker])

    async def _work(self) -> None:
        while self._jobs:
            batch = [self._jobs.popleft()]
            while self._jobs and self._jobs[0].apply == batch[0].apply and len(batch) < _LARGEST:
                batch.append(self._jobs.popleft())
            await _settle(batch)


async def _settle(batch: list[_Job]) -> None:
    try:
        results = await batch[0].apply([job.item for job in batch])
    except Exception as error:
        for job in batch:
            if not job.done.cancelled():
                job.done.set_exception(error)
    else:
        for job, result in zip(batch, results, strict=True):
            if not job.done.cancelled():
                job.done.set_result(result)
