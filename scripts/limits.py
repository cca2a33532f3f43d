"""The limits that the reference lists. Each number is the one that the code enforces."""

from bot.core import flood
from bot.features.chores import arranging, known, pings
from bot.features.fund import treasurer
from bot.features.governance import forfeits, known_settings, proposals
from bot.features.rounds import actions, joining, raising
from bot.features.tables import lobby
from bot.features.votes import voting
from bot.framework import context, parsing
from bot.reading import calendar, dates, money
from games.tea_game import cooldown
from games.tea_game.rules import Rules
from storage import chores

LIMITS = {
    "A command line": f"{parsing.LONGEST_LINE:,} characters",
    "A usual drink": f"{actions.LONGEST_DRINK} characters",
    "A forfeit's penalty or reason": f"{forfeits.LONGEST} characters",
    "A club's own rules": f"{proposals.MOST_RULES}, of {proposals.LONGEST_RULE} characters",
    "An amount, and its note": f"{money.LARGEST:,}, and {money.LONGEST_NOTE} characters",
    "The treasurer's line on how to pay": f"{treasurer.LONGEST_LINE} characters",
    "Players who draw in a round": (
        f"the cards in the pack: {Rules().pack.size}, or up to {joining.LARGEST_FAN} by a vote"
    ),
    "One person's presses": f"{flood.BURST} at once, and then {flood.A_SECOND} a second",
    "One person's stats, erasures and merges": f"{flood.HEAVY_A_MINUTE} a minute",
    "One person's messages that wait to be posted": f"{context.MOST_UNPOSTED}",
    "One person's abandoned rounds": (
        f"{cooldown.MOST_UNPLAYED} in {cooldown.UNPLAYED_TIME // 60} minutes"
    ),
    "Invitations": f"{raising.MOST_INVITED} people, every {cooldown.INVITE_COOLDOWN} seconds",
    "Open votes in a club": f"{voting.MOST_OPEN}",
    "One person's payments that wait to be confirmed": f"{voting.MOST_OPEN}",
    "Scheduled rounds": f"{calendar.MOST_SCHEDULED} a day",
    "One person's time away or days at home, or a club's own days off": (
        f"{dates.MOST_STRETCHES} days or ranges"
    ),
    "A club's chores": f"{known.MOST_CHORES}, with names of {chores.LONGEST_NAME} characters",
    "A chore's crew": f"{known.MOST_CREW} people, and {arranging.MOST_NEEDED} in a turn",
    "Chores made by one person, other than an admin": f"{known.MOST_EACH} in a club",
    "Pings about chores that such a person causes": (
        f"{pings.MOST} a day; past {pings.MOST_FOR_CREWS}, a new crew is named without pings"
    ),
    "Tables in a channel, apart from games with one person in them": f"{lobby.MOST_IN_A_CHANNEL}",
    "Tables of which one person is the host": f"{lobby.MOST_TABLES_EACH}",
    "Channels that an admin can keep the bot to": f"{known_settings.MOST_CHANNELS}",
}
