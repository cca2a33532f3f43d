"""What the core tells the features, none of which it imports."""

from collections.abc import Mapping

from bot.chat.request import Profile, Request
from bot.framework.actions import Action
from bot.framework.context import Context
from bot.framework.signals import Signal

# The bot has been added to this channel.
CHANNEL_JOINED = Signal[[Context, str], None]()
# The club's id, the request that founded it, and what the platform knows of its founder.
CLUB_FOUNDED = Signal[[Context, int, Request, Profile], None]()
# The platform has been asked for these names, by person.
NAMES_LEARNED = Signal[[Context, Mapping[str, str]], None]()
# This person is barred, erased or gone from the platform, so nothing may wait on them.
# Their debts and duties stay for an admin to settle.
PERSON_LEFT = Signal[[Context, str], None]()
# The server's timers are about to run for the first time since the bot started. The last run's
# clock may have been ahead, so a wait that began in the future is to begin again.
WOKEN = Signal[[Context], None]()
# Opening a platform's own page for the bot counts as this press.
HOME = Action[()]("home")
