"""The settings as four forms. Each gives what would have been typed to the one handler."""

from collections.abc import Collection, Mapping

from bot.chat.message import Message
from bot.features import days_off
from bot.features.days_off import public_holidays
from bot.features.fund import amounts, book
from bot.features.governance import settings
from bot.features.governance.actions import SET_HOURS, SET_MONEY, SET_POLICY, SET_UP
from bot.features.governance.known_settings import written_holidays
from bot.features.rounds.actions import TEA
from bot.framework import fields, forms
from bot.framework.context import Context
from bot.framework.events import WAITING_FOR_YOU, Waiting
from bot.framework.fields import Field
from bot.framework.gate import PARTS, Gate, Role, is_on
from bot.framework.registry import form
from bot.language import _, formats, words_in
from bot.language.catalogues import ENGLISH, LANGUAGES, name_of
from bot.language.currencies import currency_of
from bot.language.formats import duration
from bot.reading.calendar import as_typed, spell_schedule
from bot.reading.holidays import BY_REGION
from bot.reading.languages import reported
from bot.reading.zones import country_of, spell_zone
from games.tea_game.week import WEEKDAYS, Schedule
from storage import undoing
from storage.clubs import Club

_NEW_FOR = 14 * 86400
_TEA_TIMES = Schedule(WEEKDAYS, (630, 900))


def _in_words(ctx: Context, words: str) -> str:
    return words_in(ctx.language_in(ctx.place.channel, ctx.user) or ENGLISH, words)


def _present(ctx: Context, club: Club) -> dict[str, str]:
    """Writes each setting as its form would send it. One that is off is empty."""
    policy, hours = ctx.policy, club.hours
    return {
        "language": club.language,
        "zone": spell_zone(club.zone),
        "currency": club.currency,
        "holidays": written_holidays(club, ctx.day_in(club)),
        "schedule": _in_words(ctx, spell_schedule(club.schedule)) if club.schedule else "",
        "window": _in_words(ctx, duration(club.window)),
        "hours": as_typed(hours.days, (hours.opens, hours.closes)),
        # The limit is written in the present locale, so it is changed first.
        "limit": amounts.written(club, book.limit(club)),
        "locale": club.locale or "",
        "admins-only": "on" if policy.admins_only else "off",
        "channels": _channels(policy.channels),
        "cooldown": _in_words(ctx, duration(policy.cooldown)) if policy.cooldown else "",
        **{part: "on" if is_on(ctx, part) else "off" for part in PARTS},
    }


def _send(ctx: Context, club: Club, entered: Mapping[str, str]) -> Message:
    changed = {
        name: f"only {text}" if name == "holidays" and text else text or "off"
        for name, present in _present(ctx, club).items()
        if (text := entered.get(name, present)) != present
    }
    return settings.change(ctx, club, changed)


def _is_new(ctx: Context, club: Club) -> bool:
    young = club.first_round_at is None or ctx.now - club.first_round_at < _NEW_FOR
    return young and club.channel is None and not undoing.is_kept(ctx.db, f"setting {club.id}")


@WAITING_FOR_YOU.listen
def not_set_up(ctx: Context, club: Club) -> list[Waiting]:
    words = _("⚙️ Check this club's time zone, currency and holidays.")
    return [Waiting(words, [SET_UP.form()])] if _is_new(ctx, club) else []


def _guesses(ctx: Context, club: Club) -> dict[str, str]:
    """Guesses from the person's profile, for whatever a new club has not chosen."""
    ctx.learn_profile()
    own_zone = ctx.request.zone if club.zone == ctx.host.zone else ""
    language = (
        club.language if club.language != ENGLISH else reported(ctx.request.locale) or ENGLISH
    )
    country = country_of(own_zone or club.zone) or days_off.home_of(language)
    has_holidays = (
        country and country not in BY_REGION and public_holidays(country, ctx.day_in(club).year)
    )
    region = (
        _in_words(ctx, formats.country(country)) if has_holidays else "England" * (country == "GB")
    )
    guesses = {
        "zone": own_zone,
        "language": language,
        "currency": currency_of(country) if settings.has_no_money_yet(ctx, club) else None,
        "holidays": "" if club.holidays or club.closed else region,
        "schedule": "" if club.schedule else _in_words(ctx, spell_schedule(_TEA_TIMES)),
    }
    return {name: guess for name, guess in guesses.items() if guess}


