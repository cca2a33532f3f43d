"""`/tea settings`: seeing a setting, changing it and undoing that."""

import re
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

import msgspec
from msgspec.structs import replace

from bot.chat.message import Control, Message, Text, line
from bot.features import days_off
from bot.features.chores import scheduling
from bot.features.fund.actions import FUND
from bot.features.governance.actions import PLAYERS_PAGE, SET_LANGUAGE, SETTINGS_PAGE, UNDO_SETTING
from bot.features.governance.known_settings import LISTED, SETTINGS, set_currency, written_holidays
from bot.features.governance.views import settings as views
from bot.features.rounds import schedule
from bot.features.rounds.actions import TEA
from bot.features.rounds.open_round import refresh_open_round
from bot.framework import options
from bot.framework.context import Context
from bot.framework.events import IN_THE_CLUB
from bot.framework.forms import WrongFields
from bot.framework.gate import Gate, Given, Role, is_on
from bot.framework.registry import command, page_of, press
from bot.language import _
from bot.language.currencies import currency_of
from bot.language.wording import joined
from bot.reading.languages import read_in
from bot.reading.words import fold, is_no
from bot.reading.zones import zones_like
from games.refusal import Ambiguous, BadInput, NothingToDo, Refusal
from games.tea_game.week import day_of
from storage import clubs, ledger, undoing
from storage.clubs import Club, Policy

_ALSO = {
    "chore": "chores",
    **dict.fromkeys(("timezone", "time zone", "time-zone", "time_zone", "tz"), "zone"),
    **dict.fromkeys(("admins only", "admins_only", "admin-only"), "admins-only"),
    **dict.fromkeys(("holiday", "days off", "closed"), "holidays"),
    "wait": "window",
    "working hours": "hours",
    "cool-down": "cooldown",
}
_NAME = options.choice(
    "name", _("The name is the setting to see or change."), list(SETTINGS), _ALSO
)


def _suggest(typed: str, given: Mapping[str, str]) -> list[str]:
    if given.get("name") == "zone":
        return zones_like(typed)
    examples = SETTINGS[given["name"]].examples if given.get("name") in SETTINGS else ()
    return [each for each in examples if fold(each).startswith(fold(typed))]


def _preview(typed: str, given: Mapping[str, str], club: Club, now: float) -> Text:
    if (setting := SETTINGS.get(given.get("name", ""))) is None or setting.try_on is None:
        return None
    setting.try_on(club := replace(club, schedule_channel=None), typed, day_of(now, club.tz))
    return joined(filter(None, [setting.show(club, Policy()), setting.upshot(club, now)]), " · ")


def _bare(value: str) -> str:
    return re.sub(r"(?i)^(to|=) ", "", value)


def _gate_to_set(ctx: Context, name: str, value: str = "") -> Gate | None:
    # Until its first round a club has no official player, and its founder may not be an admin.
    if (
        name == "language"
        and ctx.found_club().first_round_at is None
        and not ctx.policy.admins_only
    ):
        return None
    part = TEA if name == "schedule" and not is_no(_bare(value)) else None
    return Gate(part, Role.ADMIN if SETTINGS[name].admins_only else Role.SETTER)


def _gate_to_change(ctx: Context, given: Given) -> Gate | None:
    return _gate_to_set(ctx, **given) if {"name", "value"} <= given.keys() else None


def _gate_to_undo(ctx: Context, given: Given) -> Gate | None:
    replaced = undoing.find(ctx.db, f"setting {ctx.found_club().id}", given["change"])
    gates = (_gate_to_set(ctx, name) for name in (replaced["setting"] if replaced else "").split())
    return max(filter(None, gates), key=lambda each: each.role.value, default=None)


def _instead(ctx: Context, club: Club, typed: Mapping[str, str]) -> Control:
    if not _NAME.claims(typed.get("name", "")):
        return SETTINGS_PAGE.button(_("Settings"))
    name, value = str(_NAME.read(typed["name"])), _bare(typed.get("value", ""))
    if name == "holidays":
        # Typed holidays are added, and the form's are the whole list.
        value = ", ".join(filter(None, [written_holidays(club, ctx.day_in(club)), value]))
    return views.form_for(name).form(draft={name: value})


