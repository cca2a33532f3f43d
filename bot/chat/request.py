"""What a person did, with the platform translated away."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.chat.forms import Entry
from storage.folder import Server


class Place(NamedTuple):
    channel: str
    thread: str | None = None


class Typed(NamedTuple):
    """The words after `/tea`. People are written `<@id>` or `<@id|name>`, and channels `<#id>`."""

    text: str


class Invoked(NamedTuple):
    """A command whose options the platform has already told apart. With no name, it is the home."""

    command: str
    options: Mapping[str, str]


class Pressed(NamedTuple):
    control: str
    # A menu's choice, or a form's draft.
    choice: str | None = None


class Submitted(NamedTuple):
    """A form that has been sent. Inputs that are left out keep their present values."""

    control: str
    entered: Mapping[str, Entry]
    edition: str


class Reacted(NamedTuple):
    ref: str
    emoji: str
    added: bool


class Copy(NamedTuple):
    """A shared message that is still as it was posted."""

    ref: str
    mark: int


class Profile(NamedTuple):
    name: str
    admin: bool = False
    zone: str | None = None
    # Deactivated, or no longer on the server.
    gone: bool = False
    locale: str = ""
    bot: bool = False


class Group(NamedTuple):
    id: str
    # As it is typed, without its @.
    handle: str
    people: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Request:
    server: Server
    place: Place
    user: str
    act: Typed | Invoked | Pressed | Submitted | Reacted
    delivery: str | None = None
    # Orders deliveries that share an id, such as one reaction added and taken back.
    stamp: float = 0.0
    # None where the platform would have to be asked.
    admin: bool | None = None
    # It was asked, and would not say.
    no_profile: bool = False
    name: str | None = None
    private: bool = False
    # Why the bot cannot post here, or cannot run a thread here.
    cannot_post: str | None = None
    cannot_thread: str | None = None
    # False where the channel is of a kind that has no threads.
    has_threads: bool = True
    # Display names that came with it, by person. `name` may be only a handle.
    names: Mapping[str, str] = field(default_factory=dict)
    # The person's time zone and locale, where the platform has told them.
    zone: str = ""
    locale: str = ""
    # Of the people that it names, those known to be bots.
    bots: frozenset[str] = frozenset()
    pressed_on: Copy | None = None
    # Where a platform can deliver it long after.
    sent_at: float | None = None


class ProfileNeeded(Exception):
    """Nothing was changed. Acknowledge, fill in `admin`, and ask again."""


def bare_emoji(text: str) -> str:
    """Without a skin tone or a variation selector."""
    return re.sub("[\ufe0e\ufe0f\U0001f3fb-\U0001f3ff]", "", text.strip())
