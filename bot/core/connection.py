"""A platform's connection, as the host's process sees it."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from bot.chat.platform import Platform, SendFailure
from storage.folder import Server


class Connection(Protocol):
    @property
    def connected(self) -> bool: ...

    async def start(self) -> None:
        """Returns once it is listening. Raises ConfigError, or SendFailure to be tried again."""

    async def lost(self) -> None:
        """Waits for it to fail for good, and raises ConfigError if it knows why."""

    async def stop_listening(self) -> None: ...

    async def close(self) -> None: ...


@dataclass
class TestButton:
    """The message whose press is awaited. A listener leaves every other request alone."""

    ref: str = ""
    presser: str = ""
    pressed: asyncio.Event = field(default_factory=asyncio.Event)

    def pressed_by(self, user: str) -> None:
        self.presser = self.presser or user
        self.pressed.set()


class TestChannel(NamedTuple):
    """A channel in which a host can try the bot's calls out."""

    platform: Platform
    server: Server
    channel: str
    # The platform, the mode and the library, for a bug report.
    about: str
    # What to do about a step, by its name, that has failed.
    advice: Callable[[str, SendFailure], str]
    # Yields False, and hears nothing, if a running teabot is listening already.
    listening: Callable[[TestButton], AbstractAsyncContextManager[bool]]
    close_thread: Callable[[str], Awaitable[None]] | None = None
