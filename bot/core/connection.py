"""A platform's connection, as the host's process sees it."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple, Protocol

from bot.chat.platform import Platform, SendFailure


class Connection(Protocol):
    @property
    def connected(self) -> bool: ...

    async def start(self) -> None:
        """Returns once it is listening. Raises ConfigError, or SendFailure to be tried again."""

    async def lost(self) -> None:
        """Waits for it to fail for good, and raises ConfigError if it knows why."""

    async def stop_listening(self) -> None: ...

    async def close(self) -> None: ...


class TestChannel(NamedTuple):
    """A channel in which a host can try the bot's calls out, with no bot running."""

    platform: Platform
    server: str
    channel: str
    # What to do about a step, by its name, that has failed.
    advice: Callable[[str, SendFailure], str]
    close_thread: Callable[[str], Awaitable[None]] | None = None
