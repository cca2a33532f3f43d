"""`/tea me`: where a player stands, and their own settings."""

from datetime import date

from msgspec.structs import replace

from bot.chat.message import Bold, Button, Message, Text, say
from bot.chat.wording import cmd
from bot.commands import erase
from bot.framework import options
from bot.framework.context import Context
from bot.framework.registry import command, press
from bot.reading.calendar import read_date, read_days, spell_date, spell_days
from bot.reading.words import is_no, yes_or_no
from games.refusal import BadInput
from games.tea_game.whiteboard import Claim
from storage import exemptions, people, rounds

_STANDINGS = {
    "newcomer": "You haven't played yet.",
    "guest": "You're a guest.",
    "held out": "You're held out until a majority admits you.",
    "official": "You're an official player.",
}
_CLAIMS = {
    None: "",
    Claim.GOOD: " You deal the next round you join.",
    Claim.MAY_SIGN: " You have yet to sign the whiteboard.",
    Claim.LATE: " You didn't sign the whiteboard before the open round was raised.",
}
_SETTING = options.choice(
    "setting",
    "The setting is h, ping, days, away or erase.",
    ("h", "ping", "days", "away", "erase"),
    {
        **dict.fromkeys(
            ("silent h", "silent-h", "silent_h", "silenth", "silent “h", 'silent "h'), "h"
        ),
        **dict.fromkeys(("pings", "notify"), "ping"),
        **dict.fromkeys(("office days", "office"), "days"),
        **dict.fromkeys(("delete", "forget"), "erase"),
    },
)


def standing(ctx: Context, user: str) -> list[Text]:
    db, club = ctx.db, ctx.club
    claim = exemptions.whiteboard(db, club, rounds.open_in(db, club.id)).claim(user)
    safe = exemptions.joker_day(db, club.id, ctx.today.isoformat()).protects(user)
    joker = " Your Joker keeps you safe today." if safe else ""
    return [
        _STANDINGS[people.player(db, club.id, user).standing] + _CLAIMS[claim] + joker,
        f"Your usual: {people.person(db, user).drink or 'none yet'}",
    ]


@command(
    "me",
    "Your own settings: the silent “h”, pings, office days, time away, erasing your data.",
    _SETTING,
    options.words("value", "The value is on or off, days like mon-thu, or the date you are back."),
    shorthands={"away": "away", "me back": "away off", "erase": "erase"},
)
def me(ctx: Context, *, setting: str | None = None, value: str | None = None) -> Message:
    if setting == "erase":
        return erase.ask_first(ctx)
    if setting:
        _change(ctx, setting, value)
    elif value:
        # Says which settings there are.
        _SETTING.read(value.split()[0])
    return _panel(ctx)


@press("me")
def toggle(ctx: Context, setting: str, value: str) -> Message:
    _change(ctx, setting, value)
    return replace(_panel(ctx), replaces=True)


def _change(ctx: Context, setting: str, value: str | None) -> None:
    person, player = people.person(ctx.db, ctx.user), people.player(ctx.db, ctx.club.id, ctx.user)
    if setting == "h":
        person.silent_h = yes_or_no(value or "on")
    elif setting == "ping":
        player.pinged = yes_or_no(value or "on")
    elif setting == "days" and value:
        person.office_days = None if is_no(value) else read_days(value) or None
    elif setting == "away" and value:
        person.away_until = None if is_no(value) else read_date(value, ctx.today).isoformat()
    else:
        raise BadInput("Say which, like `/tea me days mon-thu` or `/tea me away until 3 June`.")
    people.PEOPLE.save(ctx.db, person)
    people.PLAYERS.save(ctx.db, player, ctx.club.id)


def _panel(ctx: Context) -> Message:
    person, player = people.person(ctx.db, ctx.user), people.player(ctx.db, ctx.club.id, ctx.user)
    away = person.is_away(ctx.today.isoformat())
    days = spell_days(person.office_days or ctx.club.hours.days)
    h = "declared, so you need not sign after a loss" if person.silent_h else "not declared"
    return say(
        Bold("You"),
        *standing(ctx, ctx.user),
        f"Silent “h” in your middle name: {h}",
        f"Ping when a round is raised: {'on' if player.pinged else 'off'}",
        (f"Office days, for pings: {days}. Change them with ", cmd("me days mon-thu")),
        f"Away, and back on {spell_date(date.fromisoformat(person.away_until or ''))}"
        if away
        else ("Going away? ", cmd("me away until 3 June"), " stops pings and new votes."),
        rows=[
            [
                Button("Withdraw silent h", "me:h:off")
                if person.silent_h
                else Button("Declare silent h", "me:h:on"),
                Button("Stop pings", "me:ping:off")
                if player.pinged
                else Button("Ping me", "me:ping:on"),
                Button("I'm back", "me:away:off") if away else None,
            ]
        ],
    )
