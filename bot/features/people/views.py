"""Where a person stands, their time away, and erasing."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import date
from itertools import starmap
from typing import TYPE_CHECKING, NamedTuple

from bot.chat.message import Button, Menu, Message, Text, say
from bot.features.fund.views.book import in_which, money
from bot.features.people.actions import (
    AWAY_PAGE,
    CHANGE_AWAY,
    ERASE,
    GO_AWAY,
    MY_PAGE,
    OFFICE_DAYS,
    SET_MINE,
    UNDO_AWAY,
)
from bot.features.rounds.actions import SET_USUAL
from bot.framework import retyping
from bot.framework.gate import why_shut_out
from bot.framework.pages import way_back
from bot.language import _, formats
from bot.language.catalogues import LANGUAGES, name_of
from bot.language.formats import listed
from bot.language.wording import joined, paged, who
from bot.reading.calendar import spell_days
from bot.reading.dates import spell_stretch
from games.tea_game.players import Player
from games.tea_game.week import Stretch, still_ahead
from games.tea_game.whiteboard import Claim

if TYPE_CHECKING:
    from storage.clubs import Club
    from storage.people import Person

SAY_WHICH = _("Say which, or press the button.")
ONLY_ADMINS_SET_AWAY = _("Only a server admin can set someone else's time away.")
AWAY_HAS_CHANGED = _("That has changed since, so there's nothing to undo.")
NOT_AWAY = _("There is no time away today to end, so nothing has changed.")
ERASES_ONLY_YOU = _("That erases only your own data. An admin can use `/tea players erase`.")
SETS_ONLY_YOURS = _(
    "That changes only your own settings. An admin can enter time away with `/tea players away`."
)
ONLY_ADMINS_ERASE = _("Only a server admin can erase someone else's data.")
ERASED = _("Erased. Messages already in the chat are the platform's, and stay there.")

_STANDINGS = {
    "newcomer": _("You haven't played a round of tea yet."),
    "guest": _("You're a guest."),
    "held out": _("You're held out until a majority admits you."),
    "official": _("You're an official player."),
}
_CLAIMS = {
    None: None,
    Claim.GOOD: _("You deal the next round you join, and are safe in it."),
    Claim.MAY_SIGN: _("Sign the whiteboard, and you're safe next round."),
    Claim.LATE: _("You didn't sign the whiteboard before the open round was raised."),
}


class Me(NamedTuple):
    person: Person
    player: Player
    claim: Claim | None
    has_joker: bool


def _standing(me: Me) -> list[Text]:
    if me.person.is_shut_out:
        return [why_shut_out(me.person)]
    joker = _("Your Joker keeps you safe today.") if me.has_joker else None
    return [
        joined(filter(None, [_STANDINGS[me.player.standing], _CLAIMS[me.claim], joker]), " "),
        _("Your usual: {drink}", drink=me.person.drink or _("none yet")),
    ]


def panel(club: Club, me: Me, today: date) -> Message:
    person, player = me.person, me.player
    planned, home = person.absences(today), still_ahead(person.at_home, today)
    days = club.hours.days if person.office_days is None else person.office_days
    back = _("I'm back") if person.is_away(today.isoformat()) else _("Cancel time away")
    return say(
        _("*You*"),
        *_standing(me),
        _("Silent “h” in your middle name: declared, so you need not sign after a loss")
        if person.silent_h
        else _("Silent “h” in your middle name: not declared"),
        _("Ping when a round is raised: on")
        if player.pinged
        else _("Ping when a round is raised: off"),
        _("Office days: {days}", days=spell_days(days) if days else _("none")),
        _("Working from home: {days}", days=listed(map(spell_stretch, home))) if home else None,
        _("Away: {days}", days=listed(map(spell_stretch, planned))) if planned else None,
        page=MY_PAGE(),
        rows=[
            [
                SET_USUAL.form(),
                GO_AWAY.form(person.id),
                CHANGE_AWAY.form(person.id, planned[0].last.toordinal()) if planned else None,
                SET_MINE.button(back, "away", "off") if planned else None,
                OFFICE_DAYS.form(),
                None
                if person.is_at_home(today)
                else SET_MINE.button(_("At home today"), "wfh", "today"),
                _not_at_home() if home else None,
            ],
            [
                SET_MINE.button(_("Withdraw silent h"), "h", "off")
                if person.silent_h
                else SET_MINE.button(_("Declare silent h"), "h", "on"),
                SET_MINE.button(_("Stop pings"), "ping", "off")
                if player.pinged
                else SET_MINE.button(_("Ping me"), "ping", "on"),
                retyping.button(_("Erase data…"), "me erase"),
                way_back(),
                Menu(
                    _("My language"),
                    SET_MINE.begun("language"),
                    ((_("The club's"), "off"), *((name_of(each), each) for each in LANGUAGES)),
                ),
            ],
        ],
    )


def absences(
    person: Person, *, mine: bool, undo: int | None = None, or_only_on: date | None = None
) -> Message:
    days, name = listed(map(spell_stretch, person.away)), who(person.id)
    if not person.away:
        words = (
            _("You have no time away planned.")
            if mine
            else _("{name} has no time away planned.", name=name)
        )
    elif mine:
        words = _("You're away: {days}.", days=days)
    else:
        words = _("{name} is away: {days}.", name=name, days=days)
    back = person.away_until and date.fromisoformat(person.away_until)
    buttons = [] if undo is None else [UNDO_AWAY.button(_("Undo"), person.id, undo, 0)]
    if undo is not None and or_only_on:
        label = _("Only on {day}", day=formats.day(or_only_on))
        buttons.append(UNDO_AWAY.button(label, person.id, undo, or_only_on.toordinal()))
    return say(
        words,
        _("Back on {day}", day=formats.day(back)) if back else None,
        small=[
            _("Time away means no pings, chores, reminders or new votes.") if person.away else None
        ],
        rows=[buttons],
        replaces=True,
    )


def at_home(person: Person) -> Message:
    if not person.at_home:
        return say(_("You're in on your usual office days."), replaces=True)
    return say(
        _("Working from home: {days}", days=listed(map(spell_stretch, person.at_home))),
        small=[_("That means no tea pings or office chores. Other chores and votes go on.")],
        rows=[[_not_at_home()]],
        replaces=True,
    )


def every_week() -> Message:
    return say(_("For every week, set your office days instead."), rows=[[OFFICE_DAYS.form()]])


def _not_at_home() -> Button:
    return SET_MINE.button(_("Cancel home days"), "wfh", "off")


def who_is_away(absences: Mapping[str, Sequence[Stretch]], today: date, page: int) -> Message:
    lines: list[Text] = [
        (
            "• ",
            who(player),
            ": ",
            listed(map(spell_stretch, days)),
            _(" (away now)") if days[0].has(today) else None,
        )
        for player, days in sorted(absences.items(), key=lambda each: list(each[1]))
        if days
    ]
    return paged(_("*Time away*"), lines or [_("Nobody is away.")], page, AWAY_PAGE.begun())


def erase_mine(me: str, balances: Sequence[tuple[Club, int]]) -> Message:
    return say(
        _("Erase your data from this server?"),
        *starmap(_balance_at_stake, balances),
        _(
            "Standing order, settings, exemptions, biscuit duties and streak are deleted. Rounds, "
            "games and the kitty's book keep “a former player” in your place. It can't be undone."
        ),
        rows=[[ERASE.button(_("Erase my data"), me)]],
    )


def erase_theirs(player: str, balances: Sequence[tuple[Club, int]]) -> Message:
    return say(
        _("Erase the data of {name} from this server?", name=who(player)),
        *starmap(_balance_at_stake, balances),
        _(
            "Standing order, settings, exemptions, biscuit duties and streak are deleted. Rounds, "
            "games and the kitty's book keep “a former player” in their place. It can't be undone."
        ),
        rows=[[ERASE.button(_("Erase their data"), player)]],
    )


def _balance_at_stake(club: Club, balance: int) -> Text:
    amount = money(club, abs(balance))
    words = (
        _("*That gives up {amount} of credit,* which goes to the kitty.", amount=amount)
        if balance > 0
        else _("A debt of {amount} to the kitty stays, for an admin to settle.", amount=amount)
    )
    return words, in_which(club)
