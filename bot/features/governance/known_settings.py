"""The settings that there are, and how each is shown and changed."""

import re
from collections.abc import Callable
from datetime import date
from typing import NamedTuple

from msgspec.structs import replace

from bot.chat.message import Text
from bot.features import days_off
from bot.features.fund import amounts, book
from bot.features.fund.views.book import money
from bot.features.governance.views import settings as views
from bot.features.rounds import schedule
from bot.features.rounds.views.replies import next_round
from bot.framework.context import Context
from bot.framework.gate import PARTS
from bot.language import _, formats
from bot.language.catalogues import name_of
from bot.language.currencies import usual_currency
from bot.reading import calendar
from bot.reading.durations import read_duration
from bot.reading.languages import read_language
from bot.reading.money import read_currency, read_locale
from bot.reading.words import fold, is_no, quoted, tagged, untagged, yes_or_no
from bot.reading.zones import read_zone, spell_zone
from games.refusal import BadInput, NotAllowed
from games.tea_game.fan import LONGEST_WAIT, SHORTEST_WAIT
from games.tea_game.week import day_of, still_ahead
from storage import ledger, votes
from storage.clubs import Club, Policy

MOST_CHANNELS = 25


class Setting(NamedTuple):
    about: str
    examples: tuple[str, ...]
    show: Callable[[Club, Policy], Text]
    change: Callable[[Context, Club, str], None]
    admins_only: bool = False
    # What follows from it at this instant, said so that a mistake would show.
    upshot: Callable[[Club, float], Text] = lambda club, now: None
    # For one that needs no storage: it changes a copy of the club, to show what it would mean.
    try_on: Callable[[Club, str, date], None] | None = None


def _plain(
    about: str,
    examples: tuple[str, ...],
    show: Callable[[Club], Text],
    put: Callable[[Club, str, date], None],
    upshot: Callable[[Club, float], Text] = lambda club, now: None,
) -> Setting:
    return Setting(
        about,
        examples,
        lambda club, policy: show(club),
        lambda ctx, club, text: ctx.read(
            club, lambda typed: put(club, typed, ctx.day_in(club)), text
        ),
        upshot=upshot,
        try_on=put,
    )


def _set_zone(club: Club, text: str, today: date) -> None:
    club.zone = read_zone(text)


def _try_schedule(club: Club, text: str, today: date) -> None:
    club.schedule = schedule.read_for(club, text)


def _next_round(club: Club, now: float) -> Text:
    return next_round(club, schedule.next_after(club, now)) if club.schedule else None


def written_holidays(club: Club, today: date) -> str:
    own = (
        str(first) if first == last else f"{first} to {last}"
        for first, last in still_ahead(club.closed, today)
    )
    return ", ".join(filter(None, [club.holidays, *own]))


def _set_window(club: Club, text: str, today: date) -> None:
    club.window = read_duration(text, _("The window"), SHORTEST_WAIT, LONGEST_WAIT)


def _set_hours(club: Club, text: str, today: date) -> None:
    club.hours = calendar.read_hours(text, club.hours.days)


def set_currency(ctx: Context, club: Club, text: str) -> None:
    if (currency := read_currency(text)) == club.currency:
        return
    waiting = any(vote.amount for vote in votes.open_in(ctx.db, club.id))
    if waiting or not ledger.book(ctx.db, club.id).is_clear:
        raise NotAllowed(
            "The currency can't change while {currency} is held, owed or waiting for a nod. "
            "`/tea fund` shows what is left.",
            currency=club.currency,
        )
    club.currency, club.decimals = ledger.used_before(ctx.db, currency) or usual_currency(currency)
    club.nod_above = None


def _set_locale(club: Club, text: str, today: date) -> None:
    club.locale = None if fold(text) in ("off", "none") else read_locale(text)


def _set_language(club: Club, text: str, today: date) -> None:
    club.language = read_language(text)


def _set_limit(club: Club, text: str, today: date) -> None:
    club.nod_above = amounts.read(club, text)


def _set_admins_only(ctx: Context, club: Club, text: str) -> None:
    _change_policy(ctx, admins_only=yes_or_no(text))


