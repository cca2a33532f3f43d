"""Annulling, splitting and settings."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import date, datetime
from typing import TYPE_CHECKING, NamedTuple

from bot.chat.message import ChannelName, Message, Text, say
from bot.features.fund.views.book import money
from bot.features.governance.actions import (
    ANNUL_ROUND,
    CANCEL_ROUND,
    SET_LANGUAGE,
    SPLIT,
    UNDO_SETTING,
)
from bot.framework.gate import PARTS
from bot.language import _, ngettext
from bot.language.formats import all_of, duration, listed, one_of
from bot.language.wording import who
from bot.reading.calendar import spell_schedule
from bot.reading.dates import spell_date, spell_stretch
from bot.reading.languages import name_of
from bot.reading.words import quoted
from bot.reading.zones import spell_zone

if TYPE_CHECKING:
    from storage.clubs import Club, Policy
    from storage.rounds import Round
    from storage.votes import Vote

ANNULLED = _("Annulled.")
CANCELLED = _("Cancelled.")
NONE_TO_ANNUL = _("There's no round to annul. Only the latest can be, and only once.")
PLAYED_SINCE = _("Another round has been played since.")
SPLIT_ALREADY = _("This channel is a club of its own already.")
SPLIT_LATER = _("A round is open here. Split the channel off once it has closed.")
SPLIT_DONE = _("Done. It starts with the same settings, and a clean slate.")
NOT_SPLIT = _("This channel is in the main club already.")
MERGE_LATER = _("A round or a vote is open here. Merge once it has ended.")
MERGED = _("Merged. The main club's settings and rules now hold here.")
CHANGED_SINCE = _("The settings have changed since, so there's nothing to undo.")


def annulling(club: Club, vote: Vote) -> Text:
    return _("{name} proposes to annul round {n}.", name=who(vote.proposer), n=vote.value)


def annulled(round: Round, *, biscuits_bought: bool) -> Text:
    return (
        _(
            "🍵 Round {n} is annulled. Exemptions, duties and records are as they were.",
            n=round.number,
        ),
        (" ", _("Biscuits already bought stay in the book.")) if biscuits_bought else None,
    )


def by_order(news: Text, admin: str) -> Message:
    return say((news, " ", _("By order of {admin}.", admin=who(admin))))


def annulled_result(round: Round) -> Message:
    return say(_("🍵 Round {n} was annulled.", n=round.number))


def cancelled_by(admin: str) -> Text:
    return _("{admin} cancelled it.", admin=who(admin))


def annul_which(played: Round, open: Round) -> Message:
    return say(
        _(
            "A round is open. Cancel that one, or annul round {n}, the last one played?",
            n=played.number,
        ),
        rows=[
            [
                CANCEL_ROUND.button(_("Cancel the open round"), open.id),
                ANNUL_ROUND.button(_("Annul round {n}", n=played.number), played.id),
            ]
        ],
    )


class LeftBehind(NamedTuple):
    fund: int
    debts: int
    duties: int
    exemptions: int


def split_first(club: Club, left: LeftBehind) -> Message:
    things = [
        _("{amount} in the fund", amount=money(club, left.fund)),
        ngettext("{n} debt", "{n} debts", left.debts),
        ngettext("{n} biscuit duty", "{n} biscuit duties", left.duties),
        ngettext("{n} exemption", "{n} exemptions", left.exemptions),
    ]
    return say(
        _(
            "This channel would start afresh. These stay with the main club, in its other "
            "channels: {things}.",
            things=all_of(words for words, any in zip(things, left, strict=True) if any),
        ),
        _("An admin can undo it with `/tea club merge`."),
        rows=[[SPLIT.button(_("Split it off"))]],
    )


def currencies_differ(club: Club, main: Club) -> str:
    return _(
        "This club holds or owes {here}, and the main club keeps {there}. Clear its fund first.",
        here=club.currency,
        there=main.currency,
    )


def merged(by: str, channel: str) -> Message:
    return say(
        _(
            "{name} merged {channel} back into the main club, with its fund, duties, exemptions "
            "and "
            "rounds.",
            name=who(by),
            channel=ChannelName(channel),
        )
    )


def split_off(by: str, channel: str) -> Message:
    return say(
        _(
            "{name} made {channel} a club of its own, with its own exemptions, fund and records.",
            name=who(by),
            channel=ChannelName(channel),
        )
    )


def settings(rows: Iterable[tuple[str, Text, str]], off: Iterable[str] = ()) -> Message:
    switches = (
        _("Switched off: {parts}.", parts=listed(off))
        if off
        else _("To switch off {parts}: `/tea settings fund off`", parts=one_of(PARTS))
    )
    return say(
        _("*Settings*"),
        *(
            _("`{name}`: {value} ({about})", name=name, value=value, about=about)
            for name, value, about in rows
        ),
        small=[[_("Change one like this: `/tea settings window 3m`"), " · ", switches]],
    )


def setting(name: str, value: Text, about: str, example: str) -> Message:
    return say(
        _("`{name}` is {value} ({about}).", name=name, value=value, about=about),
        _("Change it like this: `/tea settings {name} {example}`", name=name, example=example),
    )


def setting_changed(by: str, name: str, value: Text, upshot: Text) -> Message:
    return say(
        _("⚙️ {person} set `{name}` to {value}.", person=who(by), name=name, value=value), upshot
    )


def understood(name: str, value: Text, upshot: Text, change: int | None) -> Message:
    return say(
        _("`{name}` is now {value}.", name=name, value=value),
        upshot,
        rows=[[None if change is None else UNDO_SETTING.button(_("Undo"), change)]],
        replaces=True,
    )


def time_there(club: Club, now: float) -> Text:
    return _("It is {time} there now.", time=datetime.fromtimestamp(now, club.tz).strftime("%H:%M"))


def money_looks(club: Club) -> Text:
    return _("Amounts look like {amount}.", amount=money(club, 123450))


def days_off(club: Club) -> Text:
    return listed(filter(None, [club.holidays, *map(spell_stretch, club.closed)])) or "off"


def next_day_off(day: date | None) -> Text:
    return _("The next day off is {day}.", day=spell_date(day)) if day else None


def not_a_channel(typed: str) -> str:
    return _(
        "I can't tell which channel {typed} is. Type # and pick it from the list.",
        typed=quoted(typed),
    )


def schedule(club: Club) -> Text:
    if club.schedule is None:
        return "off"
    if club.schedule_channel is None:
        return spell_schedule(club.schedule)
    where: Text = ChannelName(club.schedule_channel)
    return _(
        "{schedule} ({zone}) in {channel}",
        schedule=spell_schedule(club.schedule),
        zone=spell_zone(club.zone),
        channel=_("a thread of {channel}", channel=where) if club.schedule_thread else where,
    )


def channels(policy: Policy) -> Text:
    return listed(map(ChannelName, policy.channels)) if policy.channels else "all"


def cooldown(policy: Policy) -> Text:
    return duration(policy.cooldown) if policy.cooldown else "off"


def currency_in_use(club: Club) -> str:
    return _(
        "The currency can't change while {currency} is held, owed or waiting for a nod. "
        "`/tea fund` shows what is left.",
        currency=club.currency,
    )


def name_channels(most: int) -> str:
    return _("Name up to {n} channels by picking them after #, or say here, or all.", n=most)


def language_offer(language: str) -> Message:
    return say(
        _("Shall this club play in {language}?", language=name_of(language)),
        rows=[[SET_LANGUAGE.button(name_of(language), language, primary=True)]],
    )
