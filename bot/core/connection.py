"""A platform's connection, as the host's process sees it."""

from typing import Protocol


class Connection(Protocol):
    @property
    def connected(self) -> bool: ...

    async def start(self) -> None:
        """Returns once it is listening. Raises ConfigError, or SendFailure to be tried again."""

    async def lost(self) -> None:
        """Waits for it to fail for good, and raises ConfigError if it knows why."""

    async def stop_listening(self) -> None: ...

    async def close(self) -> None: ...
