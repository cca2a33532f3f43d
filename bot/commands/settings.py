"""`/tea settings`: a club's settings, and the server's own."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from bot.chat.message import Bold, ChannelName, Code, Message, Text, say
from bot.chat.wording import cmd, joined, who
from bot.commands import book, schedule
from bot.commands.open_round import refresh_open_round
from bot.framework import options
from bot.framework.context import Context
from bot.framework.dispatch import must_be_official
from bot.framework.registry import command
from bot.reading import calendar
from bot.reading.durations import read_duration, spell
from bot.reading.money import read_currency, read_locale
from bot.reading.words import fold, is_no, tagged, yes_or_no
from bot.reading.zones import read_zone, zones_like
from games.refusal import BadInput, NotAllowed
from games.tea_game.fan import LONGEST_WAIT, SHORTEST_WAIT
from storage import clubs, ledger, votes

MOST_CHANNELS = 25


class Setting(NamedTuple):
    about: str
    examples: tuple[str, ...]
    show: Callable[[Context], Text]
    change: Callable[[Context, str], None]
    admins_only: bool = False


def _set_zone(ctx: Context, text: str) -> None:
    ctx.club.zone = read_zone(text)
    schedule.set_next(ctx)
    refresh_open_round(ctx)


def _set_window(ctx: Context, text: str) -> None:
    ctx.club.window = read_duration(text, "The window", SHORTEST_WAIT, LONGEST_WAIT)


def _set_hours(ctx: Context, text: str) -> None:
    ctx.club.hours = calendar.read_hours(text)


def _set_currency(ctx: Context, text: str) -> None:
    club, currency = ctx.club, read_currency(text)
    if currency == club.currency:
        return
    if ledger.balances(ctx.db, club.id) or any(
        each.amount for each in votes.open_in(ctx.db, club.id)
    ):
        raise NotAllowed(
            f"The currency can't change while {club.currency} is held, owed or waiting for a nod. "
            "`/tea fund` shows what is left."
        )
    club.currency, club.nod_above = currency, None


def _set_locale(ctx: Context, text: str) -> None:
    ctx.club.locale = None if fold(text) in ("off", "none") else read_locale(text)


def _set_limit(ctx: Context, text: str) -> None:
    ctx.club.nod_above = book.read(ctx, text)


def _set_admins_only(ctx: Context, text: str) -> None:
    clubs.save_policy(ctx.db, replace(clubs.policy(ctx.db), admins_only=yes_or_no(text)))


def _set_channels(ctx: Context, text: str) -> None:
    channels = tagged(text, "#") + [ctx.place.channel] * ("here" in re.split("[ ,]", fold(text)))
    if len(channels) > MOST_CHANNELS or not (channels or is_no(text) or fold(text) == "all"):
        raise BadInput(
            f"Name up to {MOST_CHANNELS} channels by picking them after #, or say here, or all."
        )
    clubs.save_policy(
        ctx.db, replace(clubs.policy(ctx.db), channels=tuple(dict.fromkeys(channels)))
    )


def _set_cooldown(ctx: Context, text: str) -> None:
    off = is_no(text) or fold(text) in ("0", "0s")
    seconds = 0 if off else read_duration(text, "The cooldown", 10, 3600)
    clubs.save_policy(ctx.db, replace(clubs.policy(ctx.db), cooldown=seconds))


SETTINGS = {
    "zone": Setting(
        "the time zone in which days begin",
        ("Europe/London",),
        lambda ctx: ctx.club.zone,
        _set_zone,
    ),
    "window": Setting(
        "how long a round stays open",
        ("2m", "30s", "5m"),
        lambda ctx: spell(ctx.club.window),
        _set_window,
    ),
    "hours": Setting(
        "when reminders may be sent",
        ("mon-fri 9:00-17:00",),
        lambda ctx: calendar.spell_hours(ctx.club.hours),
        _set_hours,
    ),
    "schedule": Setting(
        "rounds raised by the clock, in the channel where it is set",
        ("weekdays 10:30 and 15:00", "off"),
        schedule.describe,
        schedule.change,
    ),
    "currency": Setting(
        "the fund's currency",
        ("EUR", "GBP", "USD", "JPY"),
        lambda ctx: ctx.club.currency,
        _set_currency,
    ),
    "locale": Setting(
        "how amounts are read and written",
        ("en_GB", "de_DE", "none"),
        lambda ctx: ctx.club.locale or "none",
        _set_locale,
    ),
    "limit": Setting(
        "the largest amount that needs no nod",
        ("50",),
        lambda ctx: book.money(ctx, book.limit(ctx)),
        _set_limit,
    ),
    "admins-only": Setting(
        "whether only admins change settings",
        ("on", "off"),
        lambda ctx: "on" if clubs.policy(ctx.db).admins_only else "off",
        _set_admins_only,
        admins_only=True,
    ),
    "channels": Setting(
        "where the bot works",
        ("here", "all"),
        lambda ctx: joined(map(ChannelName, clubs.policy(ctx.db).channels)) or "all",
        _set_channels,
        admins_only=True,
    ),
    "cooldown": Setting(
        "the least time between one person's rounds",
        ("5m", "off"),
        lambda ctx: spell(seconds) if (seconds := clubs.policy(ctx.db).cooldown) else "off",
        _set_cooldown,
        admins_only=True,
    ),
}
_ALSO = {
    **dict.fromkeys(("timezone", "time zone", "time-zone", "time_zone", "tz"), "zone"),
    **dict.fromkeys(("admins only", "admins_only", "admin-only"), "admins-only"),
    "wait": "window",
    "working hours": "hours",
    "cool-down": "cooldown",
}
_NAME = options.choice("name", "The name is the setting to see or change.", list(SETTINGS), _ALSO)


def _suggest(typed: str, given: Mapping[str, str]) -> list[str]:
    if given.get("name") == "zone":
        return zones_like(typed)
    return list(SETTINGS[given["name"]].examples) if given.get("name") in SETTINGS else []


def must_be_able_to_set(ctx: Context, *, admins_only: bool = False) -> None:
    if not (admins_only or clubs.policy(ctx.db).admins_only):
        must_be_official(ctx, "change the settings")
    elif not ctx.is_admin:
        raise NotAllowed("Only a server admin can change that.")


@command(
    "settings",
    "See or change the time zone, the window and the club's other settings.",
    _NAME,
    options.words("value", "The value is what to change it to.", suggest=_suggest),
    aliases=("setting", "set"),
    shorthands={"schedule": "schedule"},
)
def settings(ctx: Context, *, name: str | None = None, value: str | None = None) -> Message:
    if name is None and value:
        # Says which names there are.
        _NAME.read(value.split()[0])
    if name is None:
        lines = [
            (Code(name), ": ", each.show(ctx), f" ({each.about})")
            for name, each in SETTINGS.items()
        ]
        return say(Bold("Settings"), *lines, ("Change one like this: ", cmd("settings window 3m")))
    setting = SETTINGS[name]
    if value is None:
        change = ("Change it like this: ", cmd(f"settings {name} {setting.examples[0]}"))
        return say((Code(name), " is ", setting.show(ctx), f" ({setting.about})."), change)
    must_be_able_to_set(ctx, admins_only=setting.admins_only)
    setting.change(ctx, re.sub(r"(?i)^(to|=) ", "", value))
    ctx.save_club()
    # What the founder has just typed outranks what their profile says.
    ctx.founded = None if name == "zone" else ctx.founded
    ctx.announce(say(("⚙️ ", who(ctx.user), " set ", Code(name), " to ", setting.show(ctx), ".")))
    return say("Changed.")