def _set_channels(ctx: Context, club: Club, text: str) -> None:
    channels = tagged(text, "#") + [ctx.place.channel] * ("here" in re.split("[ ,]", fold(text)))
    if len(channels) > MOST_CHANNELS or not (channels or is_no(text) or fold(text) == "all"):
        raise BadInput(
            "Name up to {n} channels by picking them after #, or say here, or all.", n=MOST_CHANNELS
        )
    if channels and (strays := [each for each in untagged(text) if fold(each) != "here"]):
        raise BadInput(
            "I can't tell which channel {typed} is. Type # and pick it from the list.",
            typed=quoted(strays[0]),
        )
    _change_policy(ctx, channels=tuple(dict.fromkeys(channels)))


def _set_cooldown(ctx: Context, club: Club, text: str) -> None:
    off = is_no(text) or fold(text) in ("0", "0s")
    _change_policy(ctx, cooldown=0 if off else read_duration(text, _("The cooldown"), 10, 3600))


def _change_policy(ctx: Context, **changes: object) -> None:
    ctx.set_policy(replace(ctx.policy, **changes))


SETTINGS = {
    "zone": _plain(
        _("the time zone in which days begin"),
        ("Europe/London",),
        lambda club: spell_zone(club.zone),
        _set_zone,
        views.time_there,
    ),
    "language": _plain(
        _("the language that I speak here"),
        ("de", "en", "es", "fr", "pt-BR"),
        lambda club: name_of(club.language),
        _set_language,
    ),
    "window": _plain(
        _("how long a round stays open"),
        ("2m", "30s", "5m"),
        lambda club: formats.duration(club.window),
        _set_window,
    ),
    "hours": _plain(
        _("when reminders may be sent"),
        ("mon-fri 9:00-17:00",),
        lambda club: calendar.spell_hours(club.hours),
        _set_hours,
    ),
    "schedule": Setting(
        _("rounds raised by the clock, in the channel where it is set"),
        ("weekdays 10:30 and 15:00", "off"),
        lambda club, policy: views.schedule(club),
        schedule.change,
        upshot=_next_round,
        try_on=_try_schedule,
    ),
    "holidays": _plain(
        _("days with no scheduled round or reminder"),
        ("GB-ENG", "24 December to 2 January", "off"),
        views.days_off,
        days_off.change,
        lambda club, now: views.next_day_off(days_off.next_one(club, day_of(now, club.tz))),
    ),
    "currency": Setting(
        _("the kitty's currency"),
        ("EUR", "GBP", "USD", "JPY"),
        lambda club, policy: club.currency,
        set_currency,
    ),
    "locale": _plain(
        _("how amounts are read and written"),
        ("en_GB", "de_DE", "none"),
        lambda club: club.locale or "none",
        _set_locale,
        lambda club, now: views.money_looks(club),
    ),
    "limit": _plain(
        _("the largest amount that needs no nod"),
        ("50",),
        lambda club: money(club, book.limit(club)),
        _set_limit,
    ),
    "admins-only": Setting(
        _("whether only admins change settings"),
        ("on", "off"),
        lambda club, policy: "on" if policy.admins_only else "off",
        _set_admins_only,
        admins_only=True,
    ),
    "channels": Setting(
        _("where the bot works"),
        ("here", "all"),
        lambda club, policy: views.channels(policy),
        _set_channels,
        admins_only=True,
    ),
    "cooldown": Setting(
        _("the least time between one person's rounds"),
        ("5m", "off"),
        lambda club, policy: views.cooldown(policy),
        _set_cooldown,
        admins_only=True,
    ),
}
LISTED = list(SETTINGS)


def _switch(part: str) -> Setting:
    def change(ctx: Context, club: Club, text: str) -> None:
        others = set(ctx.policy.off) - {part}
        _change_policy(ctx, off=tuple(sorted(others if yes_or_no(text) else others | {part})))

    return Setting(
        _("whether this part of me is in use"),
        ("off", "on"),
        lambda club, policy: "off" if part in policy.off else "on",
        change,
        admins_only=True,
    )


SETTINGS |= {part: _switch(part) for part in PARTS}
