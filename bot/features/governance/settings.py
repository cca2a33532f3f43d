"""`/tea settings`: seeing a setting, changing it and undoing that."""

import re
from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from bot.chat.message import Message, Text, line
from bot.features.chores import drawing
from bot.features.governance.actions import SET_LANGUAGE, UNDO_SETTING
from bot.features.governance.known_settings import LISTED, SETTINGS, set_currency
from bot.features.governance.views import club as views
from bot.features.rounds import schedule
from bot.features.rounds.actions import TEA
from bot.features.rounds.open_round import refresh_open_round
from bot.framework import options
from bot.framework.context import Context
from bot.framework.gate import Gate, Given, Role
from bot.framework.registry import command, press
from bot.language import _
from bot.language.wording import joined
from bot.reading.words import fold, is_no
from bot.reading.zones import zones_like
from games.refusal import NothingToDo
from games.tea_game.week import day_of
from storage import clubs, undoing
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
    return _gate_to_set(ctx, replaced["setting"]) if replaced else None


@command(
    "settings",
    _("See or change the time zone, the window and the club's other settings."),
    _NAME,
    options.words(
        "value", _("The value is what to change it to."), suggest=_suggest, preview=_preview
    ),
    aliases=("setting", "set"),
    shorthands={"schedule": "schedule"},
)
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
        return views.setting(name, setting.show(club, policy), setting.about, setting.examples[0])
    before = _stored(club, policy)
    setting.change(ctx, club, _bare(value))
    # What the founder has just typed outranks what their profile says.
    ctx.founded = None if name == "zone" else ctx.founded
    after = _stored(club, ctx.policy)
    replaced = {field: old for field, old in before.items() if old != after[field]}
    if "currency" in replaced:
        replaced["decimals"] = before["decimals"]
    change = undoing.keep(ctx.db, f"setting {club.id}", replaced | {"setting": name}, ctx.now)
    return views.understood(name, *_put_in_force(ctx, club, name), change)


@press(SET_LANGUAGE)
@Gate(None, then=lambda ctx, given: _gate_to_set(ctx, "language"))
def take_up_language(ctx: Context, club: Club, language: str) -> Message:
    return settings(ctx, club, name="language", value=language)


@press(UNDO_SETTING)
@Gate(None, anywhere=Role.ADMIN, then=_gate_to_undo)
def undo(ctx: Context, club: Club, change: int) -> Message:
    if (replaced := undoing.take(ctx.db, f"setting {club.id}", change)) is None:
        raise NothingToDo(views.CHANGED_SINCE)
    name = replaced.pop("setting")
    set_currency(ctx, club, replaced.get("currency", club.currency))
    before = _stored(club, ctx.policy) | replaced
    ctx.set_policy(msgspec.convert(before, Policy))
    club = ctx.loaded_clubs[club.id] = msgspec.convert(before, Club)
    return views.understood(name, *_put_in_force(ctx, club, name), None)


def _stored(club: Club, policy: Policy) -> dict[str, Any]:
    return dict(msgspec.to_builtins(club) | msgspec.to_builtins(policy))


def _put_in_force(ctx: Context, club: Club, name: str) -> tuple[Text, Text]:
    """Saves and announces a changed setting, and returns its value and its upshot."""
    clubs.save(ctx.db, club)
    schedule.set_next(ctx, club)
    drawing.follow(ctx, club)
    refresh_open_round(ctx, club)
    setting = SETTINGS[name]
    value, upshot = line(setting.show(club, ctx.policy)), setting.upshot(club, ctx.now)
    ctx.announce(views.setting_changed(ctx.user, name, value, upshot))
    return value, upshot
