"""Says what a platform declares to the host. bot/hosting/platforms.py lists the entries."""

from collections.abc import Callable, Coroutine, Mapping
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from bot.config import Config

# Every subcommand reads the entries, and most need none of the core.
if TYPE_CHECKING:
    from bot.core.bot import Bot
    from bot.core.connection import Connection, TestChannel

# A check returns what it found, or raises ConfigError or SendFailure.
Check = Callable[[Config], Coroutine[None, None, str]]
# It asks for a setting until the check passes, saves it, and returns the new settings.
Ask = Callable[[str, Check], Config]
# The count, and this process's ids. None leaves the count to the platform, and means every id.
Sharding = tuple[int | None, list[int] | None]
OpenChannel = AbstractAsyncContextManager["TestChannel"]


class Startup(Protocol):
    """The functions of a platform's late module, which is free to import its library."""

    def connect(self, bot: "Bot", config: Config) -> "Connection":
        """Makes the connection, whose `start` attaches the platform under its entry's name."""

    def checks(self, config: Config) -> Mapping[str, Check]:
        """Returns the platform's lines in `teabot doctor`, by their headings."""

    def walk_through(self, ask: Ask) -> None:
        """Prints the platform's steps in `teabot setup`, and asks for each token."""


@dataclass(frozen=True, kw_only=True)
class PlatformEntry:
    # It names the platform's folder, and its line in /health.
    name: str
    title: str
    # Any token or other secret switches the platform on, and is blanked in logs.
    tokens: tuple[str, ...]
    other_secrets: tuple[str, ...] = ()
    settings: tuple[str, ...] = ()
    # It is called only for a platform that is used: the libraries are most of the start-up time.
    startup: Callable[[], Startup]
    sharding: Callable[[Config], Sharding] = lambda config: (None, None)
    # It opens a channel for `teabot doctor --live`, or returns None for another platform's link.
    test_channel: Callable[[Config, str], OpenChannel | None] = lambda config, link: None

    @property
    def secrets(self) -> tuple[str, ...]:
        return (*self.tokens, *self.other_secrets)

    def is_wanted(self, config: Config) -> bool:
        return any(map(config.get, self.secrets))