@command(
    "settings",
    _("See or change the time zone, the window and the club's other settings."),
    _NAME,
    options.words(
        "value", _("The value is what to change it to."), suggest=_suggest, preview=_preview
    ),
    aliases=("setting", "set"),
    shorthands={"schedule": "schedule"},
    instead=_instead,
)
@page_of(SETTINGS_PAGE)
@Gate(None, anywhere=Role.ADMIN, then=_gate_to_change)
def settings(
    ctx: Context, club: Club, *, name: str | None = None, value: str | None = None
) -> Message:
    policy = ctx.policy
    if name is None and value:
        # Says which names there are.
        _NAME.read(value.split()[0])
    if name is None:
        return views.settings(
            ((name, SETTINGS[name].show(club, policy), SETTINGS[name].about) for name in LISTED),
            policy.off,
        )
    setting = SETTINGS[name]
    if value is None:
        return views.setting(name, setting.show(club, policy), setting.about)
    return change(ctx, club, {name: _bare(value)})


@IN_THE_CLUB.listen
def buttons(ctx: Context, club: Club) -> list[Control]:
    return [SETTINGS_PAGE.button(_("Settings")), PLAYERS_PAGE.button(_("Players"), 1)]


def change(ctx: Context, club: Club, typed: Mapping[str, str]) -> Message:
    """Changes each of these settings, or none of them. One Undo takes them all back."""
    before, language, faults = _stored(club, ctx.policy), club.language, dict[str, Refusal]()
    for name, text in typed.items():
        try:
            # The club's language may have changed a moment ago.
            read_in(
                [language] * (language != club.language),
                partial(SETTINGS[name].change, ctx, club),
                text,
            )
        except (BadInput, Ambiguous) as refusal:
            faults[name] = refusal
    if faults:
        raise WrongFields(faults)
    # What the founder has just chosen outranks what their profile says.
    ctx.founded = None if "zone" in typed else ctx.founded
    after = _stored(club, ctx.policy)
    replaced = {field: old for field, old in before.items() if old != after[field]}
    if "currency" in replaced:
        replaced["decimals"] = before["decimals"]
    undo = keep_for_undo(ctx, club, typed, replaced)
    offer = (
        _currency_to_offer(ctx, club) if "language" in typed and "currency" not in typed else None
    )
    return views.understood(club, put_in_force(ctx, club, typed), undo, offer)


def keep_for_undo(ctx: Context, club: Club, names: Iterable[str], replaced: dict[str, Any]) -> int:
    before = replaced | {"setting": " ".join(names)}
    return undoing.keep(ctx.db, f"setting {club.id}", before, ctx.now)


def has_no_money_yet(ctx: Context, club: Club) -> bool:
    """The club is still in pounds, with nothing in its fund."""
    return club.currency == "GBP" and ledger.book(ctx.db, club.id).is_clear


def _currency_to_offer(ctx: Context, club: Club) -> str | None:
    offer = currency_of(days_off.home_of(club.language))
    is_wanted = has_no_money_yet(ctx, club) and is_on(ctx, FUND)
    return offer if is_wanted and offer != club.currency else None


@press(SET_LANGUAGE)
@Gate(None, then=lambda ctx, given: _gate_to_set(ctx, "language"))
def take_up_language(ctx: Context, club: Club, language: str) -> Message:
    return change(ctx, club, {"language": language})


@press(UNDO_SETTING)
@Gate(None, anywhere=Role.ADMIN, then=_gate_to_undo)
def undo(ctx: Context, club: Club, change: int) -> Message:
    if (replaced := undoing.take(ctx.db, f"setting {club.id}", change)) is None:
        raise NothingToDo(views.CHANGED_SINCE)
    names = replaced.pop("setting").split()
    set_currency(ctx, club, replaced.get("currency", club.currency))
    before = _stored(club, ctx.policy) | replaced
    ctx.set_policy(msgspec.convert(before, Policy))
    club = ctx.loaded_clubs[club.id] = msgspec.convert(before, Club)
    return views.understood(club, put_in_force(ctx, club, names))


def _stored(club: Club, policy: Policy) -> dict[str, Any]:
    return dict(msgspec.to_builtins(club) | msgspec.to_builtins(policy))


def put_in_force(ctx: Context, club: Club, names: Iterable[str]) -> list[views.Changed]:
    """Saves and announces the settings that have changed."""
    clubs.save(ctx.db, club)
    schedule.set_next(ctx, club)
    scheduling.follow(ctx, club)
    refresh_open_round(ctx, club)
    changed = [
        views.Changed(
            name, line(SETTINGS[name].show(club, ctx.policy)), SETTINGS[name].upshot(club, ctx.now)
        )
        for name in names
    ]
    if changed:
        ctx.announce(views.settings_changed(ctx.user, changed))
    return changed
