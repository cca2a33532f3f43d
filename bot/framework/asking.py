"""A handler's question for the platform, and the answers that it is run again with."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.chat.request import Group, Profile


@dataclass
class MustAsk(Exception):
    """Has the core undo the work, ask the platform, and run the work again with its `Answers`."""

    people: Sequence[str] = ()
    groups: bool = False
    # Whoever has gone is to be marked so first, as the work may then be refused.
    marks: bool = False


@dataclass
class Answers:
    # For how long a name that it gave shows that someone is here. None with no platform to ask.
    trusted_for: float | None = None
    profiles: dict[str, Profile | None] = field(default_factory=dict)
    has_groups: bool = False
    groups: Sequence[Group] | None = ()
