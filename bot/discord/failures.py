"""Discord's errors, turned into the core's."""

from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.chat.platform import (
    CannotEdit,
    HoldOn,
    MessageGone,
    NoThreads,
    OutcomeUnknown,
    SendFailure,
    ThreadGone,
    Unauthorised,
    Undeliverable,
)
from bot.language import _

_UNKNOWN_CHANNEL, _UNKNOWN_MESSAGE, _TOO_OLD, _ARCHIVED = 10003, 10008, 30046, 50083
_NO_ACCESS, _WRONG_KIND_OF_CHANNEL, HAS_THREAD, _LOCKED = 50001, 50024, 160004, 160005
# Two caps on active threads, and AutoMod refusing a thread's name.
_NO_MORE_THREADS = (160006, 160007, 200001)
_NO_PERMISSION = _(
    "I need the View Channel, Send Messages, Create Public Threads and Send Messages in Threads "
    "permissions here."
)
_NOT_IN_THREAD = _("I'm not in this private thread. Mention me here to add me, then try again.")
_UNKNOWN_PERSON = (10007, 10013)


class Forbidden(Undeliverable):
    """The bot lacks a permission."""


class NoSuchMember(Undeliverable):
    pass


@contextmanager
def as_send_failures(*, in_thread: bool) -> Iterator[None]:
    """Only what may pass is tried again. Many 403s or 404s get an address banned."""
    try:
        yield
    except discord.HTTPException as error:
        raise _failure(error, in_thread) from None
    except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError) as error:
        raise SendFailure(f"Discord cannot be reached ({type(error).__name__})") from None
    except (aiohttp.ClientError, OSError) as error:
        raise OutcomeUnknown(f"Discord did not answer ({type(error).__name__})") from None


def _failure(error: discord.HTTPException, in_thread: bool) -> SendFailure:
    if error.code in (_TOO_OLD, _ARCHIVED):
        return CannotEdit(error.text)
    if error.code in _UNKNOWN_PERSON:
        return NoSuchMember(error.text)
    if error.code == _UNKNOWN_MESSAGE:
        return MessageGone(error.text)
    if error.code == _WRONG_KIND_OF_CHANNEL:
        return NoThreads("This kind of channel has no threads.")
    if error.code in _NO_MORE_THREADS:
        # Posting in an archived thread makes it active again.
        return NoThreads(error.text)
    if error.code in (_UNKNOWN_CHANNEL, _LOCKED) and in_thread:
        return ThreadGone(_("Its thread is gone or locked."))
    if error.status == 401:
        return Unauthorised("Discord rejected DISCORD_TOKEN", 900)
    if error.status == 429:
        return HoldOn("rate limited", 5)
    if error.status >= 500:
        # A proxy's own 503, which has no JSON, can follow a success.
        kind = SendFailure if error.status == 503 and error.text else OutcomeUnknown
        return kind(f"Discord answered {error.status}")
    if error.status == 403:
        return Forbidden(
            _NOT_IN_THREAD if error.code == _NO_ACCESS and in_thread else _NO_PERMISSION
        )
    return Undeliverable(_("{platform} said: {error}.", platform="Discord", error=error.text))
