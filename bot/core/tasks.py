"""Background tasks, which start on demand and can be waited for."""

import asyncio
import logging
from collections.abc import Coroutine, Mapping
from typing import Any, TypeVar

from bot.chat.platform import SendFailure
from storage.errors import StorageTrouble

T = TypeVar("T")
log = logging.getLogger("teabot")


async def done_within(seconds: float, tasks: Mapping[str, asyncio.Future[T]]) -> dict[str, T]:
    """Returns the results that come in time. The other tasks run on."""
    if tasks:
        await asyncio.wait(tasks.values(), timeout=seconds)
    return {key: task.result() for key, task in tasks.items() if task.done()}


async def cancel_and_wait(*tasks: asyncio.Future[Any]) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


class BackgroundTasks:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()
        self._dispensable: set[asyncio.Task[Any]] = set()
        self.stopping = False

    def start(self, work: Coroutine[Any, Any, T], *, dispensable: bool = False) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._watch(task)
        if dispensable:
            self._dispensable.add(task)
        return task

    def start_unless_stopping(
        self, work: Coroutine[Any, Any, object], *, dispensable: bool = False
    ) -> None:
        if self.stopping:
            work.close()
        else:
            self.start(work, dispensable=dispensable)

    def begin_stopping(self) -> None:
        self.stopping = True
        for task in self._dispensable:
            task.cancel()

    def include_this_task(self) -> None:
        """For a task that a platform's library started, so that shutting down waits for it."""
        if task := asyncio.current_task():
            self._watch(task)

    async def finish(self, patience: float | None = None) -> None:
        """Wait until there are none left. With `patience`, cancel those that outlast it."""
        try:
            async with asyncio.timeout(patience):
                while self._tasks:
                    await asyncio.wait(self._tasks)
        except TimeoutError:
            await cancel_and_wait(*self._tasks)

    def _watch(self, task: asyncio.Task[Any]) -> None:
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        self._dispensable.discard(task)
        error = None if task.cancelled() else task.exception()
        if isinstance(error, (SendFailure, StorageTrouble)):
            log.warning("background work failed", extra={"why": str(error)})
        elif error:
            log.error("background work failed", exc_info=error)
