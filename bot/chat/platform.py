"""What the core needs from a platform, and how a send can fail."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from bot.chat.message import Message
from bot.chat.request import Group, Place, Profile


@dataclass(frozen=True)
class Pace:
    """The fewest seconds between two calls. Posts are always paced by channel."""

    post: float = 0.0
    edit: float = 0.0
    delete: float = 0.0
    # Where a whole server shares one allowance of edits. `edit` is then for each message.
    shared_edit: float | None = None
    # How many of a server's calls may be on their way together.
    at_once: int = 64
    # How many names a server may ask for in a minute. None where people are shown by their ids.
    lookups: int | None = None
    # For how long a name that it gave shows that its owner has not left.
    trusted_for: float = 7 * 86400
    # For how long the platform ignores a post that repeats an earlier one's nonce.
    repeats_ignored_for: float = 0.0


class SendFailure(Exception):
    """Worth trying again, unless a subclass says otherwise."""

    # Whether the call may have had its effect all the same.
    may_have_worked = False


class OutcomeUnknown(SendFailure):
    """The call left, and its answer was lost, late, or does not say whether it worked."""

    may_have_worked = True


class HoldOn(SendFailure):
    """The platform wants no more such calls for a while."""

    def __init__(self, why: str, seconds: float) -> None:
        super().__init__(why)
        self.seconds = seconds


class Unauthorised(HoldOn):
    """The token is refused, so nothing can be sent to this server."""


class Held(Unauthorised):
    """The token is good, but the platform refuses the bot until someone mends the cause."""


class CannotEdit(SendFailure):
    """The message is too old to edit, or its thread is archived."""


class MessageGone(CannotEdit):
    """Somebody deleted it."""


class ThreadGone(SendFailure):
    """The thread, or the message that it hangs from, is deleted or locked."""


class Misplaced(ThreadGone):
    """The post showed outside its thread, which is gone."""

    may_have_worked = True


class NoThreads(ThreadGone):
    """No thread can be started in this channel just now."""


class Undeliverable(SendFailure):
    """It will never work. The text tells a person what to do about it."""


class Unrecognised(Undeliverable):
    """The platform gave an error that we have never heard of."""

    may_have_worked = True


class PictureNotReady(SendFailure):
    """The platform will not show the picture yet. The message itself is fine."""


class PictureRefused(SendFailure):
    """The platform will never show the picture. The message itself is fine."""


class Posted(NamedTuple):
    ref: str
    # False if some of it did not fit, and an edit would show it all.
    whole: bool = True


class Files(Protocol):
    """Pictures that are uploaded apart from their messages. An edit cannot bring one in."""

    # For how long a new file usually cannot be shown.
    scan_time: float

    async def stage(self, server: str, png: bytes) -> str:
        """Returns the file's reference. Unless it is completed, the platform throws it away."""

    async def complete(self, server: str, ref: str, into: Place | None, title: str) -> None:
        """With `into`, the file shows there as a message of its own."""

    async def delete(self, server: str, ref: str) -> None: ...


class Platform(Protocol):
    """Each call ends by itself, in bounded time. The core cancels one only at shutdown."""

    pace: Pace
    # Whether a profile has a time zone.
    knows_zones: bool
    # False where a private message can vanish with no error.
    whispers_arrive: bool
    # False where time stands still, as in a piped console.
    limits_floods: bool

    @property
    def files(self) -> Files | None:
        """None where a picture's PNG goes with each post or edit that shows it."""

    async def post(self, server: str, place: Place, message: Message, nonce: str) -> Posted: ...

    async def edit(self, server: str, place: Place, ref: str, message: Message) -> None: ...

    def edits_freely(self, server: str, channel: str, ref: str) -> bool:
        """Whether this message's next edit would take nothing from a shared allowance."""

    async def delete(self, server: str, place: Place, ref: str) -> None: ...

    async def open_thread(self, server: str, channel: str, ref: str, title: str) -> str: ...

    async def garnish(self, server: str, place: Place, ref: str, message: Message) -> None:
        """Add a posted message's reactions. It reads well enough without them."""

    async def whisper(self, server: str, place: Place, user: str, message: Message) -> bool:
        """A private message that answers no request. Returns False if there was no way to."""

    async def write_to(self, server: str, place: Place, user: str, message: Message) -> bool:
        """A direct message, which waits to be read and has no controls. False if it was refused."""

    async def profile(self, server: str, user: str) -> Profile | None: ...

    async def groups(self, server: str) -> Sequence[Group] | None:
        """The groups whose people can be listed, or None if it has such groups and won't say."""

    async def must_be_answering(self, server: str) -> None:
        """Raises SendFailure during an outage. It changes nothing."""

    async def is_installed(self, server: str) -> bool:
        """Raises SendFailure if it cannot tell."""
