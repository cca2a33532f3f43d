"""What the parts that send one server's messages have in common."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol, TypeVar

from bot.chat.platform import Platform
from bot.core.clock import Clock
from bot.core.pacing import Allowance
from bot.core.tasks import BackgroundTasks
from bot.framework.context import Context
from storage.connection import Db
from storage.folder import Server

T = TypeVar("T")
# What is to be written down once a call has ended.
Receipt = Callable[[Context], None]


class Transact(Protocol):
    async def __call__(self, work: Callable[[Context], T], *, durable: bool = True) -> T: ...


class Read(Protocol):
    """Runs one query, which needs no transaction."""

    async def __call__(self, work: Callable[[Db], T]) -> T: ...


@dataclass
class SendContext:
    server: Server
    platform: Platform
    transact: Transact
    read: Read
    clock: Clock
    tasks: BackgroundTasks
    draws: bool
    # For asking about people.
    lookups: Allowance