def _set_up(ctx: Context, club: Club) -> list[Field]:
    shown = _present(ctx, club) | (_guesses(ctx, club) if _is_new(ctx, club) else {})
    languages = {each: name_of(each) for each in LANGUAGES}
    days = _("A country or region, and days of your own, like: Scotland, 24 December to 2 January")
    times = _("I raise a round here at these times, like 10:30 and 15:00. Empty for none.")
    most = max(200, len(shown["holidays"]) + 100)
    return [
        fields.text("zone", _("Time zone"), shown["zone"], hint=_("A city will do, like London.")),
        fields.choice("language", _("Language"), languages, shown["language"]),
        fields.text("currency", _("Currency"), shown["currency"], hint=_("Like: GBP, EUR or USD")),
        fields.text(
            "holidays", _("Holidays"), shown["holidays"], hint=days, most=most, optional=True
        ),
        fields.text(
            "schedule", _("Tea times"), shown["schedule"], hint=times, most=200, optional=True
        ),
    ][: None if is_on(ctx, TEA) else -1]


@form(SET_UP, _set_up)
@Gate(None, Role.SETTER)
def set_up(ctx: Context, club: Club, **entered: str) -> Message:
    empty = {"holidays": ""} | ({"schedule": ""} if is_on(ctx, TEA) else {})
    return _send(ctx, club, empty | entered)


def _hours(ctx: Context, club: Club) -> list[Field]:
    window, hours = _present(ctx, club)["window"], club.hours
    reminders = _("Reminders are sent only in working hours.")
    return [
        fields.text(
            "window",
            _("How long a round stays open"),
            window,
            hint=_("Like: 90 seconds or 5 minutes"),
        ),
        fields.weekdays("days", _("Working days"), hours.days, hint=reminders, optional=False),
        fields.time(ctx, club, "opens", _("Work starts at"), hours.opens),
        fields.time(ctx, club, "closes", _("Work ends at"), hours.closes),
    ]


@form(SET_HOURS, _hours)
@Gate(None, Role.SETTER)
def set_hours(
    ctx: Context, club: Club, *, window: str, days: tuple[int, ...], opens: int, closes: int
) -> Message:
    if (closes := closes or 1440) <= opens:
        raise forms.fault("closes", _("The day must end after it starts."))
    return _send(ctx, club, {"window": window, "hours": as_typed(days, (opens, closes))})


def _money(ctx: Context, club: Club) -> list[Field]:
    present, hint = _present(ctx, club), _("Like: en_GB or de_DE. Empty to follow the language.")
    return [
        amounts.field(club, _("Largest amount that needs no nod"), "limit", present["limit"]),
        fields.text(
            "locale", _("How amounts are written"), present["locale"], hint=hint, optional=True
        ),
    ]


@form(SET_MONEY, _money)
@Gate(None, Role.SETTER)
def set_money(ctx: Context, club: Club, *, limit: int, locale: str = "") -> Message:
    return _send(ctx, club, {"limit": amounts.written(club, limit), "locale": locale})


def _channels(channels: Collection[str]) -> str:
    return " ".join(f"<#{each}>" for each in channels) or "all"


def _places(ctx: Context) -> dict[str, tuple[str, str]]:
    """Lists the choices of where to work. No picker fits, so the list changes by this channel."""
    now, here = ctx.policy.channels, ctx.place.channel
    places = {"all": (_("In every channel"), "all")}
    if now and now != (here,):
        places["same"] = _("In the same channels as now"), _channels(now)
        if here in now:
            places["other"] = (
                _("In those, but not this one"),
                _channels([e for e in now if e != here]),
            )
        elif here:
            places["other"] = _("In those, and this one too"), _channels([*now, here])
    return places | ({"here": (_("Only in this channel"), _channels([here]))} if here else {})


def _policy(ctx: Context, club: Club) -> list[Field]:
    present, places = _present(ctx, club), _places(ctx)
    who = {"off": _("Official players and admins"), "on": _("Only admins")}
    where = next(key for key, (label, typed) in places.items() if typed == present["channels"])
    cooldown = _("Least time between one person's rounds")
    return [
        fields.choices(
            "parts", _("What is switched on"), PARTS, (e for e in PARTS if is_on(ctx, e))
        ),
        fields.choice("admins_only", _("Who changes settings"), who, present["admins-only"]),
        fields.choice(
            "channels", _("Where I work"), {key: each[0] for key, each in places.items()}, where
        ),
        fields.text(
            "cooldown",
            cooldown,
            present["cooldown"],
            hint=_("Like: 5 minutes. Empty for none."),
            optional=True,
        ),
    ]


@form(SET_POLICY, _policy)
@Gate(None, Role.ADMIN)
def set_policy(
    ctx: Context,
    club: Club,
    *,
    admins_only: str,
    channels: str,
    parts: Collection[str] = (),
    cooldown: str = "",
) -> Message:
    entered = {
        "admins-only": admins_only,
        "channels": _places(ctx)[channels][1],
        "cooldown": cooldown,
    }
    return _send(ctx, club, entered | {part: "on" if part in parts else "off" for part in PARTS})
