"""Annulling, splitting and settings."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from bot.chat.message import ChannelName, Message, Text, say
from bot.language import _
from bot.language.formats import duration, listed
from bot.language.wording import who
from bot.reading.calendar import spell_schedule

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
SPLIT = _("Done. It starts with the same settings, and a clean slate.")
CHANGED = _("Changed.")
ONLY_ADMINS_SET = _("Only a server admin can change that.")
ONLY_OFFICIALS_SET = _(
    "Only an official player or a server admin can change the settings. "
    "`/tea players` shows who they are."
)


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


def split_off(by: str, channel: str) -> Message:
    return say(
        _(
            "{name} made {channel} a club of its own, with its own exemptions, fund and records.",
            name=who(by),
            channel=ChannelName(channel),
        )
    )


def settings(rows: Iterable[tuple[str, Text, str]]) -> Message:
    return say(
        _("*Settings*"),
        *(
            _("`{name}`: {value} ({about})", name=name, value=value, about=about)
            for name, value, about in rows
        ),
        _("Change one like this: `/tea settings window 3m`"),
    )


def setting(name: str, value: Text, about: str, example: str) -> Message:
    return say(
        _("`{name}` is {value} ({about}).", name=name, value=value, about=about),
        _("Change it like this: `/tea settings {name} {example}`", name=name, example=example),
    )


def setting_changed(by: str, name: str, value: Text) -> Message:
    return say(_("⚙️ {person} set `{name}` to {value}.", person=who(by), name=name, value=value))


def schedule(club: Club) -> Text:
    if club.schedule is None or club.schedule_channel is None:
        return "off"
    return _(
        "{schedule} ({zone}) in {channel}",
        schedule=spell_schedule(club.schedule),
        zone=club.zone,
        channel=ChannelName(club.schedule_channel),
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
