"""What the core tells the features, and what the home asks of them. Neither imports one."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from bot.chat.message import Control, Text
from bot.chat.request import Profile, Request
from bot.framework.actions import Action
from bot.framework.context import Context
from bot.framework.signals import Signal
from storage.clubs import Club

# The bot has been added to this channel.
CHANNEL_JOINED = Signal[[Context, str], None]()
# The club's id, the request that founded it, and what the platform knows of its founder.
CLUB_FOUNDED = Signal[[Context, int, Request, Profile], None]()
# The platform has been asked for these names, by person.
NAMES_LEARNED = Signal[[Context, Mapping[str, str]], None]()
# The platform says that this person's account is gone. `PERSON_LEFT` has been sent.
ACCOUNT_GONE = Signal[[Context, str], None]()
# This person has left the club or the platform, or is barred or erased: nothing may wait on them.
# Their debts and duties stay for an admin to settle.
PERSON_LEFT = Signal[[Context, str], None]()
# The server's timers are about to run for the first time since the bot started. The last run's
# clock may have been ahead, so a wait that began in the future is to begin again.
WOKEN = Signal[[Context], None]()
# A bare /tea, and opening a platform's own page for the bot, count as this press.
HOME = Action[()]("home")


class Waiting(NamedTuple):
    """A line of the home, which is shown only to someone who can use one of its controls."""

    text: Text
    controls: Sequence[Control]


# What the features add to the home, which knows none of them by name.
TODAY = Signal[[Context, Club], Iterable[Text]]()
WAITING_FOR_YOU = Signal[[Context, Club], Iterable[Waiting]]()
DOORS = Signal[[Context, Club], Iterable[Control]]()
IN_THE_CLUB = Signal[[Context, Club], Iterable[Control]]()
CLUB_PAGE = Action[()]("club")
